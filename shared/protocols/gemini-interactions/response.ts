import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from '../../base/json';
import { BlockOrder } from '../block-order';
import { sumOf } from '../response-fields';
import type { EventClassification, ProtocolReader, ReplyWriter, ResponseProtocol } from '../response-protocol';
import { wireMessages } from '../wire-messages';
import { asStep, InteractionStep, stepTypeOf } from './step';

export const response: ResponseProtocol = {
  recognize,
  createReader: (reply) => new Reader(reply),
  hasStartEvent: true,
  usage: (native) => ({
    input_tokens: sumOf(native.total_input_tokens, native.total_tool_use_tokens),
    output_tokens: sumOf(native.total_output_tokens, native.total_thought_tokens),
    total_tokens: numberOf(native.total_tokens),
    reasoning_tokens: numberOf(native.total_thought_tokens),
    cached_input_tokens: numberOf(native.total_cached_tokens),
  }),
  finishReasons: { completed: 'stop', requires_action: 'tool_calls', incomplete: 'length', failed: 'error' },
};

type Event = 'begin' | 'status' | 'open' | 'delta' | 'close' | 'end';

/** The second name of each is the one before May 2026. */
const EVENTS = new Map<unknown, Event>([
  ['interaction.created', 'begin'],
  ['interaction.start', 'begin'],
  ['interaction.status_update', 'status'],
  ['step.start', 'open'],
  ['content.start', 'open'],
  ['step.delta', 'delta'],
  ['content.delta', 'delta'],
  ['step.stop', 'close'],
  ['content.stop', 'close'],
  ['interaction.completed', 'end'],
  ['interaction.complete', 'end'],
]);
const PENDING = /^(?:in_progress|queued)$/;

function recognize(value: Fields): EventClassification | undefined {
  const event = EVENTS.get(value.event_type);
  if (event === 'open') return isFields(value.step ?? value.content) ? { stage: 'output' } : undefined;
  if (event === 'delta') return isFields(value.delta) ? { stage: 'output' } : undefined;
  if (event) {
    const id = textOf(value.interaction_id ?? fieldsOf(value.interaction).id);
    return { stage: event === 'begin' ? 'start' : 'other', id };
  }
  const isBody =
    typeof value.status === 'string' &&
    (value.object === 'interaction' ||
      (Array.isArray(value.steps ?? value.outputs) && 'total_input_tokens' in fieldsOf(value.usage)));
  return isBody ? { stage: 'body', id: textOf(value.id) } : undefined;
}

class Reader implements ProtocolReader {
  private readonly steps: InteractionStep[] = [];
  private readonly order: BlockOrder<InteractionStep>;
  private hasStarted = false;
  private status = '';

  constructor(private readonly reply: ReplyWriter) {
    this.order = new BlockOrder(reply);
  }

  read(event: Fields): void {
    const { reply, order } = this;
    const { index } = event;
    switch (EVENTS.get(event.event_type)) {
      case 'delta':
        this.readDelta(index, fieldsOf(event.delta));
        this.readUsage(fieldsOf(event.metadata).total_usage);
        return;
      case 'open': {
        const native = asStep(fieldsOf(event.step ?? event.content));
        order.open(index, { type: textOf(native.type), id: textOf(native.id) }, () => this.add(native, false));
        return;
      }
      case 'close':
        order.close(index);
        this.readUsage(event.usage);
        return;
      case 'begin':
        this.hasStarted = true;
        order.begin();
        this.identify(fieldsOf(event.interaction));
        return;
      case 'status':
        reply.identify(event.interaction_id, undefined);
        this.readUsage(event.usage);
        // After any other status, `interaction.completed` still follows.
        if (event.status === 'failed' || event.status === 'cancelled') this.finish(event.status);
        return;
      case 'end':
        this.readInteraction(fieldsOf(event.interaction));
        order.end(response.finishReasons[this.status]);
        reply.end();
        return;
      default:
        this.readInteraction(event);
    }
  }

  context(): unknown {
    return this.steps.map((step) => step.context());
  }

  private readDelta(index: unknown, delta: Fields): void {
    const { order } = this;
    if (!order.takesDelta(index)) return;
    const type = stepTypeOf(delta);
    const step = order.at(index);
    // The provider's own tools may stream their arguments too.
    if (step && (step.type === type || (delta.type === 'arguments_delta' && step.type.endsWith('_call')))) {
      step.read(delta);
      return;
    }
    if (this.hasStarted)
      this.reply.note('events-irregular', wireMessages.unexpectedDelta({ index: numberOf(index) ?? '?' }));
    order.set(index, this.add({ type }, false)).read(delta);
  }

  /** Reads a body, or the summary that ends a stream. */
  private readInteraction(interaction: Fields): void {
    const { reply } = this;
    const { continuation_token, errors } = interaction;
    const status = textOf(interaction.status) || 'completed';
    this.identify(interaction);
    const steps = this.steps.length > 0 ? [] : listOf(interaction.steps ?? interaction.outputs).map(fieldsOf);
    // A stored interaction comes back with its input.
    const start = steps.findLastIndex(({ type }) => type === 'user_input') + 1;
    for (const native of steps.slice(start)) this.add(asStep(native), true);
    if (continuation_token)
      reply.choice().attach(() => ({ type: 'notice', name: 'continuation_token', native: { continuation_token } }));
    this.readUsage(interaction.usage);
    reply.fail(interaction.error ?? (status === 'failed' ? errors : undefined));
    if (PENDING.test(status)) reply.pend(status);
    else this.finish(status);
  }

  private identify({ id, model, agent }: Fields): void {
    this.reply.identify(id, model ?? agent);
  }

  private finish(status: string): void {
    this.status = status;
    this.reply.choice().finish(status);
  }

  private readUsage(usage: unknown): void {
    if (isFields(usage)) this.reply.usage(usage);
  }

  private add(native: Fields, isFromBody: boolean): InteractionStep {
    const { reply, steps } = this;
    if (native.type === 'function_result' && native.call_id)
      steps.findLast(({ callId }) => callId === native.call_id)?.markAsHosted();
    const step = new InteractionStep(native, isFromBody, reply, reply.choice());
    steps.push(step);
    return step;
  }
}
