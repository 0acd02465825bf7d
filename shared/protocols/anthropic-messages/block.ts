import { type Fields, fieldsOf, isFields, listOf, textOf } from '../../base/json';
import { citation, inputOf, REDACTED } from '../response-fields';
import type { Attachment, ChoiceWriter, ReplyWriter, TextWriter } from '../response-protocol';
import { wireMessages } from '../wire-messages';

const NOTICES = new Set(['compaction', 'fallback', 'container_upload', 'mcp_tool_listing']);

export const incompletePart = (native: Fields): Attachment => ({
  type: 'incomplete',
  name: textOf(native.name) || textOf(native.type).replace(/^incomplete_/, ''),
  native,
});

/** One content block, from its opening snapshot and its deltas. */
export class ContentBlock {
  readonly type: string;
  isDiscarded = false;
  private native: Fields;
  private readonly writer: TextWriter;
  private readonly citations: Fields[] = [];
  private signature = '';

  constructor(
    native: Fields,
    isFromBody: boolean,
    reply: ReplyWriter,
    private readonly choice: ChoiceWriter,
  ) {
    const type = textOf(native.type);
    this.type = type;
    this.native = native;
    if (type === 'text' || type === 'thinking') {
      this.writer = choice.text(type === 'text' ? 'text' : 'reasoning');
      this.writer.append(textOf(native[type]));
      for (const source of listOf(native.citations)) this.cite(fieldsOf(source));
      if (type === 'thinking')
        this.attach(() => (this.writer.text === '' && (this.signature || native.signature) ? REDACTED : undefined));
    } else if (type === 'tool_use') {
      const call = choice.call();
      call.id = textOf(native.id) || null;
      call.name = textOf(native.name);
      call.namespace = textOf(native.toolset_name);
      this.writer = call.arguments;
      if (textOf(native.input)) reply.note('arguments-not-text', wireMessages.argumentsAreText({ name: call.name }));
      // In a stream, an empty input only holds the place of the deltas.
      const hasInput = isFromBody || Object.keys(fieldsOf(native.input)).length > 0;
      if (hasInput) this.writer.append(textOf(native.input) || reply.json(native.input));
    } else {
      this.writer = choice.buffer();
      const kind = /_tool_(?:use|result)$/.test(type) ? 'provider_tool' : NOTICES.has(type) ? 'notice' : 'unknown';
      this.attach(() =>
        type === 'redacted_thinking'
          ? REDACTED
          : { type: kind, name: textOf(native.name) || type, native: this.context() },
      );
    }
  }

  append(text: unknown): void {
    if (typeof text === 'string') this.writer.append(text);
  }

  /** Reads a delta that brings more than text. */
  read({ type: _type, citation: source, signature, text, content, thinking, partial_json, ...others }: Fields): void {
    this.append(text ?? partial_json ?? thinking ?? content);
    if (isFields(source)) this.cite(source);
    this.signature += textOf(signature);
    this.native = { ...this.native, ...others };
  }

  context(): Fields {
    const { type, native, writer, citations, signature } = this;
    if (type === 'text')
      return { ...native, text: writer.text, ...(citations.length > 0 && { citations: [...citations] }) };
    if (type === 'thinking') return { ...native, thinking: writer.text, ...(signature && { signature }) };
    if (type.endsWith('tool_use')) return { ...native, input: inputOf(writer, native.input ?? {}) };
    return writer.text ? { ...native, content: textOf(native.content) + writer.text } : native;
  }

  /** Turns it into a part that is only shown. A call's input stays text, as it must not be parsed. */
  discard(): void {
    const { type, native, writer, choice } = this;
    this.isDiscarded = true;
    choice.discard(writer);
    choice.attach(() =>
      incompletePart(type.endsWith('tool_use') ? { ...native, partial_json: writer.text } : this.context()),
    );
  }

  private attach(describe: () => Attachment | undefined): void {
    this.choice.attach(() => (this.isDiscarded ? undefined : describe()));
  }

  private cite(source: Fields): void {
    this.citations.push(source);
    this.attach(() => citation(source));
  }
}
