import { binarySearchLast } from '../base/binary-search';
import { parseJsonTree } from './languages/json';
import { LimitError } from './limit-error';
import type { OffsetEdit, SourceMap, Span, Tree } from './tree';

/** Escapes text for one kind of quotes. Undefined when that is not possible. */
export type Quoting = (text: string) => string | undefined;

export const UNQUOTED: Quoting = (text) => text;

interface Piece {
  /** Where it starts in the excerpt. */
  at: number;
  length: number;
  source: Span;
  quoting: Quoting;
}

/** Text that is lifted out of a file piece by piece, and knows where each piece came from. */
export class Excerpt implements SourceMap {
  text = '';
  takesNewLines = true;
  private readonly pieces: Piece[] = [];

  static of(file: string, span: Span): Excerpt {
    return new Excerpt().add(file.slice(span.start, span.end), span, UNQUOTED);
  }

  add(text: string, source: Span, quoting: Quoting): this {
    if (text) this.pieces.push({ at: this.text.length, length: text.length, source, quoting });
    this.text += text;
    return this;
  }

  /** The part from `start` on, such as the value of `--data=…`. */
  from(start: number): Excerpt {
    const rest = new Excerpt();
    for (const { at, length, source, quoting } of this.pieces) {
      const cut = Math.max(0, start - at);
      if (cut < length)
        rest.add(this.text.slice(at + cut, at + length), { start: source.start + cut, end: source.end }, quoting);
    }
    return rest;
  }

  private pieceAt(offset: number): Piece | undefined {
    const { pieces } = this;
    return pieces[
      Math.max(
        0,
        binarySearchLast(pieces.length, (index) => (pieces[index] as Piece).at <= offset),
      )
    ];
  }

  /** An escape or a variable is one piece, with nothing inside to point at. */
  private sourceOf(offset: number, piece: Piece | undefined): number {
    if (!piece) return 0;
    const inside = offset - piece.at;
    return inside >= piece.length ? piece.source.end : Math.min(piece.source.start + inside, piece.source.end);
  }

  locate({ start, end }: Span): Span {
    const last = this.pieceAt(end - 1);
    return { start: this.sourceOf(start, start === end ? last : this.pieceAt(start)), end: this.sourceOf(end, last) };
  }

  translate(edit: OffsetEdit): OffsetEdit | undefined {
    if (!this.takesNewLines && edit.text.includes('\n')) return undefined;
    const last = this.pieceAt(edit.end - 1);
    const first = edit.start === edit.end ? last : this.pieceAt(edit.start);
    const text = first && first.quoting === last?.quoting ? first.quoting(edit.text) : undefined;
    return text === undefined ? undefined : { ...this.locate(edit), text };
  }

  /** Its JSON, with every position and edit leading back into the file. */
  parse(): Tree {
    try {
      return { ...parseJsonTree(this.text), origin: this };
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      throw new LimitError(error.reason, this.locate({ start: error.offset, end: error.offset + 1 }).start);
    }
  }
}
