import type { Range } from '../base/finding';
import type { CallDetails } from '../capture/containers/container';
import type { CapturedValue } from '../capture/types';
import type { ParsedResponse } from '../responses/result';

/** One call to a model: a request, its response, or both. */
export interface Exchange<Digest> {
  request?: ExchangeRequest<Digest> | undefined;
  response?: ParsedResponse | undefined;
  timing?: Timing | undefined;
  /** The evidence that the two belong together. It is `null` when one is missing, or when the pairing is in doubt. */
  pairedBy: 'entry' | 'id' | 'order' | null;
  /** Where the call went. It is known without a pairing too, if every possible request went there. Never shown. */
  url?: string | undefined;
  /** What a container says about the call. Unset for a call in a log. */
  call?: CallDetails | undefined;
}

export interface ExchangeRequest<Digest> {
  /** Where the body is in the input. Unset when only the URL was logged. */
  range?: Range | undefined;
  /** What is kept instead of the body. It is always made for a paired request that has a body. */
  digest?: Digest | undefined;
}

/** Reduces a request to what the analyses need. Each request repeats its history, so bodies are too large to keep. */
export type Digester<Digest> = (body: CapturedValue, url: string | undefined, hasFailed: boolean) => Digest;

/** Times from the log, in milliseconds. Only differences have a meaning. */
export interface Timing {
  request?: number | undefined;
  firstEvent?: number | undefined;
  lastEvent?: number | undefined;
}
