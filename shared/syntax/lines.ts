import { binarySearchLast } from '../base/binary-search';
import type { Position, Range, TextEdit } from '../base/finding';
import type { OffsetEdit, Span } from './tree';

/** A text that is passed to the library may still have its byte order mark. */
export const contentStart = (text: string): number => (text.startsWith('\ufeff') ? 1 : 0);

/** Turns offsets into positions and back. It indexes only as far into the text as it is asked about. */
export class Lines {
  private readonly starts = [0];
  private readonly breaks = /\r\n?|\n/g;
  private isComplete = false;

  constructor(readonly text: string) {}

  private indexWhile(isNeeded: () => boolean): void {
    while (!this.isComplete && isNeeded()) {
      if (this.breaks.test(this.text)) this.starts.push(this.breaks.lastIndex);
      else this.isComplete = true;
    }
  }

  positionAt(offset: number): Position {
    const { starts } = this;
    this.indexWhile(() => (starts.at(-1) as number) <= offset);
    const line = binarySearchLast(starts.length, (index) => (starts[index] as number) <= offset);
    return { line, character: offset - (starts[line] as number) };
  }

  /** As in LSP, a character past the end of its line means that end. */
  offsetAt({ line, character }: Position): number {
    const { starts, text } = this;
    this.indexWhile(() => starts.length <= line + 1);
    const next = starts[line + 1];
    const end = next === undefined ? text.length : next - (text.startsWith('\r\n', next - 2) ? 2 : 1);
    return Math.min((starts[line] ?? text.length) + character, end);
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  editOf(edit: OffsetEdit): TextEdit {
    return { range: this.rangeOf(edit), newText: edit.text };
  }
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: OffsetEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Combines edits of `text` with edits of their result, into edits of `text`. Both lists are in order. */
export function followedBy(text: string, earlier: OffsetEdit[], later: OffsetEdit[]): OffsetEdit[] {
  const between = applyEdits(text, earlier);
  let growth = 0;
  const written = earlier.map(({ start, end, text: { length } }) => {
    const span = { start: start + growth, end: start + growth + length, growth: length - (end - start) };
    growth += span.growth;
    return span;
  });
  // Edits that touch in the text between become one.
  const groups: (Span & { growth: number; edits: OffsetEdit[] })[] = [];
  for (const each of [...written, ...later].sort((a, b) => a.start - b.start)) {
    let group = groups.at(-1);
    if (!group || group.end < each.start) {
      group = { start: each.start, end: each.end, growth: 0, edits: [] };
      groups.push(group);
    }
    group.end = Math.max(group.end, each.end);
    if ('growth' in each) group.growth += each.growth;
    else group.edits.push({ ...each, start: each.start - group.start, end: each.end - group.start });
  }
  let shift = 0;
  return groups.map(({ start, end, growth, edits }) => {
    shift += growth;
    return { start: start - shift + growth, end: end - shift, text: applyEdits(between.slice(start, end), edits) };
  });
}
