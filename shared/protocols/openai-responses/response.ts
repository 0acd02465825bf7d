import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from '../../base/json';
import type { Message } from '../../base/message';
import { billingBeside } from '../billing';
import { HOSTED_CUSTOM_TOOLS } from '../host-fields';
import { openaiUsage } from '../openai-completions/usage';
import type {
  EventClassification,
  ProtocolReader,
  ReplyWriter,
  ResponseProtocol,
  TextWriter,
} from '../response-protocol';
import { SequenceWatch } from '../sequence';
import { StreamedAudio } from '../streamed-audio';
import { wireMessages } from '../wire-messages';
import { Item, type Slot } from './item';

export const response: ResponseProtocol = {
  recognize,
  createReader: (reply) => new Reader(reply),
  usage: openaiUsage,
  hasStartEvent: true,
  finishReasons: {
    completed: 'stop',
    max_output_tokens: 'length',
    max_tokens: 'length',
    length: 'length',
    content_filter: 'content_filter',
    failed: 'error',
  },
};

/** The events that carry text, each with the type of its item and the place of the text. */
const TEXT_EVENTS: [name: string, item: string, slot?: Slot][] = [
  ['output_text', 'message', 'output_text'],
  // Realtime, whose spoken answer is read by its transcript. The shorter names are those of its beta.
  ['output_audio_transcript', 'message', 'output_text'],
  ['audio_transcript', 'message', 'output_text'],
  ['text', 'message', 'output_text'],
  ['refusal', 'message', 'refusal'],
  ['reasoning_summary_text', 'reasoning', 'summary_text'],
  ['reasoning_text', 'reasoning', 'reasoning_text'],
  ['reasoning', 'reasoning', 'reasoning_text'],
  ['function_call_arguments', 'function_call'],
  ['custom_tool_call_input', 'custom_tool_call'],
];
const TEXTS = new Map<string, { item: string; slot: Slot | undefined; isDelta: boolean }>(
  TEXT_EVENTS.flatMap(([name, item, slot]) =>
    ['delta', 'done'].map(
      (phase) => [`response.${name}.${phase}`, { item, slot, isDelta: phase === 'delta' }] as const,
    ),
  ),
);
const AUDIO_FIELDS = new Map([
  ['response.audio.delta', 'data'],
  ['response.output_audio.delta', 'data'],
  ['response.audio.transcript.delta', 'transcript'],
]);
const ENDINGS = /^response\.(?:completed|incomplete|failed|cancelled|done)$/;

function recognize(value: Fields): EventClassification | undefined {
  const { type } = value;
  if (typeof type === 'string' && (TEXTS.has(type) || type.startsWith('response.'))) {
    const id = value.response ? textOf(fieldsOf(value.response).id) : undefined;
    const item = textOf(value.item_id ?? fieldsOf(value.item).id);
    const isFirstItem = type === 'response.output_item.added' && value.output_index === 0;
    const stage = type === 'response.created' ? 'start' : isFirstItem ? 'output' : 'other';
    return { stage, id, item, sequence: numberOf(value.sequence_number) };
  }
  if (type === 'keepalive') return { stage: 'filler' };
  const isBody =
    /^(?:realtime\.)?response(?:\.compaction)?$/.test(textOf(value.object)) ||
    (Array.isArray(value.output) &&
      typeof value.output[0] !== 'string' &&
      (/^resp_/.test(textOf(value.id)) || ('status' in value && 'model' in value)));
  return isBody ? { stage: 'body', id: textOf(value.id) } : undefined;
}

class Reader implements ProtocolReader {
  private readonly items: Item[] = [];
  private readonly byId = new Map<string, Item>();
  private readonly byIndex = new Map<number, Item>();
  private readonly answered = new Set<string>();
  private readonly sequence: SequenceWatch;
  /** The tools of the request, which the response repeats. */
  private tools: readonly unknown[] = [];
  private audio: StreamedAudio | undefined;

  constructor(private readonly reply: ReplyWriter) {
    this.sequence = new SequenceWatch(reply);
  }

