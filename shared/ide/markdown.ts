/** Text that stays text, whatever it holds. */
export const literal = (text: string): string => text.replace(/[\\`*_[\]<>|&~]/g, '\\$&').replace(/\s+/g, ' ');

/** Like `literal`, but the `code` in a message stays code. */
export const withCodeSpans = (text: string): string =>
  text
    .split(/(`[^`\r\n]+`)/)
    .map((part, index) => (index % 2 === 1 ? part : literal(part)))
    .join('');

export function fenced(code: string, language: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}
