import type { MatrixOptions } from '../lint/workspace-options';
import type { NormalizedResponse } from '../protocols/normalized-response';
import type { ReadOptions } from '../responses/options';

/** `workspace` and `dialects` apply to the requests in the input. */
export interface NormalizeOptions extends ReadOptions, MatrixOptions {
  /** Names the provider in the results, instead of the request's URL. */
  dialect?: string;
  /**
   * Keeps each request's body in `request.body`. Requests repeat their history, so this can take much memory. A function
   * gets each body as it is, with any credential in it, and returns what to keep instead.
   */
  requests?: boolean | ((body: string) => string);
}

export interface Normalizer {
  push(chunk: string | Uint8Array): void;
  /** The results as if the input ended here. Reading may continue. */
  snapshot(): NormalizedResponse[];
  /** Removes the first results of a long input, which no later input can change. `snapshot` and `end` give the rest. */
  take(): NormalizedResponse[];
  end(): NormalizedResponse[];
}
