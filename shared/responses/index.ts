export type { Fields } from '../base/json';
export type * from '../protocols/normalized-response';
export type * from '../protocols/response-protocol';
export { createNormalizer, normalize, normalizeStream } from './normalize';
export type * from './options';
export { type Verdict, verdictOf } from './verdict';
