import type { Lines } from '../../syntax/lines';

const DIRECTIVE = /(?:#|\/\/|\/\*|<!--)[ \t]*llm-dialect-disable-(line|next-line)[ \t]+([\w, -]+)/g;

/** Tells whether a comment such as `# llm-dialect-disable-line unknown-model` suppresses a rule on a line. */
export function suppressionsIn(lines: Lines): (code: string, line: number) => boolean {
  const suppressed = new Set<string>();
  if (lines.text.includes('llm-dialect-disable')) {
    for (const { 1: scope, 2: codes = '', index } of lines.text.matchAll(DIRECTIVE)) {
      const line = lines.positionAt(index).line + (scope === 'line' ? 0 : 1);
      for (const code of codes.split(/[, ]+/)) suppressed.add(`${line} ${code}`);
    }
  }
  return (code, line) => suppressed.has(`${line} ${code}`);
}
