const SIZE = 256;
const MAX_LENGTH = 40;

/**
 * Gives the same string object for a short text that repeats, as the keys of a document do. That saves memory, and a
 * map that gets the same object again need not hash it again.
 */
export class StringTable {
  private readonly slots: string[] = new Array(SIZE).fill('');

  constructor(private readonly text: string) {}

  /** `text.slice(start, end)`. `hash` is any number that follows from those characters. */
  slice(start: number, end: number, hash: number): string {
    if (end - start > MAX_LENGTH) return this.text.slice(start, end);
    const slot = hash & (SIZE - 1);
    const known = this.slots[slot] as string;
    if (known.length === end - start && this.text.startsWith(known, start)) return known;
    this.slots[slot] = this.text.slice(start, end);
    return this.slots[slot];
  }
}