  read(event: Fields): void {
    const type = textOf(event.type);
    const sequence = numberOf(event.sequence_number);
    if (sequence !== undefined && this.sequence.isCopy(sequence, event.delta ?? type)) return;
    const text = TEXTS.get(type);
    if (text) {
      const item = this.itemFor(event, text.item);
      const writer = text.slot
        ? item.text(text.slot, numberOf(event.content_index ?? event.summary_index) ?? 0)
        : item.input;
      if (writer) this.readText(event, item, writer, text.isDelta);
    } else if (!type.startsWith('response.')) this.readResponse(event, textOf(event.status) || 'completed');
    else if (isFields(event.item)) this.readItem(event, event.item, type.endsWith('.done'));
    else if (isFields(event.response) && !ENDINGS.test(type)) this.readHead(event.response);
    else if (ENDINGS.test(type)) {
      const response = fieldsOf(event.response);
      const named = type.slice('response.'.length).replace('done', 'completed');
      this.readResponse(response, /^(?:in_progress|)$/.test(textOf(response.status)) ? named : textOf(response.status));
      this.sequence.end();
      this.reply.end();
    } else if (type === 'response.output_text.annotation.added') {
      const index = numberOf(event.content_index) ?? 0;
      this.itemFor(event, 'message').annotate(fieldsOf(event.annotation), index, numberOf(event.annotation_index));
    } else if (AUDIO_FIELDS.has(type)) {
      this.audio ??= new StreamedAudio(this.reply.choice(), this.reply.retains);
      this.audio.add({ [AUDIO_FIELDS.get(type) ?? '']: event.delta });
    } else if (type === 'response.error') this.reply.fail(event);
  }

  context(): unknown {
    return this.items.map((item) => item.context());
  }

  private readText(event: Fields, item: Item, writer: TextWriter, isDelta: boolean): void {
    if (!isDelta) {
      writer.restate(textOf(event.text ?? event.transcript ?? event.refusal ?? event.arguments ?? event.input));
      if (event.name) item.readSnapshot({ name: event.name }, true);
      return;
    }
    if (item.isDone) this.reply.note('events-irregular', wireMessages.textAfterClose());
    writer.append(textOf(event.delta));
  }

  private readItem(event: Fields, native: Fields, isDone: boolean): void {
    const type = textOf(native.type);
    const index = numberOf(event.output_index);
    const id = textOf(native.id);
    const found = this.find(id, index, type);
    if (!isDone && found?.isAdded && this.isRepeat(found, native, index)) {
      this.reply.note('fragments-resent', wireMessages.itemResent({ type }));
      return;
    }
    // Some gateways give every item the same index, or the same id.
    const isOther = native.call_id && found?.native.call_id && native.call_id !== found.native.call_id && found.isDone;
    const isNew = !found || isOther || (isDone ? found.isDone && found.native.id !== id : found.isAdded);
    const item = isNew ? this.add(type, id, index, native) : found;
    if (!isNew && id && item.native.id && item.native.id !== id)
      this.reply.note('item-id-changed', wireMessages.itemIdChanged({ type }));
    item.isAdded ||= !isDone;
    item.isDone ||= isDone;
    this.snapshot(item, native, isDone);
  }

  /** A closed item is known again only by its call id, as a gateway may reuse both the id and the index. */
  private isRepeat(item: Item, { id, call_id }: Fields, index: number | undefined): boolean {
    const isInPlace = index === undefined || this.byIndex.get(index) === item;
    const isSame = isInPlace && item.native.id === id && item.native.call_id === call_id;
    return isSame && Boolean(call_id || (id && !item.isDone));
  }

  private isHosted({ type, name, call_id }: Fields): boolean {
    if (type !== 'custom_tool_call') return false;
    const tools = this.tools.map(fieldsOf);
    if (tools.some((tool) => tool.name === name)) return false;
    return HOSTED_CUSTOM_TOOLS.some(
      (hosted) =>
        textOf(call_id).startsWith(hosted.callIdPrefix) ||
        hosted.names.test(textOf(name)) ||
        tools.some((tool) => tool.type === hosted.type),
    );
  }

