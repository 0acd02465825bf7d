const LONGEST_AVERAGE_LINE = 1000;
const SMALLEST_BUNDLE = 50_000;

/** Whether source code is a bundler's output, which takes seconds to parse and is not the user's to change. */
export function isBundle(code: string): boolean {
  const fewestLines = Math.ceil(code.length / LONGEST_AVERAGE_LINE);
  return code.length >= SMALLEST_BUNDLE && code.split('\n', fewestLines).length < fewestLines;
}
