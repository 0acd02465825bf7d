import { errorPatternFor } from '../../analysis/captured-request';
import type { Range } from '../../base/finding';
import { asMessage, render } from '../../base/message';
import { type MatrixOptions, resolveWorkspace } from '../../lint/workspace-options';
import type { Choice, NormalizedResponse, Usage } from '../../protocols/normalized-response';
import type { ChoiceBuilder } from '../accumulate/choice-builder';
import type { ResponseBuilder } from '../accumulate/response-builder';
import type { Failure } from '../errors/provider-errors';
import { type Code, isLoss, type Note } from './codes';

/** How models spell a tool call when no parser takes it out of their text. */
const TOOL_MARKUP =
  /<[｜|](?:DSML[｜|]\w*|tool[▁_]calls?[▁_](?:section_)?begin[｜|]>|python_tag\|>|channel\|>commentary to=|tool_call\|?>)|<(?:\w{1,20}:)?tool_call>|<function_calls>|<function=[\w.-]{1,80}>|<invoke name="|\[TOOL_CALLS\]/;
const CODE = /```.*?(?:```|$)|`[^`\n]*`/gs;
const PAUSES = /^(?:pause_turn|compaction)$/;

/** Everything that a finished result shows to be wrong. */
export function diagnose(
  reply: ResponseBuilder,
  response: NormalizedResponse,
  choices: [ChoiceBuilder, Choice][],
  options: MatrixOptions,
): Note[] {
  const { failure, counts, range } = reply;
  const notes: Note[] = [];
  if (failure) notes.push(providerErrorNote(failure, response.error?.status, options));
  else if (reply.pendingStatus)
    notes.push({ code: 'response-pending', detail: reply.pendingStatus.replace('_', ' '), range });
  else if (!response.is_finished) {
    notes.push({
      code: 'stream-cut',
      detail: reply.cause ?? (reply.endsInDamage ? 'it stops inside a value' : ''),
      range,
    });
  }
  const isWhole = response.is_finished && !failure && !reply.notes.some(isLoss);
  for (const [builder, choice] of choices) {
    const ending = failure ? undefined : endingOf(builder, choice, response.usage, isWhole);
    if (ending) notes.push({ code: ending[0], detail: ending[1], range: builder.finishing?.range ?? range });
    notes.push(...partNotes(choice));
  }
  const thought = reply.request?.asksNoThinking ? thoughtIn(response) : undefined;
  if (thought) notes.push({ code: 'thinking-not-off', detail: '', range: thought.range });
  const contradiction = response.usage && contradictionIn(response.usage);
  if (contradiction && counts) notes.push({ code: 'usage-inconsistent', detail: contradiction, range: counts.range });
  return notes;
}

/** Where a reply shows that the model thought. */
function thoughtIn(response: NormalizedResponse): { range: Range } | undefined {
  const part = response.parts.find((part) => part.type === 'reasoning' && (part.redacted || /\S/.test(part.text)));
  return part ?? ((response.usage?.reasoning_tokens ?? 0) > 0 ? response : undefined);
}

function providerErrorNote(
  { error: { message, type, code, details }, range }: Failure,
  status: number | undefined,
  options: MatrixOptions,
): Note {
  const names = new Set([status && `HTTP ${status}`, type, code !== status && code].filter(Boolean));
  const cause = `The provider reports an error${names.size > 0 ? ` (${[...names].join(', ')})` : ''}: ${sentence(message)}`;
  // A gateway passes the vendor's own words on in the details.
  const refusal = errorPatternFor(`${message} ${details}`, resolveWorkspace(options).matrix);
  const remedy = refusal
    ? `${render(asMessage(refusal.cause))} The rule ${refusal.rule} finds this before the call.`
    : remedyFor(`${status} ${type} ${code}`);
  return {
    code: 'provider-error',
    detail: [cause, details && `Details: ${sentence(details)}`, remedy].filter(Boolean).join(' '),
    range,
    rule: refusal?.rule,
  };
}

const sentence = (text: string): string => (/[.!?。]$/.test(text.trim()) ? text.trim() : `${text.trim()}.`);

function remedyFor(names: string): string {
  if (/^402|quota|balance|billing/i.test(names)) return "Check the account's balance and quota.";
  if (/^40[13]|auth|permission|api_key/i.test(names)) return 'Check the API key and what it may use.';
  if (/^429|rate_?limit|throttl|exhausted/i.test(names)) return 'Wait, and retry more slowly.';
  if (/^(?:5|408)|overloaded|server|unavailable|api_error/i.test(names))
    return 'The fault is on their side: retry later.';
  return /^4|invalid|validation|not_found/i.test(names) ? 'Correct the request before retrying.' : '';
}

/** What is wrong with the way that a choice ended. */
function endingOf(
  builder: ChoiceBuilder,
  choice: Choice,
  usage: Usage | null,
  isWhole: boolean,
): [Code, string] | undefined {
  const { finish_reason, native_finish_reason: native, parts, tool_calls } = choice;
  const why = [native, builder.finishing?.detail].filter(Boolean).join(': ');
  const hasRun = (kind: string): boolean =>
    builder.entries.some((entry) => entry.type === 'run' && entry.run.kind === kind && !entry.run.isEmpty);
  const hasText = builder.retains ? /\S/.test(choice.content) : hasRun('text');
  const hasThought = choice.reasoning !== '' || hasRun('reasoning') || (usage?.reasoning_tokens ?? 0) > 0;
  const hasAnswer = hasText || tool_calls.length > 0;
  if (finish_reason === 'length') {
    const spent = usage?.output_tokens ? `${usage.output_tokens} tokens` : '';
    return [hasThought && !hasAnswer ? 'thinking-used-limit' : 'limit-reached', spent];
  }
  if (finish_reason === 'content_filter') return ['content-filtered', why];
  if (finish_reason === 'other') return [PAUSES.test(native ?? '') ? 'turn-paused' : 'finish-unusual', why];
  if (hasRun('refusal')) return ['content-refused', ''];
  if (!isWhole) return undefined;
  const hasOther = parts.some(({ type }) => type !== 'text' && type !== 'reasoning');
  if (finish_reason === 'tool_calls' && !hasOther)
    return ['tool-call-missing', `the finish reason is ${native}, but no call came`];
  return hasAnswer || hasOther ? undefined : ['reply-empty', hasThought ? 'only reasoning' : ''];
}

function partNotes({ parts, tool_calls, content }: Choice): Note[] {
  return parts.flatMap((part): Note[] => {
    const { range } = part;
    if (part.type === 'tool_call') {
      const { name, arguments: text } = part.call.function;
      if (name === '') return [{ code: 'tool-call-missing', detail: 'this one has no name', range }];
      if (part.break_at === undefined) return [];
      if (part.break_at >= text.length) return [{ code: 'arguments-cut', detail: name, range }];
      return [{ code: 'arguments-invalid', detail: `${name} (from character ${part.break_at} on)`, range }];
    }
    // A call may also be left in the thinking of a reply that then has nothing else.
    const isSuspect = part.type === 'text' || (part.type === 'reasoning' && tool_calls.length === 0 && content === '');
    const markup = isSuspect && TOOL_MARKUP.test(part.text) && TOOL_MARKUP.exec(part.text.replace(CODE, ''))?.[0];
    return markup ? [{ code: 'tool-markup-leaked', detail: markup, range }] : [];
  });
}

function contradictionIn(usage: Usage): string | undefined {
  const { input_tokens: input, output_tokens: output, total_tokens: total } = usage;
  const { reasoning_tokens: reasoning = 0, cached_input_tokens: cached = 0 } = usage;
  if (Object.values(usage).some((count) => count < 0)) return 'one of them is negative';
  if (output !== undefined && reasoning > output) return `${reasoning} for reasoning, but ${output} for all output`;
  if (input !== undefined && cached > input) return `${cached} cached, but ${input} for all input`;
  if (input === undefined || output === undefined || !total || total === input + output) return undefined;
  return `${input} for input and ${output} for output, but ${total} in total`;
}
