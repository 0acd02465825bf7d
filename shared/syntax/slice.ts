import { binarySearchLast } from '../base/binary-search';
import type { Outline, OutlinePart, Reference } from './outline';
import { contains, SpanIndex, touching } from './span-index';
import type { Span } from './tree';

/** A longer object or list keeps only the parts that are asked for. */
const MAX_PARTS = 40;
/** A member up to this size stays beside a kept one, as it may be a setting such as `drop_params`. */
const MAX_CONTEXT_SIZE = 500;
/** How many names may lead from one to the next. */
const MAX_ROUNDS = 8;

/** A text without some of its parts, which is still valid in its language. */
export class Slice {
  readonly text: string;
  /** Where each kept range starts in the slice. */
  private readonly starts: number[] = [];

  constructor(
    whole: string,
    private readonly kept: Span[] = [{ start: 0, end: whole.length }],
  ) {
    this.text = '';
    for (const { start, end } of kept) {
      this.starts.push(this.text.length);
      this.text += whole.slice(start, end);
    }
  }

  /** The place in the slice of a span of the whole text, unless a part of it is cut. */
  inSlice<T extends Span>(span: T): T | undefined {
    const index = binarySearchLast(this.kept.length, (each) => (this.kept[each] as Span).start <= span.start);
    const range = this.kept[index];
    return range && contains(range, span) ? moved(span, (this.starts[index] as number) - range.start) : undefined;
  }

  /** The place in the whole text of a span of the slice, unless it runs over a cut. */
  inWhole<T extends Span>(span: T): T | undefined {
    const index = binarySearchLast(this.starts.length, (each) => (this.starts[each] as number) < span.end);
    const range = this.kept[Math.max(index, 0)] as Span;
    const result = moved(span, range.start - (this.starts[index] ?? 0));
    return contains(range, result) ? result : undefined;
  }
}

const moved = <T extends Span>(span: T, by: number): T => ({ ...span, start: span.start + by, end: span.end + by });

/** Cuts a text down to some values and what they refer to, in time that does not grow with the rest. */
export class Slicer {
  private readonly byUse: SpanIndex<Reference>;

  constructor(
    private readonly text: string,
    private readonly outline: Outline,
    /** Whether a part beside a kept one is an entry of its own, and so no context. */
    private readonly isEntry: (part: Span) => boolean,
  ) {
    this.byUse = new SpanIndex(outline.references.map((reference) => [reference.use, reference]));
  }

  /** Keeps all of `values` but the middle of a long list or object, of which it keeps what touches `places`. */
  slice(values: Span[], places: Span[]): Slice {
    const wanted = new Set([...this.outline.preamble, ...values]);
    const targets = new Set<number>();
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const kept = [{ start: 0, end: this.text.length }];
      this.thin(this.outline.root, [...wanted], places, kept);
      const { size } = wanted;
      for (const range of kept) {
        for (const { use, target } of this.byUse.at(range)) {
          if (contains(range, use) && !targets.has(target.start)) wanted.add(target);
          if (contains(range, use)) targets.add(target.start);
        }
      }
      if (wanted.size === size) return new Slice(this.text, kept);
    }
    return new Slice(this.text);
  }

  /** Cuts from the last range of `kept`. `values` and `places` are those that touch `part`. */
  private thin(part: OutlinePart, values: Span[], places: Span[], kept: Span[]): void {
    const isEdited = places.some((place) => contains(place, part));
    const isInValue = values.some((value) => value.start <= (part.parts[0]?.start ?? 0) && part.end <= value.end);
    if (isEdited || (isInValue && part.end - part.start < MAX_CONTEXT_SIZE)) return;
    const { parts, sequence } = part;
    const chosen = new Map<number, [values: Span[], places: Span[]]>();
    const choose = (index: number): [Span[], Span[]] => {
      const spans = chosen.get(index) ?? [isInValue && parts[index] ? [parts[index]] : [], []];
      if (parts[index]) chosen.set(index, spans);
      return spans;
    };
    for (const [kind, spans] of [values, places].entries()) {
      for (const span of spans) {
        if (isInValue && span.end >= part.end && span.start <= (parts[0]?.start ?? 0)) continue;
        const [first, last] = touching(parts, span);
        for (let index = first; index <= last; index++) choose(index)[kind]?.push(span);
        // An edit may take the comma or the line break between two parts.
        if (isInValue) [first - 1, last + 1].forEach(choose);
      }
    }
    const isShort = parts.length <= MAX_PARTS;
    const hasContext = sequence === 'members' && isShort && chosen.size > 0;
    if (!sequence || (isInValue && isShort) || hasContext) {
      for (const [index, inner] of parts.entries()) {
        if (!sequence || isInValue) choose(index);
        else if (inner.end - inner.start <= MAX_CONTEXT_SIZE && !this.isEntry(inner)) choose(index)[0].push(inner);
      }
    }
    choose(0);
    if (isInValue) choose(parts.length - 1);

    let next = 0;
    for (const index of [...[...chosen.keys()].sort((a, b) => a - b), parts.length]) {
      if (index > next) {
        (kept.at(-1) as Span).end = (parts[next - 1] as OutlinePart).end;
        kept.push({ start: (parts[index - 1] as OutlinePart).end, end: this.text.length });
      }
      const spans = chosen.get(index);
      if (spans) this.thin(parts[index] as OutlinePart, ...spans, kept);
      next = index + 1;
    }
  }
}
