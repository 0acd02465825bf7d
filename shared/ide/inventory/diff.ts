import { withoutCredentials } from '../../base/credentials';
import { applyEdits, type Lines } from '../../syntax/lines';
import type { OffsetEdit } from '../../syntax/tree';

/** A longer line is cut, as it may hold a whole minified document. */
const MAX_LINE = 400;

const linesOf = (text: string, sign: string): string[] =>
  text.split(/\r?\n/).map((line) => {
    const safe = withoutCredentials(line);
    return sign + (safe.length > MAX_LINE ? `${safe.slice(0, MAX_LINE)}…` : safe);
  });

/** The changed lines, for a person to read. It has no context lines, because in `.env` those are keys. */
export function diffOf(lines: Lines, edits: readonly OffsetEdit[]): string[] {
  const hunks: { first: number; last: number; edits: OffsetEdit[] }[] = [];
  for (const edit of edits) {
    const { start, end } = lines.rangeOf(edit);
    const hunk = hunks.at(-1);
    if (hunk && start.line <= hunk.last + 1) {
      hunk.last = end.line;
      hunk.edits.push(edit);
    } else hunks.push({ first: start.line, last: end.line, edits: [edit] });
  }
  return hunks.flatMap(({ first, last, edits: own }) => {
    const start = lines.offsetAt({ line: first, character: 0 });
    const old = lines.text.slice(start, lines.offsetAt({ line: last, character: Infinity }));
    const shifted = own.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
    const [before, after] = [old, applyEdits(old, shifted)].map((text) => text.split(/\r?\n/)) as [string[], string[]];
    // Removing a whole line touches the next one, which has not changed.
    const changed = (all: string[], other: string[]): string[] => all.filter((line) => !other.includes(line));
    return [
      `@@ ${first + 1} @@`,
      ...changed(before, after).flatMap((line) => linesOf(line, '-')),
      ...changed(after, before).flatMap((line) => linesOf(line, '+')),
    ];
  });
}
