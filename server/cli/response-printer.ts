import type { NormalizedResponse } from '../../shared/ide';

/** Turns responses into output as they are read, so that a long log need not be in memory. */
export interface ResponsePrinter {
  add(response: NormalizedResponse): Iterable<string>;
  /** Called after at least one response. */
  end(): Iterable<string>;
}
