import { binarySearchLast } from '../base/binary-search';
import { contentStart } from './lines';
import type { NodePath } from './node-path';
import type { Style } from './notation';
import type { Span, Tree } from './tree';

const isBlank = (character?: string): boolean => character === ' ' || character === '\t';
const isBreak = (character?: string): boolean => character === '\n' || character === '\r';

export function skipBlanks(text: string, offset: number): number {
  let end = offset;
  while (isBlank(text[end])) end++;
  return end;
}

export function skipBlanksBack(text: string, offset: number): number {
  let start = offset;
  while (isBlank(text[start - 1])) start--;
  return start;
}

export function startsLine(text: string, offset: number): boolean {
  const start = skipBlanksBack(text, offset);
  return start === 0 || isBreak(text[start - 1]);
}

/** The offset after the line break that follows `offset`, if only blanks stand between. */
export function pastLineEnd(text: string, offset: number): number | undefined {
  const end = skipBlanks(text, offset);
  if (end < text.length && !isBreak(text[end])) return undefined;
  return Math.min(end + (text.startsWith('\r\n', end) ? 2 : 1), text.length);
}

/** A line break in the text's own style, and the indentation that leads to the column of `offset`. */
export function newLineAt(text: string, offset: number): string {
  const lineStart = Math.max(contentStart(text), offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1);
  const lineBreak = text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
  return lineBreak + text.slice(lineStart, offset).replace(/\S/g, ' ');
}

export function commentsIn({ comments }: Tree, { start, end }: Span): Span[] {
  const indexBefore = (offset: number): number =>
    binarySearchLast(comments.length, (index) => (comments[index] as Span).start < offset);
  return comments.slice(indexBefore(start) + 1, indexBefore(end) + 1);
}

export const commentAt = (tree: Tree, start: number): Span | undefined =>
  commentsIn(tree, { start, end: start + 1 })[0];

/** The comma that follows `offset`, past any white space and comments. */
export function commaAfter(tree: Tree, offset: number): number | undefined {
  for (let at = offset; at < tree.text.length;) {
    if (tree.text[at] === ',') return at;
    const next = /\s/.test(tree.text.charAt(at)) ? at + 1 : commentAt(tree, at)?.end;
    if (next === undefined) return undefined;
    at = next;
  }
  return undefined;
}

export const quoteAt = (text: string, offset: number): string => /["']/.exec(text.charAt(offset))?.[0] ?? '';

/** The quote marks of the nearest key and string, so that an edit reads like its neighbours. */
export function styleAt(target: NodePath): Style {
  const { text, notation } = target.tree;
  let keyQuote: string | undefined;
  let sample: Span | undefined = target.text === undefined ? undefined : target.node;
  for (
    let around: NodePath | undefined = target;
    around && !(sample && keyQuote !== undefined);
    around = around.parent
  ) {
    const members = around.node.kind === 'object' ? around.node.members : [];
    keyQuote ??= members[0] && quoteAt(text, members[0].start);
    sample ??= members
      .map(({ value }) => (value.kind === 'alias' ? value.target : value))
      .find((node) => node.kind === 'scalar' && typeof node.value === 'string');
  }
  return { notation, keyQuote: keyQuote ?? '', valueQuote: sample ? quoteAt(text, sample.start) : '' };
}