  private itemFor(event: Fields, type: string): Item {
    const id = textOf(event.item_id);
    const index = numberOf(event.output_index);
    const item = this.find(id, index, type);
    if (item && id && item.native.id && item.native.id !== id)
      this.reply.note('item-id-changed', wireMessages.itemIdChanged({ type }));
    return item ?? this.add(type, id, index);
  }

  private find(id: string, index: number | undefined, type: string): Item | undefined {
    const atIndex = index === undefined ? this.items.at(-1) : this.byIndex.get(index);
    if (atIndex?.type === type && atIndex.native.id === id) return atIndex;
    const named = this.byId.get(id);
    if (named?.type === type) return named;
    // Some hosts stream reasoning under the item of the message.
    return atIndex && (atIndex.type === type || (type === 'reasoning' && atIndex === named)) ? atIndex : undefined;
  }

  private add(type: string, id: string, index: number | undefined, native: Fields = {}): Item {
    const { reply, answered } = this;
    const item = new Item(type, reply, reply.choice(), (callId) => answered.has(callId), this.isHosted(native));
    this.items.push(item);
    if (id) this.byId.set(id, item);
    if (index !== undefined) this.byIndex.set(index, item);
    return item;
  }

  private snapshot(item: Item, native: Fields, isFinal: boolean): void {
    if (item.type.endsWith('_output') && native.call_id) this.answered.add(textOf(native.call_id));
    item.readSnapshot(native, isFinal);
  }

  private readHead({ id, model, tools }: Fields): void {
    this.reply.identify(id, model);
    if (Array.isArray(tools)) this.tools = tools;
  }

  /** Reads a body, or the snapshot that ends a stream. */
  private readResponse(response: Fields, status: string): void {
    const { reply } = this;
    this.readHead(response);
    this.readOutput(listOf(response.output).map(fieldsOf), status === 'completed');
    for (const { type, native, input } of this.items) {
      const name = textOf(native.name);
      if (type === 'mcp_approval_request') reply.note('approval-required', wireMessages.approvalRequired({ name }));
      if (input && native.status === 'incomplete' && status === 'completed')
        reply.note('events-missing', wireMessages.callIncomplete({ name }));
    }
    if (isFields(response.usage)) reply.usage(response.usage, billingBeside(response));
    const details = fieldsOf(response.incomplete_details ?? response.status_details);
    reply.fail(response.error ?? details.error);
    if (status === 'queued' || status === 'in_progress') reply.pend(status);
    else reply.choice().finish(textOf(details.reason) || status);
  }

  /** Matches the final output with the streamed items, and reports where the two disagree. */
  private readOutput(output: Fields[], isCompleted: boolean): void {
    const wasStreamed = isCompleted && this.items.some((item) => item.isAdded);
    const differs = (message: Message): void => this.reply.note('snapshot-differs', message);
    if (output.length === 0 && this.items.length > 0 && isCompleted) differs(wireMessages.finalOutputEmpty());
    // Ids may have changed, so an item that none names takes the next streamed one of its type.
    const ids = new Set(output.map(({ id }) => id));
    const keyOf = (type: string, id: unknown): string => `${type} ${ids.has(id) ? textOf(id) : ''}`;
    const streamed = new Map<string, Item[]>();
    for (const item of this.items.toReversed()) {
      const key = keyOf(item.type, item.native.id);
      streamed
        .set(key, streamed.get(key) ?? [])
        .get(key)
        ?.push(item);
    }
    for (const native of output) {
      const type = textOf(native.type);
      const found = streamed.get(keyOf(type, native.id))?.pop() ?? streamed.get(`${type} `)?.pop();
      const item = found ?? this.add(type, '', undefined, native);
      const wasEmpty = item.isDone && item.input?.text === '';
      this.snapshot(item, native, true);
      if (wasEmpty && !/^(?:\{\})?$/.test(item.input?.text ?? ''))
        differs(wireMessages.argumentsOnlyInOutput({ name: textOf(native.name) }));
      if (!found && wasStreamed && item.isOutput) differs(wireMessages.itemOnlyInOutput({ type }));
    }
    const leftOver = wasStreamed && [...streamed.values()].flat().find((item) => item.isOutput);
    if (leftOver) differs(wireMessages.itemOnlyStreamed({ type: leftOver.type }));
  }
}
