import type { Matrix } from '../../catalog/matrix';
import { applyEdits, type Lines } from '../../syntax/lines';
import type { OffsetEdit } from '../../syntax/tree';
import { codeFrameOf } from '../code-frame';

const WORD_CHARACTER = /[\w./:@-]/;

/** A line around the words in which it differs from another. Like a code frame, it hides what may be a credential. */
function shown(line: string, other: string | undefined, matrix: Matrix): string {
  let [start, end] = [0, line.length];
  if (other !== undefined) {
    while (start < end && line[start] === other[start]) start++;
    while (end > start && line[end - 1] === other[end - 1 + other.length - line.length]) end--;
    while (WORD_CHARACTER.test(line[start - 1] ?? '')) start--;
    while (WORD_CHARACTER.test(line[end] ?? '')) end++;
  }
  return codeFrameOf(line, { start, end }, matrix).join('').trim();
}

/** The changed lines, for a person to read. It has no context lines, because in `.env` those are keys. */
export function diffOf(lines: Lines, edits: readonly OffsetEdit[], matrix: Matrix): string[] {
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
    const changed = (all: string[], other: Set<string>): string[] => all.filter((line) => !other.has(line));
    const [removed, added] = [changed(before, new Set(after)), changed(after, new Set(before))];
    return [
      `@@ ${first + 1} @@`,
      ...removed.map((line, index) => `-${shown(line, added[index], matrix)}`),
      ...added.map((line, index) => `+${shown(line, removed[index], matrix)}`),
    ];
  });
}
