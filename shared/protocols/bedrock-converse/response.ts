import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from '../../base/json';
import { BlockOrder } from '../block-order';
import { citation, inputOf, REDACTED, sumOf } from '../response-fields';
import type {
  Attachment,
  ChoiceWriter,
  EventClassification,
  ProtocolReader,
  ReplyWriter,
  ResponseProtocol,
  TextWriter,
} from '../response-protocol';

export const response: ResponseProtocol = {
  recognize,
  createReader: (reply) => new Reader(reply),
  usage(native) {
    const cached = numberOf(native.cacheReadInputTokens ?? native.cacheReadInputTokenCount);
    const total = numberOf(native.totalTokens);
    const written = numberOf(native.cacheWriteInputTokens ?? native.cacheWriteInputTokenCount);
    const input = sumOf(native.inputTokens, cached, written);
    // For some models the total leaves the cache out.
    const isTotalWhole = total !== sumOf(native.inputTokens, native.outputTokens);
    return {
      input_tokens: input,
      output_tokens: numberOf(native.outputTokens),
      total_tokens: isTotalWhole ? total : undefined,
      cached_input_tokens: cached,
      cache_write_tokens: written,
    };
  },
  billing(native) {
    const long = listOf(native.cacheDetails)
      .map(fieldsOf)
      .find(({ ttl }) => ttl === '1h');
    return { longCacheWrites: numberOf(long?.inputTokens) };
  },
  finishReasons: {
    end_turn: 'stop',
    stop_sequence: 'stop',
    max_tokens: 'length',
    model_context_window_exceeded: 'length',
    tool_use: 'tool_calls',
    guardrail_intervened: 'content_filter',
    content_filtered: 'content_filter',
    refusal: 'content_filter',
  },
};

function recognize(value: Fields): EventClassification | undefined {
  if (isFields(value.contentBlockDelta ?? value.contentBlockStart)) return { stage: 'output' };
  if (isFields(value.messageStart)) return { stage: 'start' };
  if (isFields(value.contentBlockStop ?? value.messageStop)) return { stage: 'other' };
  const { usage, metrics } = fieldsOf(value.metadata);
  if ('inputTokens' in fieldsOf(usage) || 'latencyMs' in fieldsOf(metrics)) return { stage: 'filler' };
  const isBody =
    isFields(value.output) && ('stopReason' in value || Array.isArray(fieldsOf(value.output.message).content));
  return isBody ? { stage: 'body' } : undefined;
}

/** The name of the one member that a block, a start or a delta has. A citation belongs to a text block. */
function kindOf(union: Fields): string {
  const kind = Object.keys(union).find((key) => union[key] !== null) ?? '';
  return kind === 'citation' || kind === 'citationsContent' ? 'text' : kind;
}

/** One content block. A whole block and a delta have nearly the same shape, so both are read alike. */
class Block {
  private readonly writer: TextWriter;
  private fields: Fields = {};
  private readonly pieces: unknown[] = [];

  constructor(
    readonly kind: string,
    opening: Fields,
    private readonly reply: ReplyWriter,
    private readonly choice: ChoiceWriter,
  ) {
    const { type, toolUseId, name } = fieldsOf(opening[kind]);
    if (kind === 'text' || kind === 'reasoningContent') {
      this.writer = choice.text(kind === 'text' ? 'text' : 'reasoning');
    } else if (kind === 'toolUse' && type !== 'server_tool_use') {
      const call = choice.call();
      call.id = textOf(toolUseId) || null;
      call.name = textOf(name);
      this.writer = call.arguments;
    } else {
      this.writer = choice.buffer();
      choice.attach(() => this.describe(textOf(name ?? type) || kind));
    }
  }

  read(union: Fields): void {
    const { kind, writer } = this;
    if (kind === 'text') {
      const { content, citations = union.citation && [union.citation] } = fieldsOf(union.citationsContent);
      writer.append(
        textOf(union.text) ||
          listOf(content)
            .map((piece) => textOf(fieldsOf(piece).text))
            .join(''),
      );
      for (const source of listOf(citations).map(fieldsOf)) {
        this.choice.attach(() => citation(source, { ...fieldsOf(fieldsOf(source.location).web), ...source }));
      }
      return;
    }
    const member = union[kind];
    if (!isFields(member)) {
      this.pieces.push(...[member].flat());
      return;
    }
    const { text, input, ...others } = { ...member, ...fieldsOf(member.reasoningText) } as Fields;
    if (kind === 'reasoningContent') writer.append(textOf(text));
    else if (input !== undefined && kind === 'toolUse')
      writer.append(typeof input === 'string' ? input : this.reply.json(input));
    if (others.redactedContent && !this.fields.redactedContent) this.choice.attach(() => REDACTED);
    this.fields = { ...this.fields, ...(kind === 'reasoningContent' || kind === 'toolUse' ? others : member) };
  }

  context(): Fields {
    const { kind, writer, fields, pieces } = this;
    const { signature, redactedContent } = fields;
    if (kind === 'text') return { text: writer.text };
    if (kind === 'toolUse') return { toolUse: { ...fields, input: inputOf(writer) } };
    if (kind !== 'reasoningContent')
      return { [kind]: pieces.length > 0 ? { ...fields, content: [...pieces] } : fields };
    if (redactedContent) return { reasoningContent: { redactedContent } };
    return {
      reasoningContent: { reasoningText: { text: writer.text, ...(signature !== undefined && { signature }) } },
    };
  }

  private describe(name: string): Attachment {
    const { kind } = this;
    const native = this.context();
    if (/^(?:image|video|audio)$/.test(kind))
      return { type: 'media', mime_type: `${kind}/${textOf(this.fields.format)}`, native };
    return { type: kind.startsWith('tool') ? 'provider_tool' : 'unknown', name, native };
  }
}

class Reader implements ProtocolReader {
  private readonly blocks: Block[] = [];
  private readonly order: BlockOrder<Block>;

  constructor(private readonly reply: ReplyWriter) {
    this.order = new BlockOrder(reply);
  }

  read(event: Fields): void {
    const { reply, order } = this;
    const {
      contentBlockIndex: index,
      delta,
      start,
    } = fieldsOf(event.contentBlockDelta ?? event.contentBlockStart ?? event.contentBlockStop);
    const union = fieldsOf(delta ?? start);
    const kind = kindOf(union);
    if (kind && start) {
      const opening = { type: kind, id: textOf(fieldsOf(union[kind]).toolUseId) };
      order.open(index, opening, () => this.add(union))?.read(union);
    } else if (kind && order.takesDelta(index)) {
      const block = order.at(index);
      (block?.kind === kind ? block : order.set(index, this.add(union))).read(union);
    }
    if (kind) return;
    if (event.messageStart) order.begin();
    if (event.contentBlockStop) order.close(index);
    for (const whole of listOf(fieldsOf(fieldsOf(event.output).message).content))
      this.add(fieldsOf(whole)).read(fieldsOf(whole));
    const { usage } = fieldsOf(event.metadata ?? event);
    if (isFields(usage)) reply.usage(usage);
    const reason = textOf(fieldsOf(event.messageStop ?? event).stopReason);
    if (reason) reply.choice().finish(reason);
    if (!event.messageStop) return;
    order.end(response.finishReasons[reason]);
    reply.end();
  }

  context(): unknown {
    // The API refuses a text block that is empty.
    return {
      role: 'assistant',
      content: this.blocks.map((block) => block.context()).filter(({ text }) => text !== ''),
    };
  }

  private add(union: Fields): Block {
    const block = new Block(kindOf(union), union, this.reply, this.reply.choice());
    this.blocks.push(block);
    return block;
  }
}
