import { type Fields, fieldsOf, isFields, listOf, numberOf, textOf } from '../../base/json';
import { camelCase } from '../../base/key-case';
import { sumOf, withWireKeys } from '../response-fields';
import type { EventClassification, ProtocolReader, ReplyWriter, ResponseProtocol } from '../response-protocol';
import { wireMessages } from '../wire-messages';
import { Content } from './content';

export const response: ResponseProtocol = {
  recognize,
  createReader: (reply) => new Reader(reply),
  bodiesAreChunks: true,
  usage: (native) => ({
    input_tokens: sumOf(native.promptTokenCount, native.toolUsePromptTokenCount),
    output_tokens: sumOf(native.candidatesTokenCount, native.thoughtsTokenCount),
    total_tokens: numberOf(native.totalTokenCount),
    reasoning_tokens: numberOf(native.thoughtsTokenCount),
    cached_input_tokens: numberOf(native.cachedContentTokenCount),
  }),
  billing: ({ serviceTier, trafficType }) => ({ tier: textOf(serviceTier ?? trafficType) }),
  finishReasons: {
    stop: 'stop',
    max_tokens: 'length',
    safety: 'content_filter',
    recitation: 'content_filter',
    blocklist: 'content_filter',
    prohibited_content: 'content_filter',
    spii: 'content_filter',
    model_armor: 'content_filter',
    image_safety: 'content_filter',
    image_prohibited_content: 'content_filter',
    image_recitation: 'content_filter',
    escalation: 'content_filter',
    pup_limited_disabled: 'content_filter',
  },
};

/** The finish reasons by their protobuf numbers, as gRPC transcoding may send them. */
const NUMBERED_REASONS = ['', 'STOP', 'MAX_TOKENS', 'SAFETY', 'RECITATION', 'OTHER'];

function finishOf({ finishReason, finish_reason }: Fields): string {
  const reason = finishReason ?? finish_reason;
  if (typeof reason === 'number') return NUMBERED_REASONS[reason] ?? String(reason);
  return reason === 'FINISH_REASON_UNSPECIFIED' ? '' : textOf(reason);
}

/** Gemini Live has the same key for its token counts. */
const isLive = (value: Fields, usage: Fields): boolean =>
  Boolean(value.serverContent ?? value.server_content ?? usage.responseTokenCount ?? usage.response_token_count);

function recognize(value: Fields): EventClassification | undefined {
  const { candidates } = value;
  const first = fieldsOf(listOf(candidates)[0]);
  const feedback = value.promptFeedback ?? value.prompt_feedback;
  const finish = finishOf(first);
  const usage = value.usageMetadata ?? value.usage_metadata;
  const hasMetadata =
    isFields(usage ?? feedback) && !('content' in value) && (Boolean(candidates) || !isLive(value, fieldsOf(usage)));
  if (!isFields(first.content) && !finish && !hasMetadata && !(Array.isArray(candidates) && 'modelVersion' in value))
    return undefined;
  const id = textOf(value.responseId ?? value.response_id);
  // A blocked prompt is a whole response.
  if (feedback && !candidates && /^(?!BLOCKED_REASON_UNSPECIFIED)./.test(textOf(fieldsOf(feedback).blockReason)))
    return { stage: 'body', id };
  const part = listOf(fieldsOf(first.content).parts)[0];
  const hasOutput = part !== undefined && fieldsOf(part).text !== '';
  if (hasOutput && !finish) return { stage: 'maybe-start', id };
  return { stage: hasOutput || (!id && (finish || feedback)) ? 'output' : 'other', id };
}

class Reader implements ProtocolReader {
  private readonly contents = new Map<number, Content>();
  private hasCounts = false;
  private hasFinish = false;

  constructor(private readonly reply: ReplyWriter) {}

  read(native: Fields): void {
    const { reply } = this;
    const value = native.usageMetadata || native.modelVersion ? native : withWireKeys(native, camelCase);
    const wasStreaming = this.contents.size === 1 && !this.hasFinish;
    reply.identify(value.responseId, value.modelVersion);
    const candidates = listOf(value.candidates);
    for (let position = 0; position < candidates.length; position++) {
      const candidate = fieldsOf(candidates[position]);
      this.readCandidate(candidate, numberOf(candidate.index) ?? position);
    }
    // Old models put a finish reason on every chunk. Without ids, nothing else separates this stream from the next.
    if (wasStreaming && this.hasFinish && this.contents.size === 1 && !value.responseId) reply.end();
    const usage = value.usageMetadata;
    if (isFields(usage) && (usage.totalTokenCount || !this.hasCounts)) {
      this.hasCounts = usage.totalTokenCount !== undefined;
      reply.usage(usage);
    }
    const date = textOf(fieldsOf(value.modelStatus).retirementTime).slice(0, 10);
    if (date) reply.note('model-retiring', wireMessages.modelRetiring({ date }));
    if (!value.promptFeedback) return;
    const { blockReason, blockReasonMessage } = fieldsOf(value.promptFeedback);
    if (
      blockReason === 'BLOCKED_REASON_UNSPECIFIED' ||
      (!blockReason && (!blockReasonMessage || candidates.length > 0))
    )
      return;
    const detail = ['the prompt was blocked', textOf(blockReasonMessage)].filter(Boolean).join(': ');
    reply.choice().finish(textOf(blockReason) || 'BLOCKED', detail, 'content_filter');
  }

  context(choice: number): unknown {
    return this.contents.get(choice)?.context();
  }

  private readCandidate(candidate: Fields, index: number): void {
    let content = this.contents.get(index);
    if (!content) {
      content = new Content(this.reply, this.reply.choice(index));
      this.contents.set(index, content);
    }
    for (const part of listOf(fieldsOf(candidate.content).parts)) content.readPart(fieldsOf(part));
    if (candidate.citationMetadata || candidate.groundingMetadata) content.readSources(candidate);
    const reason = finishOf(candidate);
    if (!reason) return;
    this.hasFinish = true;
    const { continuationToken } = candidate;
    if (continuationToken)
      content.choice.attach(() => ({ type: 'notice', name: 'continuationToken', native: { continuationToken } }));
    if (reason === 'STOP') content.endOpenCall();
    const blocked = listOf(candidate.safetyRatings)
      .map(fieldsOf)
      .filter((rating) => rating.blocked);
    content.choice.finish(
      reason,
      textOf(candidate.finishMessage) || blocked.map(({ category }) => textOf(category)).join(', '),
    );
  }
}
