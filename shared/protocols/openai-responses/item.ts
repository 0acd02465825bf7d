import { type Fields, fieldsOf, listOf, textOf } from '../../base/json';
import { citation, REDACTED } from '../response-fields';
import type { Attachment, CallWriter, ChoiceWriter, ReplyWriter, TextWriter } from '../response-protocol';
import { wireMessages } from '../wire-messages';

/** A list of an item, and the kind of text in an entry of it. */
export type Slot = 'output_text' | 'refusal' | 'summary_text' | 'reasoning_text';

const SLOTS = {
  output_text: { kind: 'text', list: 'content', key: 'text' },
  refusal: { kind: 'refusal', list: 'content', key: 'refusal' },
  summary_text: { kind: 'reasoning', list: 'summary', key: 'text' },
  reasoning_text: { kind: 'reasoning', list: 'content', key: 'text' },
} as const;

/** Built-in tools that the client runs, each with the field that holds its input. */
const CLIENT_TOOLS = new Map([
  ['local_shell_call', 'action'],
  ['shell_call', 'action'],
  ['computer_call', 'action'],
  ['apply_patch_call', 'operation'],
  ['tool_search_call', 'arguments'],
]);
/** The fields of a call that are not its input. */
const CALL_METADATA = new Set(['id', 'type', 'call_id', 'status', 'execution', 'agent', 'caller', 'created_by']);
const NOTICES = new Set([
  'additional_tools',
  'agent_message',
  'compaction',
  'configuration_update',
  'current_time_reminder',
  'reasoning_deadline',
]);
/** Any other name is that of a sub-agent. */
const ROOT_AGENT = /^(?:\/?root)?$/;

const entryFor = (slot: Slot, text: string): Fields => ({
  type: slot,
  [SLOTS[slot].key]: text,
  ...(slot === 'output_text' && { annotations: [] }),
});

/** One item of the output, from its snapshots and its deltas. */
export class Item {
  native: Fields;
  isAdded = false;
  isDone = false;
  private readonly texts = new Map<string, { slot: Slot; writer: TextWriter }>();
  private latest: { slot: Slot; index: number; writer: TextWriter } | undefined;
  private call: CallWriter | undefined;
  private toolInput = '';
  /** How many annotations of each entry, and which entries of unknown types, are parts already. */
  private readonly attached = new Map<string, number>();

  /**
   * @param isAnswered Whether the response itself holds the result of a call.
   * @param isHosted It has the type of a call for the client, but the provider ran it.
   */
  constructor(
    readonly type: string,
    private readonly reply: ReplyWriter,
    private readonly choice: ChoiceWriter,
    private readonly isAnswered: (callId: string) => boolean,
    isHosted: boolean,
  ) {
    this.native = { type };
    if (type === 'function_call' || (type === 'custom_tool_call' && !isHosted)) {
      this.call = choice.call();
      this.call.isFreeform = type === 'custom_tool_call';
    } else if (type !== 'message') choice.attach(() => this.describe());
  }

  get input(): TextWriter | undefined {
    return this.call?.arguments;
  }

  /** Whether it is a call for the client, or has text for the user. */
  get isOutput(): boolean {
    return this.call !== undefined || (this.type === 'message' && this.answer !== undefined);
  }

  private get isCommentary(): boolean {
    const { phase, agent } = this.native;
    return phase === 'commentary' || !ROOT_AGENT.test(textOf(fieldsOf(agent).agent_name));
  }

  text(slot: Slot, index: number): TextWriter {
    if (this.latest?.slot === slot && this.latest.index === index) return this.latest.writer;
    const key = `${slot} ${index}`;
    const writer = this.texts.get(key)?.writer ?? this.choice.text(SLOTS[slot].kind, slot);
    writer.isCommentary = this.isCommentary;
    this.texts.set(key, { slot, writer });
    this.latest = { slot, index, writer };
    return writer;
  }

  /** Reads the item as an event or the final output gives it. An opening snapshot's text is only a first fragment. */
  readSnapshot(native: Fields, isFinal: boolean): void {
    const given = Object.entries(native).filter(([key, value]) => value !== null || !(key in this.native));
    this.native = { ...this.native, ...Object.fromEntries(given) };
    for (const { writer } of this.texts.values()) writer.isCommentary = this.isCommentary;
    const { call } = this;
    if (call) {
      call.id = textOf(native.call_id) || call.id || textOf(native.id) || null;
      call.name = textOf(native.name) || call.name;
      call.namespace = textOf(native.namespace) || call.namespace;
      const input = native.arguments ?? native.input ?? '';
      if (typeof input !== 'string')
        this.reply.note('arguments-not-text', wireMessages.argumentsAreObject({ name: call.name }));
      const text = typeof input === 'string' ? input : this.reply.json(input);
      if (isFinal) call.arguments.restate(text);
      else call.arguments.append(text);
    }
    const input =
      native[CLIENT_TOOLS.get(this.type) ?? ''] ?? (this.type === 'computer_call' ? native.actions : undefined);
    if (input) this.toolInput = typeof input === 'string' ? input : this.reply.json(input);
    if (!isFinal || (this.type !== 'message' && this.type !== 'reasoning')) return;
    for (const [index, entry] of listOf(native.summary).entries())
      this.text('summary_text', index).restate(textOf(fieldsOf(entry).text));
    const content = typeof native.content === 'string' ? [{ text: native.content }] : listOf(native.content);
    const entries = content.map(fieldsOf);
    // A gateway may cut the text into other entries than it streamed.
    const isKnown = this.texts.size > 1 && entries.map(({ text }) => textOf(text)).join('') === this.answer;
    for (const [index, entry] of entries.entries()) this.readEntry(entry, index, isKnown);
  }

