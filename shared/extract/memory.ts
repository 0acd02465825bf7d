import { binarySearchLast } from '../base/binary-search';
import type { Span } from '../syntax/tree';

/** Where the clean configs of a JSON document stood when it was last checked, so that an edit costs only those it touches. */
export class Memory {
  private text = '';
  private clean: Span[] = [];

  /** Begins a check of the document's new text. Gives the end, by its start, of each clean config that is as it was. */
  carryOver(text: string): Map<number, number> {
    const { text: old, clean } = this;
    const shorter = Math.min(old.length, text.length);
    const head = binarySearchLast(shorter + 1, (length) => old.slice(0, length) === text.slice(0, length));
    const tail = binarySearchLast(
      shorter - head + 1,
      (length) => old.slice(old.length - length) === text.slice(text.length - length),
    );
    const growth = text.length - old.length;
    const ends = new Map<number, number>();
    for (const { start, end } of clean) {
      if (end <= head) ends.set(start, end);
      else if (start >= old.length - tail) ends.set(start + growth, end + growth);
    }
    this.text = text;
    this.clean = [];
    return ends;
  }

  noteClean({ start, end }: Span): void {
    this.clean.push({ start, end });
  }
}
