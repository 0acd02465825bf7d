import { setFlagsFromString } from 'node:v8';

/** V8's defaults suit a long batch job. In a server, they slow the first edits of a large file by about a third. */
export function tuneEngineForEdits(): void {
  // A syntax tree lives only until the next edit, but V8 takes it for long-lived and recompiles the parser for that.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // The rules are many small functions, which are all optimized sooner when none is inlined.
  setFlagsFromString('--no-turbo-inlining');
}
