import { binarySearchLast } from '../base/binary-search';
import type { Span } from './tree';

export const contains = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** The indexes of the first and the last span that touch `target`, in a list that is in order and has no overlaps. */
export function touching(spans: readonly Span[], { start, end }: Span): [first: number, last: number] {
  return [
    binarySearchLast(spans.length, (index) => (spans[index] as Span).end < start) + 1,
    binarySearchLast(spans.length, (index) => (spans[index] as Span).start <= end),
  ];
}

interface Entry<T> extends Span {
  values: T[];
  inner: Entry<T>[];
}

/** Finds values by place. Their spans may nest or be the same, as those of a tree do. */
export class SpanIndex<T> {
  private readonly outermost: Entry<T>[] = [];

  constructor(entries: [Span, T][]) {
    const open: Entry<T>[] = [];
    for (const [{ start, end }, value] of entries.toSorted(([a], [b]) => a.start - b.start || b.end - a.end)) {
      while (open.length > 0 && (open.at(-1) as Span).end < end) open.pop();
      const outer = open.at(-1);
      if (outer?.start === start && outer.end === end) outer.values.push(value);
      else {
        const entry = { start, end, values: [value], inner: [] };
        (outer?.inner ?? this.outermost).push(entry);
        open.push(entry);
      }
    }
  }

  /** The values whose spans touch `span`, outermost first. */
  *at(span: Span, entries = this.outermost): Generator<T> {
    const [first, last] = touching(entries, span);
    for (let index = first; index <= last; index++) {
      const { values, inner } = entries[index] as Entry<T>;
      yield* values;
      if (inner.length > 0) yield* this.at(span, inner);
    }
  }
}
