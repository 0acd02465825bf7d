import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from '../../base/json';
import { BlockOrder } from '../block-order';
import { GUARDRAIL_FIELDS } from '../host-fields';
import { mergedCounts } from '../response-fields';
import type { EventClassification, ProtocolReader, ReplyWriter, ResponseProtocol } from '../response-protocol';
import { wireMessages } from '../wire-messages';
import { ContentBlock, incompletePart } from './block';
import { anthropicBilling, anthropicUsage } from './usage';

export const response: ResponseProtocol = {
  recognize,
  createReader: (reply) => new Reader(reply),
  hasStartEvent: true,
  usage: anthropicUsage,
  billing: anthropicBilling,
  finishReasons: {
    end_turn: 'stop',
    stop_sequence: 'stop',
    stop: 'stop',
    max_tokens: 'length',
    model_context_window_exceeded: 'length',
    length: 'length',
    tool_use: 'tool_calls',
    tool_calls: 'tool_calls',
    refusal: 'content_filter',
  },
};

const STAGES = new Map<unknown, EventClassification>([
  ['content_block_delta', { stage: 'output' }],
  ['content_block_start', { stage: 'output' }],
  ['content_block_stop', { stage: 'other' }],
  ['message_delta', { stage: 'other' }],
  ['message_stop', { stage: 'other' }],
  ['ping', { stage: 'filler' }],
]);
/** The block that each delta belongs to, and the key of its text if it brings nothing else. */
const DELTAS = new Map<unknown, { block: string; key?: string }>([
  ['text_delta', { block: 'text', key: 'text' }],
  ['thinking_delta', { block: 'thinking', key: 'thinking' }],
  ['signature_delta', { block: 'thinking' }],
  ['input_json_delta', { block: 'tool_use', key: 'partial_json' }],
]);

const guardrailOf = (value: Fields): unknown => GUARDRAIL_FIELDS.map((key) => value[key]).find(Boolean);

function recognize(value: Fields): EventClassification | undefined {
  const { type } = value;
  const known = STAGES.get(type);
  if (known) return known;
  if (type === 'message_start') return { stage: 'start', id: textOf(fieldsOf(value.message).id) };
  // An item of a Responses output has the same type and role, but no model.
  const isBody =
    'content' in value && ('stop_reason' in value || guardrailOf(value) || (type === 'message' && 'model' in value));
  if (isBody || (type === 'message' && 'model' in value && value.role === 'assistant'))
    return { stage: 'body', id: textOf(value.id) };
  return undefined;
}

class Reader implements ProtocolReader {
  private readonly blocks: ContentBlock[] = [];
  private readonly order: BlockOrder<ContentBlock>;
  private counts: Fields = {};
  private hasStarted = false;
  private hasMessageDelta = false;
  private stopReason = '';

  constructor(private readonly reply: ReplyWriter) {
    this.order = new BlockOrder(reply);
  }

  read(event: Fields): void {
    switch (event.type) {
      case 'content_block_delta':
        this.readDelta(event.index, fieldsOf(event.delta));
        return;
      case 'content_block_start':
        this.open(event.index, fieldsOf(event.content_block));
        return;
      case 'content_block_stop':
        this.close(event.index, event.incomplete === true);
        return;
      case 'message_start':
        this.hasStarted = true;
        this.order.begin();
        this.readMessage(fieldsOf(event.message));
        return;
      case 'message_delta':
        this.hasMessageDelta = true;
        this.readTransformations(event.input_transformations);
        this.readEnding(fieldsOf(event.delta), event.usage ?? fieldsOf(event.delta).usage);
        return;
      case 'message_stop':
        this.readGuardrail(event);
        this.end();
        return;
      case 'ping':
        return;
      default:
        this.readMessage(event);
        this.readGuardrail(event);
    }
  }

  context(): unknown {
    // The API refuses a text block that is empty.
    const content = this.blocks
      .filter((block) => !block.isDiscarded)
      .map((block) => block.context())
      .filter(({ type, text }) => type !== 'text' || text !== '');
    return { role: 'assistant', content };
  }

  private open(index: unknown, native: Fields): void {
    this.order.open(index, { type: textOf(native.type), id: textOf(native.id) }, () => this.add(native, false));
  }

  private close(index: unknown, isIncomplete: boolean): void {
    const { order } = this;
    if (!isIncomplete) {
      order.close(index);
      return;
    }
    order.at(index)?.discard();
    order.release(index);
  }

  private end(): void {
    const { reply, stopReason } = this;
    this.order.end(stopReason === 'INTERVENED' ? 'content_filter' : response.finishReasons[stopReason]);
    if (!this.hasMessageDelta && !stopReason) reply.note('events-missing', wireMessages.stopReasonMissing());
    reply.end();
  }

  private readDelta(index: unknown, delta: Fields): void {
    if (!this.order.takesDelta(index)) return;
    let block = this.order.at(index);
    const known = DELTAS.get(delta.type);
    const type = known?.block;
    const isMisplaced =
      type !== undefined && type !== block?.type && !(type === 'tool_use' && block?.type.endsWith('tool_use'));
    if (!block || isMisplaced) {
      if (this.hasStarted)
        this.reply.note('events-irregular', wireMessages.unexpectedDelta({ index: numberOf(index) ?? '?' }));
      block = this.order.set(index, this.add({ type: type ?? 'text' }, false));
    }
    const text = known?.key && delta[known.key];
    if (text) block.append(text);
    else block.read(delta);
  }

  private readMessage(message: Fields): void {
    this.reply.identify(message.id, message.model);
    const content =
      typeof message.content === 'string' ? [{ type: 'text', text: message.content }] : listOf(message.content);
    for (const block of content) this.add(fieldsOf(block), true);
    for (const block of listOf(message.incomplete_content))
      this.reply.choice().attach(() => incompletePart(fieldsOf(block)));
    this.readTransformations(message.input_transformations);
    this.readEnding(message, message.usage);
  }

  private readTransformations(transformations: unknown): void {
    for (const { type, path, reason } of listOf(transformations).map(fieldsOf)) {
      if (type === 'thinking_dropped')
        this.reply.note(
          'thinking-dropped',
          wireMessages.thinkingDropped({ path: textOf(path), reason: textOf(reason) }),
        );
    }
  }

  private readGuardrail(event: Fields): void {
    if (guardrailOf(event) !== 'INTERVENED') return;
    this.stopReason = 'INTERVENED';
    this.reply.choice().finish(this.stopReason, 'guardrail', 'content_filter');
  }

  private readEnding({ stop_reason, stop_details }: Fields, usage: unknown): void {
    const { explanation, category } = fieldsOf(stop_details);
    this.stopReason = textOf(stop_reason) || this.stopReason;
    if (textOf(stop_reason)) this.reply.choice().finish(textOf(stop_reason), textOf(explanation ?? category));
    if (!isFields(usage)) return;
    this.counts = mergedCounts(this.counts, usage);
    this.reply.usage(this.counts);
  }

  private add(native: Fields, isFromBody: boolean): ContentBlock {
    const block = new ContentBlock(native, isFromBody, this.reply, this.reply.choice());
    this.blocks.push(block);
    if (block.type === 'fallback') this.readFallback(native);
    return block;
  }

  private readFallback(native: Fields): void {
    const [from, to] = [textOf(fieldsOf(native.from).model), textOf(fieldsOf(native.to).model)];
    this.reply.identify(undefined, to);
    if (from && to) this.reply.note('model-fallback', wireMessages.modelFallback({ from, to }));
  }
}
