import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from '../../base/json';
import { GUARDRAIL_FIELDS } from '../host-fields';
import { citation, inputOf, mergedCounts, REDACTED, sumOf } from '../response-fields';
import type {
  ChoiceWriter,
  EventClassification,
  ProtocolReader,
  ReplyWriter,
  ResponseProtocol,
  TextWriter,
} from '../response-protocol';
import { wireMessages } from '../wire-messages';

export const response: ResponseProtocol = {
  recognize,
  createReader: (reply) => new Reader(reply),
  hasStartEvent: true,
  usage: (native) => ({
    input_tokens: sumOf(native.input_tokens, native.cache_read_input_tokens, native.cache_creation_input_tokens),
    output_tokens: numberOf(native.output_tokens),
    reasoning_tokens: numberOf(fieldsOf(native.output_tokens_details).thinking_tokens),
    cached_input_tokens: numberOf(native.cache_read_input_tokens),
  }),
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

/** One content block, from its opening snapshot and its deltas. */
class Block {
  readonly type: string;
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
        choice.attach(() => (this.writer.text === '' && (this.signature || native.signature) ? REDACTED : undefined));
    } else if (type === 'tool_use') {
      const call = choice.call();
      call.id = textOf(native.id) || null;
      call.name = textOf(native.name);
      this.writer = call.arguments;
      // In a stream, an empty input only holds the place of the deltas.
      const hasInput = isFromBody || Object.keys(fieldsOf(native.input)).length > 0;
      if (hasInput) this.writer.append(textOf(native.input) || reply.json(native.input));
    } else {
      this.writer = choice.buffer();
      const kind = /_tool_(?:use|result)$/.test(type) ? 'provider_tool' : 'unknown';
      choice.attach(() =>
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

  private cite(source: Fields): void {
    this.citations.push(source);
    this.choice.attach(() => citation(source));
  }
}

class Reader implements ProtocolReader {
  private readonly blocks: Block[] = [];
  private readonly byIndex = new Map<unknown, Block>();
  private counts: Fields = {};
  private hasStarted = false;

  constructor(private readonly reply: ReplyWriter) {}

  read(event: Fields): void {
    switch (event.type) {
      case 'content_block_delta':
        this.readDelta(event.index, fieldsOf(event.delta));
        return;
      case 'content_block_start':
        this.byIndex.set(event.index, this.add(fieldsOf(event.content_block), false));
        return;
      case 'message_start':
        this.hasStarted = true;
        this.readMessage(fieldsOf(event.message));
        return;
      case 'message_delta':
        this.readEnding(fieldsOf(event.delta), event.usage ?? fieldsOf(event.delta).usage);
        return;
      case 'message_stop':
        this.readGuardrail(event);
        this.reply.end();
        return;
      case 'content_block_stop':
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
      .map((block) => block.context())
      .filter(({ type, text }) => type !== 'text' || text !== '');
    return { role: 'assistant', content };
  }

  private readDelta(index: unknown, delta: Fields): void {
    let block = this.byIndex.get(index);
    const known = DELTAS.get(delta.type);
    const type = known?.block;
    const isMisplaced =
      type !== undefined && type !== block?.type && !(type === 'tool_use' && block?.type.endsWith('tool_use'));
    if (!block || isMisplaced) {
      if (this.hasStarted)
        this.reply.note('events-irregular', wireMessages.unexpectedDelta({ index: numberOf(index) ?? '?' }));
      block = this.add({ type: type ?? 'text' }, false);
      this.byIndex.set(index, block);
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
    this.readEnding(message, message.usage);
  }

  private readGuardrail(event: Fields): void {
    if (guardrailOf(event) === 'INTERVENED') this.reply.choice().finish('INTERVENED', 'guardrail', 'content_filter');
  }

  private readEnding({ stop_reason, stop_details }: Fields, usage: unknown): void {
    const { explanation, category } = fieldsOf(stop_details);
    if (textOf(stop_reason)) this.reply.choice().finish(textOf(stop_reason), textOf(explanation ?? category));
    if (!isFields(usage)) return;
    this.counts = mergedCounts(this.counts, usage);
    this.reply.usage(this.counts);
  }

  private add(native: Fields, isFromBody: boolean): Block {
    const block = new Block(native, isFromBody, this.reply, this.reply.choice());
    this.blocks.push(block);
    return block;
  }
}
