export type { Finding, Fix, Position, Range, Severity, TextEdit } from './base/finding';
export type { Dialect, Family } from './catalog/types';
export * from './ide/library';
export {
  type BuiltRequest,
  buildRequest,
  fixAll,
  type LintOptions,
  lint,
  type MatrixOptions,
  type ModelEntry,
  type ProviderConfig,
  UnsupportedOptionError,
  type WorkspaceConfig,
} from './lint';
export type { Binding } from './protocols/binding';
export type { AdapterId } from './protocols/registry';
export * from './responses';