  private get answer(): string | undefined {
    const texts = [...this.texts.values()].flatMap(({ slot, writer }) => (slot === 'output_text' ? [writer.text] : []));
    return texts.join('') || undefined;
  }

  private readEntry(entry: Fields, index: number, isKnown: boolean): void {
    const type = textOf(entry.type);
    if (type === 'refusal') this.text('refusal', index).restate(textOf(entry.refusal));
    else if (typeof entry.transcript === 'string' && !entry.data)
      this.text('output_text', index).restate(entry.transcript);
    else if (typeof entry.text === 'string') {
      const slot = this.type === 'reasoning' || type === 'reasoning_text' ? 'reasoning_text' : 'output_text';
      if (!isKnown) this.text(slot, this.indexFor(slot, index, entry.text)).restate(entry.text);
    } else if (!this.attached.has(`entry ${index}`)) {
      this.attached.set(`entry ${index}`, 1);
      this.choice.attach(() =>
        /audio|image/.test(type) ? { type: 'media', native: entry } : { type: 'unknown', name: type, native: entry },
      );
    }
    for (const [position, annotation] of listOf(entry.annotations).entries())
      this.annotate(fieldsOf(annotation), index, position);
  }

  annotate(annotation: Fields, index: number, position: number | undefined): void {
    const count = this.attached.get(`notes ${index}`) ?? 0;
    if ((position ?? count) < count) return;
    this.attached.set(`notes ${index}`, count + 1);
    this.choice.attach(() => citation(annotation));
  }

  /** The item to send back. Where its last snapshot lacks text that was streamed, that text goes in. */
  context(): Fields {
    const { native, call } = this;
    if (call) return { ...native, [call.isFreeform ? 'input' : 'arguments']: call.arguments.text };
    const lacking = (['content', 'summary'] as const).flatMap((list) => {
      const given = new Map(
        listOf(native[list])
          .map(fieldsOf)
          .map((entry) => [entry.text ?? entry.refusal, entry]),
      );
      const streamed = [...this.texts.values()].filter(
        ({ slot, writer }) => SLOTS[slot].list === list && writer.text !== '',
      );
      if (streamed.every(({ writer }) => given.has(writer.text))) return [];
      return [[list, streamed.map(({ slot, writer: { text } }) => given.get(text) ?? entryFor(slot, text))]];
    });
    return { ...(this.type === 'message' && { role: 'assistant' }), ...native, ...Object.fromEntries(lacking) };
  }

  /** A gateway may number an entry differently in its events and in its snapshot. */
  private indexFor(slot: Slot, index: number, text: string): number {
    const { latest } = this;
    return latest?.slot === slot && !this.texts.has(`${slot} ${index}`) && latest.writer.text === text
      ? latest.index
      : index;
  }

  private describe(): Attachment | undefined {
    const { type, native } = this;
    if (type === 'reasoning') {
      const isReadable = [...this.texts.values()].some(({ writer }) => writer.text !== '');
      return native.encrypted_content && !isReadable ? REDACTED : undefined;
    }
    const name = textOf(native.name) || type.replace(/_call$/, '');
    const id = textOf(native.call_id);
    const isHosted =
      native.execution === 'server' ||
      /^container/.test(textOf(fieldsOf(native.environment).type)) ||
      this.isAnswered(id);
    const isForClient =
      native.execution === 'client' ? type.endsWith('_call') : CLIENT_TOOLS.has(type) && type !== 'tool_search_call';
    if (isForClient && !isHosted) {
      const members = CLIENT_TOOLS.has(type) ? [] : Object.entries(native).filter(([key]) => !CALL_METADATA.has(key));
      const input = this.toolInput || JSON.stringify(Object.fromEntries(members));
      return {
        type: 'tool_call',
        call: { id: id || null, type: 'function', function: { name, arguments: input } },
      };
    }
    if (type === 'image_generation_call') {
      return { type: 'media', mime_type: `image/${textOf(native.output_format) || 'png'}`, native };
    }
    if (NOTICES.has(type)) return { type: 'notice', name, native };
    return { type: /_call$|_output$|^mcp_|^program/.test(type) ? 'provider_tool' : 'unknown', name, native };
  }
}
