// Typing in a long batch file or list of configs should not cost a check of the whole file for each key.

import { binarySearchLast } from '../base/binary-search';
import type { FileFinding } from '../lint/engine/file-finding';
import type { LintedPart } from '../lint/engine/lint-file';
import type { Lines } from '../syntax/lines';
import type { Span } from '../syntax/tree';

/** A finding without its fixes, which can therefore be moved. */
export type Mark = Pick<FileFinding, 'code' | 'severity' | 'message' | 'span' | 'range'>;

/** A smaller file is checked whole in no time. */
const SMALLEST_FILE = 16_000;

/** How many characters two texts share, where `isSame` compares that many. Strings compare faster than a loop does. */
const sharedLength = (most: number, isSame: (length: number) => boolean): number => binarySearchLast(most + 1, isSame);

/** The part of `before` that was replaced. */
function replacedSpan(before: string, after: string): Span {
  const most = Math.min(before.length, after.length);
  const start = sharedLength(most, (length) => before.slice(0, length) === after.slice(0, length));
  const tail = sharedLength(
    most - start,
    (length) => before.slice(before.length - length) === after.slice(after.length - length),
  );
  return { start, end: before.length - tail };
}

const moved = ({ start, end }: Span, by: number): Span => ({ start: start + by, end: end + by });

/** The marks of one version of a file, and its entries: the objects whose findings depend on nothing outside them. */
export class Marks {
  constructor(
    private readonly text: string,
    readonly all: Mark[],
    private readonly entries: Span[],
  ) {}

  /** The marks after an edit within one entry. Nothing if the whole file must be checked. */
  afterEdit(lines: Lines, check: (entry: string) => LintedPart[]): Marks | undefined {
    const { text } = lines;
    // A comment that disables a rule may stand outside the entry.
    if (text.length < SMALLEST_FILE || text.includes('llm-dialect-disable')) return undefined;
    const edit = replacedSpan(this.text, text);
    const index = binarySearchLast(this.entries.length, (each) => (this.entries[each] as Span).start < edit.start);
    const old = this.entries[index];
    if (!old || old.end <= edit.end) return undefined;
    // Under a key, an object may mean something else than it does alone.
    if (
      text
        .slice(Math.max(0, old.start - 200), old.start)
        .trimEnd()
        .endsWith(':')
    )
      return undefined;

    const growth = text.length - this.text.length;
    const entry = { start: old.start, end: old.end + growth };
    const [part, other] = check(text.slice(entry.start, entry.end));
    const [whole] = part?.entries ?? [];
    if (!part || other || whole?.start !== 0 || whole.end !== entry.end - entry.start) return undefined;

    const placed = ({ code, severity, message, span }: Mark, by: number): Mark => {
      const to = moved(span, by);
      return { code, severity, message, span: to, range: lines.rangeOf(to) };
    };
    const marks = [
      ...this.all.filter(({ span }) => span.start < old.start),
      ...part.findings.map((finding) => placed(finding, entry.start)),
      ...this.all.filter(({ span }) => span.start >= old.end).map((mark) => placed(mark, growth)),
    ];
    const entries = this.entries.map((each, at) => (at < index ? each : at > index ? moved(each, growth) : entry));
    return new Marks(text, marks, entries);
  }
}
