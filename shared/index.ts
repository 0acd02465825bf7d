// The library, as users import it.

export { createNormalizer, normalize, normalizeStream } from './analysis/normalize';
export type { NormalizeOptions, Normalizer } from './analysis/options';
export { totalsOf, type UsageTotals } from './analysis/totals';
export type { Finding, Fix, Position, Range, Severity, TextEdit } from './base/finding';
export type { Fields } from './base/json';
export type { Dialect, Family } from './catalog/types';
export type { ModelEntry, WorkspaceConfig } from './config/workspace';
export * from './ide/library';
export {
  checkSchema,
  type SchemaFinding,
  type SchemaReport,
  type VendorVerdict,
} from './ide/schema-check/check-schema';
export { type BuiltRequest, type ProviderConfig, UnsupportedOptionError } from './lint/build-request';
export type { MatrixOptions } from './lint/workspace-options';
export { setLocale } from './locales/locale';
export type { Billing } from './protocols/billing';
export type { Binding } from './protocols/binding';
export type * from './protocols/normalized-response';
export type { AdapterId } from './protocols/registry';
export type * from './protocols/response-protocol';
export { messagesOf } from './responses/messages-of';
export type { EventKind, TextDelta, WireEvent } from './responses/options';
export { type Verdict, verdictOf } from './responses/verdict';
