import type { Finding, Severity } from '../../base/finding';

interface DiagnosisSpec {
  severity: Severity;
  /** Part of the response is not in the input. */
  isLoss?: true;
  /** It is reported at each place where it occurs, not once per response. */
  isPerPlace?: true;
}

export const DIAGNOSES = {
  'no-response': { severity: 'error' },
  'not-read': { severity: 'error', isLoss: true },
  'provider-error': { severity: 'error' },
  'stream-cut': { severity: 'warning', isLoss: true },
  'response-pending': { severity: 'warning' },
  'head-missing': { severity: 'warning', isLoss: true },
  'event-damaged': { severity: 'warning', isLoss: true, isPerPlace: true },
  'events-missing': { severity: 'warning', isLoss: true },
  'block-incomplete': { severity: 'warning' },
  'event-too-large': { severity: 'error', isLoss: true, isPerPlace: true },
  'event-too-deep': { severity: 'error', isLoss: true, isPerPlace: true },
  'limit-reached': { severity: 'warning' },
  'thinking-used-limit': { severity: 'warning' },
  'cache-warmed': { severity: 'info' },
  'thinking-dropped': { severity: 'info' },
  'refusal-cause': { severity: 'error' },
  'thinking-not-off': { severity: 'warning' },
  'arguments-cut': { severity: 'warning', isPerPlace: true },
  'arguments-invalid': { severity: 'warning', isPerPlace: true },
  'arguments-not-object': { severity: 'warning' },
  'tool-call-missing': { severity: 'warning' },
  'tool-call-repeated': { severity: 'warning' },
  'tool-markup-leaked': { severity: 'warning' },
  'content-filtered': { severity: 'warning' },
  'content-refused': { severity: 'warning' },
  'finish-unusual': { severity: 'warning' },
  'turn-paused': { severity: 'info' },
  'approval-required': { severity: 'info' },
  'model-fallback': { severity: 'info' },
  'model-retiring': { severity: 'info' },
  'reply-empty': { severity: 'warning' },
  'usage-inconsistent': { severity: 'warning' },
  'think-tag-unopened': { severity: 'warning' },
  'think-tag-unclosed': { severity: 'warning' },
  'think-tag-in-answer': { severity: 'warning' },
  'tool-index-irregular': { severity: 'warning' },
  'choice-index-irregular': { severity: 'warning' },
  'fragments-cumulative': { severity: 'warning' },
  'fragments-ambiguous': { severity: 'info' },
  'fragments-resent': { severity: 'warning' },
  'item-id-changed': { severity: 'warning' },
  'response-id-changed': { severity: 'info' },
  'events-irregular': { severity: 'warning' },
  'snapshot-differs': { severity: 'warning' },
  'arguments-not-text': { severity: 'warning' },
  'output-after-finish': { severity: 'warning' },
  'stream-restarted': { severity: 'warning', isLoss: true },
  'streams-interleaved': { severity: 'warning' },
  'events-repeated': { severity: 'warning' },
  'logged-twice': { severity: 'info' },
  'quotes-repaired': { severity: 'warning' },
  'lines-joined': { severity: 'warning' },
  'data-collapsed': { severity: 'warning', isLoss: true },
  'events-elided': { severity: 'warning', isLoss: true },
  'data-elided': { severity: 'info' },
  'integer-too-long': { severity: 'info' },
  'answer-not-json': { severity: 'error' },
  'answer-fenced': { severity: 'info' },
  'schema-violation': { severity: 'error' },
  'schema-invalid': { severity: 'error' },
  'tool-id-duplicate': { severity: 'warning' },
  'tool-undeclared': { severity: 'warning' },
  'arguments-off-schema': { severity: 'warning' },
  'tool-choice-ignored': { severity: 'warning' },
  'format-ignored': { severity: 'warning' },
  'output-limit-ignored': { severity: 'warning' },
  'usage-missing': { severity: 'warning' },
  'thinking-missing': { severity: 'warning' },
  'model-differs': { severity: 'info' },
  'cache-prefix-changed': { severity: 'warning' },
  'cache-expired': { severity: 'info' },
  'cache-too-short': { severity: 'info' },
  'replay-altered': { severity: 'warning' },
} as const satisfies Record<string, DiagnosisSpec>;

export type DiagnosisCode = keyof typeof DIAGNOSES;

/** Whether a finding says that part of the response is not in the input. */
export const isLoss = ({ code }: Pick<Finding, 'code'>): boolean =>
  'isLoss' in (DIAGNOSES[code as DiagnosisCode] ?? {});
export const isPerPlace = (code: string): boolean => 'isPerPlace' in (DIAGNOSES[code as DiagnosisCode] ?? {});
