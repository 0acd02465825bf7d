// The half of the facade for what happens after the call.

export { createNormalizer } from '../analysis/normalize';
export type { NormalizeOptions, Normalizer } from '../analysis/options';
export { jsonErrorOffset, parseWithinLimit } from '../base/json-errors';
export type { Choice, NormalizedResponse, Part, Usage } from '../protocols/normalized-response';
export { isLoss } from '../responses/diagnostics/codes';
export { parseSchema } from '../responses/diagnostics/structured-output';
export type { EventKind, WireEvent } from '../responses/options';
export { gistOf, VERDICT_LABELS, type Verdict, verdictOf } from '../responses/verdict';
