// Steps through text without building matches or slices. They run for each token of a log.

const SPACE = /[\s\u200b]*/y;

/** Whether `\w` matches the character. */
export const isWordCode = (code: number): boolean =>
  (code >= 0x61 && code <= 0x7a) || (code >= 0x30 && code <= 0x39) || (code >= 0x41 && code <= 0x5a) || code === 0x5f;

/** Where the match of a sticky pattern at `at` ends, or -1. */
export function endOfMatch(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

export function afterSpace(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code !== 0x20) return code > 0x20 && code < 0x7f ? at : endOfMatch(SPACE, text, at);
  }
  return Math.max(from, text.length);
}

export function afterWord(text: string, from: number): number {
  let at = from;
  while (at < text.length && isWordCode(text.charCodeAt(at))) at++;
  return at;
}
