import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from '../../base/json';
import { snakeCase } from '../../base/key-case';
import { BlockOrder } from '../block-order';
import { citation, withWireKeys } from '../response-fields';
import type {
  CallWriter,
  EventClassification,
  ProtocolReader,
  ReplyWriter,
  ResponseProtocol,
  TextWriter,
} from '../response-protocol';
import { asVersion2, recognizeVersion1 } from './version-1';

export const response: ResponseProtocol = {
  recognize: (value) => recognize(value) ?? recognizeVersion1(value),
  createReader: (reply) => new Reader(reply),
  hasStartEvent: true,
  usage(native) {
    const tokens = fieldsOf(native.tokens ?? native.billed_units);
    return {
      input_tokens: numberOf(tokens.input_tokens),
      output_tokens: numberOf(tokens.output_tokens),
      reasoning_tokens: numberOf(tokens.reasoning_tokens),
      cached_input_tokens: numberOf(native.cached_tokens),
    };
  },
  finishReasons: {
    complete: 'stop',
    stop_sequence: 'stop',
    max_tokens: 'length',
    error_limit: 'length',
    tool_call: 'tool_calls',
    error_toxic: 'content_filter',
    error: 'error',
    timeout: 'error',
  },
};

const EVENT =
  /^(?:message-(?:start|end)|content-(?:start|delta|end)|tool-plan-delta|tool-call-(?:start|delta|end)|citation-(?:start|end))$/;

function recognize(value: Fields): EventClassification | undefined {
  const type = textOf(value.type);
  if (type === 'message-start') return { stage: 'start', id: textOf(value.id) };
  if (EVENT.test(type)) return { stage: type.endsWith('-end') ? 'other' : 'output' };
  const isBody =
    isFields(value.message) &&
    ('finish_reason' in value ||
      'finishReason' in value ||
      ('id' in value && value.message.role === 'assistant' && !('type' in value) && !('done' in value)));
  return isBody && 'id' in value ? { stage: 'body', id: textOf(value.id) } : undefined;
}

class Reader implements ProtocolReader {
  private readonly blocks = new Map<string, { type: 'text' | 'thinking'; writer: TextWriter }>();
  private readonly calls: CallWriter[] = [];
  private readonly callOrder: BlockOrder<CallWriter>;
  private readonly contentOrder: BlockOrder<undefined>;
  private readonly citations: Fields[] = [];
  private plan: TextWriter | undefined;

  constructor(private readonly reply: ReplyWriter) {
    this.callOrder = new BlockOrder(reply);
    this.contentOrder = new BlockOrder(reply);
  }

  read(native: Fields): void {
    const { reply } = this;
    // The TypeScript SDK uses camel case: `finishReason`.
    const wireEvent = native.type === 'content-delta' ? native : withWireKeys(native, snakeCase);
    const isVersion2 = recognize(native) !== undefined;
    const event = isVersion2 ? wireEvent : asVersion2(wireEvent, this.blocks.size + this.calls.length > 0);
    const { message, finish_reason, usage, error } = fieldsOf(event.delta ?? event);
    reply.identify(event.id, undefined);
    if (isVersion2) this.checkOrder(event, textOf(finish_reason));
    if (isFields(message)) this.readMessage(message, event);
    if (isFields(usage)) reply.usage(usage);
    if (textOf(finish_reason)) reply.choice().finish(textOf(finish_reason));
    reply.fail(error);
    if (event.type === 'message-end') reply.end();
  }

  context(): unknown {
    const content = [...this.blocks.values()].map(({ type, writer }) => ({ type, [type]: writer.text }));
    const calls = this.calls.map(({ id, name, arguments: input }) => ({
      id,
      type: 'function',
      function: { name, arguments: input.text || '{}' },
    }));
    return {
      role: 'assistant',
      ...(content.length > 0 && { content }),
      ...(this.plan && { tool_plan: this.plan.text }),
      ...(calls.length > 0 && { tool_calls: calls }),
      ...(this.citations.length > 0 && { citations: [...this.citations] }),
    };
  }

  private checkOrder({ type, index }: Fields, reason: string): void {
    const { callOrder, contentOrder } = this;
    if (type === 'content-delta') contentOrder.takesDelta(index);
    else if (type === 'content-start') contentOrder.open(index, { type: 'content', id: '' }, () => undefined);
    else if (type === 'content-end') contentOrder.close(index);
    else if (type === 'tool-call-end') callOrder.close(index);
    else if (type === 'message-start') callOrder.begin();
    else if (type === 'message-end')
      for (const order of [callOrder, contentOrder]) order.end(response.finishReasons[reason.toLowerCase()]);
  }

  /** The call that an entry belongs to, or nothing if the entry is a copy. */
  private callFor(entry: Fields, { type, index }: Fields): CallWriter | undefined {
    const { callOrder } = this;
    const id = textOf(entry.id);
    const create = (): CallWriter => {
      const name = textOf(fieldsOf(entry.function).name);
      const call = Object.assign(this.reply.choice().call(), { id: id || null, name });
      this.calls.push(call);
      return call;
    };
    if (type === 'tool-call-start') return callOrder.open(index, { type: 'call', id }, create);
    if (type !== 'tool-call-delta') return create();
    return callOrder.takesDelta(index) ? (callOrder.at(index) ?? callOrder.set(index, create())) : undefined;
  }

  /** A body has lists where an event has one entry and an index. */
  private readMessage({ content, tool_plan, tool_calls, citations }: Fields, event: Fields): void {
    const choice = this.reply.choice();
    if (textOf(tool_plan)) {
      this.plan ??= choice.text('reasoning', 'tool_plan');
      this.plan.append(textOf(tool_plan));
    }
    for (const [position, block] of entriesOf(content).entries()) {
      const type = typeof block.thinking === 'string' ? 'thinking' : 'text';
      if (typeof block[type] !== 'string') {
        choice.attach(() => ({ type: 'unknown', name: textOf(block.type), native: block }));
        continue;
      }
      const key = `${type} ${numberOf(event.index) ?? position}`;
      const writer = this.blocks.get(key)?.writer ?? choice.text(type === 'text' ? 'text' : 'reasoning');
      this.blocks.set(key, { type, writer });
      writer.append(textOf(block[type]));
    }
    for (const entry of entriesOf(tool_calls)) {
      const input = fieldsOf(entry.function).arguments;
      this.callFor(entry, event)?.arguments.append(isFields(input) ? this.reply.json(input) : textOf(input));
    }
    for (const source of entriesOf(citations)) {
      this.citations.push(source);
      choice.attach(() => citation(source, fieldsOf(fieldsOf(listOf(source.sources)[0]).document)));
    }
  }
}

const entriesOf = (value: unknown): Fields[] => (isFields(value) ? [value] : listOf(value).map(fieldsOf));
