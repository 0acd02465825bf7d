import { binarySearchLast } from '../../base/binary-search';
import { MAX_NESTING } from '../../base/limits';
import type { Span } from '../../syntax/tree';
import type { FileKind } from './file-kinds';

/** A string, from its opening quote to its closing one. */
export interface StringLiteral extends Span {
  content: Span;
}

/** A pair of brackets. */
export interface Brackets extends Span {
  opener: string;
  outer?: Brackets;
}

// A quote that is never closed ends with its line, so that an apostrophe does little harm.
const STRING = [
  '"""[^]*?"""',
  "'''[^]*?'''",
  '"[^"\\\\\\n]*(?:\\\\[^][^"\\\\\\n]*)*"?',
  // Not the apostrophe in `it's` or Rust's `&'static`, but Python's `f'…'`.
  "(?:(?<![\\w&<])|(?<=\\b[fbru]))'[^'\\\\\\n]*(?:\\\\[^][^'\\\\\\n]*)*'?",
  '`[^`]*`',
].join('|');
const CLOSERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };
/** How many unclosed brackets a closing one may skip. */
const MAX_UNCLOSED = 3;

const lexers = new Map<FileKind, RegExp>();

function lexerFor(kind: FileKind): RegExp {
  const lexer = lexers.get(kind) ?? new RegExp(`(${kind.comment})|(${STRING})|[()[\\]{}]`, 'g');
  lexers.set(kind, lexer);
  return lexer;
}

function lastFrom<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  return spans[binarySearchLast(spans.length, (index) => (spans[index] as T).start <= offset)];
}

/** The comments, strings and brackets of a text in any language. */
export class SourceText {
  /** The text with spaces in the place of its comments. */
  readonly code: string;
  private readonly strings: StringLiteral[] = [];
  private readonly brackets: Brackets[] = [];
  private open?: Brackets;

  constructor(
    text: string,
    readonly kind: FileKind,
  ) {
    const lexer = lexerFor(kind);
    let [code, copied] = ['', 0];
    for (let token = lexer.exec(text); token; token = lexer.exec(text)) {
      const { 1: comment, 2: quoted, index } = token;
      if (comment !== undefined) {
        code += text.slice(copied, index) + comment.replace(/[^\n]+/g, ({ length }) => ' '.repeat(length));
        copied = lexer.lastIndex;
      } else if (quoted !== undefined) this.addString(quoted, index);
      else this.addBracket(token[0], index);
    }
    this.code = code + text.slice(copied);
  }

  private addString(token: string, start: number): void {
    const quotes = token.length >= 6 && token[1] === token[0] && token[2] === token[0] ? 3 : 1;
    const end = start + token.length;
    this.strings.push({ start, end, content: { start: start + quotes, end: end - quotes } });
  }

  private addBracket(char: string, start: number): void {
    const opener = CLOSERS[char];
    if (!opener) {
      // It holds nothing until it is closed.
      this.open = { start, end: start, opener: char, outer: this.open };
      this.brackets.push(this.open);
      return;
    }
    let pair = this.open;
    for (let skipped = 0; pair && pair.opener !== opener; skipped++)
      pair = skipped < MAX_UNCLOSED ? pair.outer : undefined;
    if (!pair) return;
    pair.end = start + 1;
    this.open = pair.outer;
  }

  textOf({ start, end }: Span): string {
    return this.code.slice(start, end);
  }

  isInComment(offset: number): boolean {
    return this.code[offset] === ' ';
  }

  stringAt(offset: number): StringLiteral | undefined {
    const last = lastFrom(this.strings, offset);
    return last && offset < last.end ? last : undefined;
  }

  /** The innermost pair around an offset. */
  bracketsAt(offset: number): Brackets | undefined {
    let pair = lastFrom(this.brackets, offset - 1);
    for (let depth = 0; pair && pair.end <= offset; depth++) pair = depth < MAX_NESTING ? pair.outer : undefined;
    return pair;
  }

  /** Matches a sticky pattern at an offset. With a lookbehind, it reads backwards from there. */
  match(pattern: RegExp, offset: number): RegExpExecArray | null {
    pattern.lastIndex = offset;
    return pattern.exec(this.code);
  }
}
