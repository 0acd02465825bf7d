import { asTexts, defineMessages } from '../base/message';
import type { NormalizedResponse } from '../protocols/normalized-response';
export type Verdict =
  'complete' | 'problems' | 'cut' | 'limit' | 'filtered' | 'provider-error' | 'not-read' | 'no-response';

/** One word for how a reply went. Plain `complete` means that it has no warning and no error. */
export function verdictOf({
  error,
  is_finished,
  finish_reason,
  findings,
}: Pick<NormalizedResponse, 'error' | 'is_finished' | 'finish_reason' | 'findings'>): Verdict {
  if (error?.source === 'provider') return 'provider-error';
  if (error) return findings.some(({ code }) => code === 'not-read') ? 'not-read' : 'no-response';
  if (!is_finished) return 'cut';
  if (finish_reason === 'length') return 'limit';
  if (finish_reason === 'content_filter') return 'filtered';
  return findings.some(({ severity }) => severity !== 'info') ? 'problems' : 'complete';
}

export const VERDICT_LABELS: Record<Verdict, () => string> = asTexts(
  defineMessages('verdict', {
    complete: 'Complete',
    problems: 'Complete with problems',
    cut: 'Truncated',
    limit: 'Limit reached',
    filtered: 'Filtered',
    'provider-error': 'Provider error',
    'not-read': 'Not read',
    'no-response': 'No response',
  }),
);

/** The text that best stands for a response in a list. */
export function gistOf({ error, content, tool_calls, reasoning, findings }: NormalizedResponse): string {
  const calls = tool_calls.map((call) => `${call.function.name}()`).join(', ');
  return error?.message || content.trimStart() || calls || reasoning || findings[0]?.message || '';
}
