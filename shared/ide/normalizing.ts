// The half of the facade for what happens after the call.

export { costNotes, costText, formatDollars, totalCostText } from '../analysis/cost-text';
export { createNormalizer } from '../analysis/normalize';
export type { NormalizeOptions, Normalizer } from '../analysis/options';
export { addToTotals, noTotals, totalsOf, type UsageTotals } from '../analysis/totals';
export { USAGE_GROUPS, type UsageGroup, type UsageInput, UsageReport } from '../analysis/usage-report';
export { jsonErrorOffset, parseWithinLimit } from '../base/json-errors';
export type {
  CacheUse,
  Choice,
  ConversationStep,
  Cost,
  NormalizedResponse,
  Part,
  PromptChange,
  RequestInfo,
  Usage,
} from '../protocols/normalized-response';
export { isLoss } from '../responses/diagnostics/codes';
export { parseSchema } from '../responses/diagnostics/structured-output';
export type { EventKind, WireEvent } from '../responses/options';
export { gistOf, VERDICT_LABELS, type Verdict, verdictOf } from '../responses/verdict';
