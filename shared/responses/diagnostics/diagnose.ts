import { defineMessages, type Message } from '../../base/message';
import type { Choice, NormalizedResponse, Usage } from '../../protocols/normalized-response';
import type { ChoiceBuilder } from '../accumulate/choice-builder';
import type { ResponseBuilder } from '../accumulate/response-builder';
import { isLoss } from './codes';
import type { Diagnosis } from './diagnosis';
import { explainEnding } from './endings';
import { providerErrorDiagnosis } from './provider-error';
import { toolCallDiagnoses } from './tool-calls';

const messages = defineMessages('response', {
  pending: 'The response still has the status "{status}", so its output is incomplete.',
  endsInsideValue: 'The input ends in the middle of a JSON value.',
  outputTokens: { one: 'The output has {count} token.', other: 'The output has {count} tokens.' },
  finishReason: 'The finish reason is "{reason}".',
  finishReasonWithDetail: 'The finish reason is "{reason}" ({detail}).',
  noToolCall: 'The finish reason is "{reason}", but the response contains no tool call.',
  leftOut: 'The provider left the unfinished block `{name}` out of the response.',
  onlyReasoning: 'The response contains only reasoning.',
  negativeCount: 'One count is negative.',
  reasoningOverOutput: 'The reasoning count ({reasoning}) is larger than the output count ({output}).',
  cachedOverInput: 'The cached count ({cached}) is larger than the input count ({input}).',
  wrongTotal: 'Input ({input}) and output ({output}) do not add up to the total ({total}).',
});

const PAUSES = /^(?:pause_turn|compaction)$/;

/** The problems that only the assembled response shows. */
export function diagnose(
  reply: ResponseBuilder,
  response: NormalizedResponse,
  choices: [ChoiceBuilder, Choice][],
): Diagnosis[] {
  const { failure, range } = reply;
  const { counts, pendingStatus } = reply.state;
  const diagnoses: Diagnosis[] = [];
  if (failure) diagnoses.push(providerErrorDiagnosis(failure, response.error?.status, reply.retryAfter));
  else if (pendingStatus)
    diagnoses.push({ code: 'response-pending', cause: messages.pending({ status: pendingStatus }), range });
  else if (!response.is_finished && !reply.unread) {
    const detail = reply.state.interruption ?? (reply.state.endsInDamage ? messages.endsInsideValue() : undefined);
    diagnoses.push({ code: 'stream-cut', details: detail && [detail], range });
  }
  const isIntact = response.is_finished && !failure && !reply.diagnoses.some(isLoss);
  for (const [builder, choice] of choices) {
    const ending = failure ? undefined : endingOf(builder, choice, response.usage, isIntact);
    if (ending) diagnoses.push({ ...ending, range: builder.finishEvent?.range ?? range });
    const leftOut =
      choice.finish_reason === 'length' ? undefined : choice.parts.find((part) => part.type === 'incomplete');
    if (leftOut)
      diagnoses.push({
        code: 'block-incomplete',
        cause: messages.leftOut({ name: leftOut.name }),
        range: leftOut.range,
      });
    diagnoses.push(...toolCallDiagnoses(choice));
  }
  const contradiction = response.usage && contradictionIn(response.usage);
  if (contradiction && counts)
    diagnoses.push({ code: 'usage-inconsistent', details: [contradiction], range: counts.range });
  return diagnoses;
}

/** What is wrong with the way that a choice ended. */
function endingOf(
  builder: ChoiceBuilder,
  choice: Choice,
  usage: Usage | null,
  isIntact: boolean,
): Omit<Diagnosis, 'range'> | undefined {
  const { finish_reason, parts, tool_calls } = choice;
  const reason = choice.native_finish_reason ?? '';
  const detail = builder.finishEvent?.detail;
  const details = [detail ? messages.finishReasonWithDetail({ reason, detail }) : messages.finishReason({ reason })];
  const hasRun = (kind: string): boolean =>
    builder.entries.some((entry) => entry.type === 'run' && entry.run.kind === kind && !entry.run.isEmpty);
  const hasText = builder.retains ? /\S/.test(choice.content) : (builder.live?.hasAnswer ?? hasRun('text'));
  const hasThought =
    choice.reasoning !== '' ||
    builder.live?.hasTagReasoning ||
    hasRun('reasoning') ||
    (usage?.reasoning_tokens ?? 0) > 0;
  const hasAnswer = hasText || tool_calls.length > 0;
  const explained = explainEnding(reason);
  if (explained) return { ...explained, details };
  if (finish_reason === 'length') {
    const count = usage?.output_tokens;
    const usesCache = usage?.cache_write_tokens || usage?.cached_input_tokens;
    if (count === 0 && usesCache && builder.entries.length === 0) return { code: 'cache-warmed' };
    const leftOut = parts.find((part) => part.type === 'incomplete');
    const wasThinking = leftOut ? leftOut.name === 'thinking' : hasThought;
    return {
      code: wasThinking && !hasAnswer ? 'thinking-used-limit' : 'limit-reached',
      details: [
        ...(count ? [messages.outputTokens({ count })] : []),
        ...(leftOut ? [messages.leftOut({ name: leftOut.name })] : []),
      ],
    };
  }
  if (finish_reason === 'content_filter') return { code: 'content-filtered', details };
  if (finish_reason === 'other') return { code: PAUSES.test(reason) ? 'turn-paused' : 'finish-unusual', details };
  if (hasRun('refusal')) return { code: 'content-refused' };
  if (!isIntact) return undefined;
  // A request for a compaction gets nothing else.
  const hasOther = parts.some((part) =>
    part.type === 'notice' ? part.name === 'compaction' : part.type !== 'text' && part.type !== 'reasoning',
  );
  if (finish_reason === 'tool_calls' && !hasOther)
    return { code: 'tool-call-missing', cause: messages.noToolCall({ reason }) };
  if (hasAnswer || hasOther) return undefined;
  return { code: 'reply-empty', details: hasThought ? [messages.onlyReasoning()] : [] };
}

function contradictionIn(usage: Usage): Message | undefined {
  const { input_tokens: input, output_tokens: output, total_tokens: total } = usage;
  const { reasoning_tokens: reasoning = 0, cached_input_tokens: cached = 0 } = usage;
  if (Object.values(usage).some((count) => count < 0)) return messages.negativeCount();
  if (output !== undefined && reasoning > output) return messages.reasoningOverOutput({ reasoning, output });
  if (input !== undefined && cached > input) return messages.cachedOverInput({ cached, input });
  if (input === undefined || output === undefined || !total || total === input + output) return undefined;
  return messages.wrongTotal({ input, output, total });
}
