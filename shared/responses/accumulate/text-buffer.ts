const BLOCK_SIZE = 512;

/**
 * Joins many short strings. Adding each with `+` would keep a node per string and, through the strings that are
 * slices, the whole input.
 */
export class TextBuffer {
  private joined = '';
  private pieces: string[] = [];

  add(text: string): void {
    if (this.pieces.push(text) === BLOCK_SIZE) this.join();
  }

  toString(): string {
    if (this.pieces.length > 0) this.join();
    return this.joined;
  }

  private join(): void {
    this.joined += this.pieces.join('');
    this.pieces = [];
  }
}
