import { type Fields, fieldsOf, isFields, listOf, textOf } from '../../base/json';
import { citation, inputOf, REDACTED } from '../response-fields';
import type { Attachment, CallWriter, ChoiceWriter, ReplyWriter, TextWriter } from '../response-protocol';

const CONTENT_TYPES = new Set(['text', 'image', 'audio', 'video', 'document']);
const STEPS_OF_DELTAS = new Map([
  ['thought_summary', 'thought'],
  ['thought_signature', 'thought'],
  ['arguments_delta', 'function_call'],
  ['text_annotation', 'model_output'],
  ['text_annotation_delta', 'model_output'],
  ['image_annotation_delta', 'model_output'],
]);

/** Before May 2026, the output was a list of contents, not of steps. */
export function asStep(native: Fields): Fields {
  if (!CONTENT_TYPES.has(textOf(native.type))) return native;
  return { type: 'model_output', content: Object.keys(native).length > 1 ? [native] : [] };
}

/** The type of the step that a delta belongs to. */
export function stepTypeOf({ type }: Fields): string {
  const name = textOf(type);
  return CONTENT_TYPES.has(name) ? 'model_output' : (STEPS_OF_DELTAS.get(name) ?? name);
}

interface Content {
  native: Fields;
  text?: TextWriter;
  annotations: Fields[];
}

/** One step of an interaction, from its snapshot and its deltas. */
export class InteractionStep {
  readonly type: string;
  private native: Fields = {};
  private readonly contents: Content[] = [];
  private readonly call: CallWriter | undefined;
  private readonly toolInput: TextWriter | undefined;

  constructor(
    native: Fields,
    isFromBody: boolean,
    private readonly reply: ReplyWriter,
    private readonly choice: ChoiceWriter,
  ) {
    const { content, summary, ...fields } = native;
    this.type = textOf(native.type);
    if (this.type === 'function_call') this.call = choice.call();
    else if (this.type !== 'model_output') choice.attach(() => this.describe());
    this.toolInput = this.call?.arguments ?? (this.type.endsWith('_call') ? choice.buffer() : undefined);
    this.merge(this.listKey ? fields : native, isFromBody);
    if (!this.listKey) return;
    for (const entry of listOf(content ?? summary)) this.addContent(fieldsOf(entry), false);
    reply.fail(native.error);
  }

  get callId(): string | undefined {
    return this.call?.id ?? undefined;
  }

  read(delta: Fields): void {
    const { type, ...fields } = delta;
    if (CONTENT_TYPES.has(textOf(type))) this.addContent(delta, true);
    else if (type === 'thought_summary') this.addContent({ type: 'text', ...fieldsOf(delta.content) }, true);
    else if (type === 'arguments_delta') this.toolInput?.append(textOf(delta.arguments));
    else if (delta.annotations) this.annotate(delta.annotations);
    else this.merge(fields, true);
  }

  /** The response holds the result of this call, so an agent ran it on the provider's side. */
  markAsHosted(): void {
    if (!this.call) return;
    this.choice.discard(this.call.arguments);
    this.choice.attach(() => this.describe());
  }

  context(): Fields {
    const { native, listKey, contents, toolInput, call } = this;
    if (toolInput && (call || toolInput.text)) return { ...native, arguments: inputOf(toolInput) };
    if (!listKey || contents.length === 0) return native;
    const list = contents.map(({ native, text, annotations }) => ({
      ...native,
      ...(text && { text: text.text }),
      ...(annotations.length > 0 && { annotations: [...annotations] }),
    }));
    return { ...native, [listKey]: list };
  }

  private get listKey(): string | undefined {
    return this.type === 'model_output' ? 'content' : this.type === 'thought' ? 'summary' : undefined;
  }

  /** @param isWhole False for the opening of a streamed step, whose empty arguments only hold the place of the deltas. */
  private merge(fields: Fields, isWhole: boolean): void {
    const { call } = this;
    const given = Object.entries(fields).filter(([, value]) => value !== null && value !== '');
    this.native = { ...this.native, ...Object.fromEntries(given) };
    if (!call) return;
    call.id = textOf(this.native.id) || null;
    call.name = textOf(this.native.name);
    const input = fields.arguments;
    if (!isFields(input)) call.arguments.append(textOf(input));
    else if (isWhole || Object.keys(input).length > 0) call.arguments.append(this.reply.json(input));
  }

  private addContent(native: Fields, isDelta: boolean): void {
    const { choice, contents } = this;
    if (native.type !== 'text') {
      if (this.reply.retains) contents.push({ native, annotations: [] });
      choice.attach(() => ({ type: 'media', mime_type: textOf(native.mime_type), native }));
      return;
    }
    let text = isDelta ? contents.at(-1)?.text : undefined;
    if (!text) {
      text = choice.text(this.type === 'thought' ? 'reasoning' : 'text');
      contents.push({ native: { type: 'text' }, text, annotations: [] });
    }
    text.append(textOf(native.text));
    if (native.annotations) this.annotate(native.annotations);
  }

  private annotate(annotations: unknown): void {
    for (const native of listOf(annotations).map(fieldsOf)) {
      this.contents.at(-1)?.annotations.push(native);
      // Others give the times of spoken words.
      if (!/_citation$|^$/.test(textOf(native.type))) continue;
      this.choice.attach(() => citation(native, { name: native.file_name, uri: native.document_uri, ...native }));
    }
  }

  private describe(): Attachment | undefined {
    const { type, native } = this;
    if (type === 'thought') return native.signature && this.contents.length === 0 ? REDACTED : undefined;
    const name = textOf(native.name) || type.replace(/_call$/, '');
    const kind = /_(?:call|result)$/.test(type) ? 'provider_tool' : type.endsWith('_input') ? 'notice' : 'unknown';
    return { type: kind, name, native: this.context() };
  }
}
