// What stands around a value. Every pattern is bounded, so that a long line costs no more than a short one.

import type { Span } from '../../syntax/tree';
import type { Brackets, SourceText, StringLiteral } from './source-text';

/** Where a whole value stands. A word in a sentence has no place. */
export interface ValuePlace {
  /** The value, with its quotes. */
  span: Span;
  /** The variable, key, option or tag that it is given to. */
  name?: string;
  brackets?: Brackets;
  /** It stands inside a longer string or a `${…}`, so that only its name tells what it is. */
  isEmbedded?: boolean;
}

/** An id that is a whole value. */
export interface PlacedId {
  id: string;
  place: ValuePlace;
  /** No other word looks like it, unlike `o1` or an id that the catalogue does not list. */
  isDistinct: boolean;
  /** It has a provider's prefix, as in `openai:gpt-4o`. */
  hasPrefix: boolean;
}

const behind = (...patterns: string[]): RegExp => new RegExp(`(?<=${patterns.join('|')})`, 'y');

const NAME = '([\\w$.-]{1,80})';
const GAP = '\\s{0,80}';
/** `: str` in Python and TypeScript, ` string` in Go, and ` { get; set; }` in C#. */
const TYPE = "(?:\\??: ?[\\w.|[\\]<>?&' ]{1,60}| +string| \\{[\\w; ]{1,30}\\})";
const OPTION = '(?<![\\w-])(--[\\w-]{1,40}|-m)(?:[ =]|["\'],\\s{0,80})';

const ASSIGNED = behind(
  OPTION,
  `${NAME}${TYPE} {0,80}=${GAP}`,
  `["':]${NAME}["']? {0,80}=>${GAP}`,
  `${NAME}["'\\]]{0,2} {0,80}(?:[:?]?=|:|<-)${GAP}`,
  `<${NAME}>${GAP}`,
  `\\b(?:ENV|ARG|define|set -g?x) +${NAME} +`,
);
/** `${MODEL:-gpt-4o}` in a shell, and `${MODEL:gpt-4o}` in Spring. */
const DEFAULTED = behind(`\\$\\{${NAME}(?::[-=]?|-)["']?`);
const IN_SHELL_LINE = behind(OPTION, `["']${NAME}=`);
const IN_JSON_TEXT = behind(`(?<!\\\\)\\\\?"${NAME}\\\\?" ?: ?\\\\?"`);
/** A string that is JSON, or one of the pieces from which a program joins it. n8n starts an expression with `=`. */
const JSON_TEXT = /(?:=?(?:\s|\\[nt]){0,80}(?:\{|\\?"\w{1,40}\\?" ?:))/y;
const END_OF_BARE_VALUE = /[ \t]{0,80}(?:$|[\r\n,;)}\]\\|&>]|<\/|-)/y;

const nameIn = (match: RegExpExecArray | null): string | undefined => match?.find(Boolean);

/** The name to which the value or the brackets at an offset are given. */
export const nameBefore = (source: SourceText, offset: number): string | undefined =>
  nameIn(source.match(ASSIGNED, offset));

function embeddedName(source: SourceText, word: Span, { content }: StringLiteral): string | undefined {
  if (source.match(JSON_TEXT, content.start)) return nameIn(source.match(IN_JSON_TEXT, word.start));
  // In a program, `--model gpt-4o` inside a string is help text.
  const { isSettings, hasBareValues } = source.kind;
  return isSettings || hasBareValues ? nameIn(source.match(IN_SHELL_LINE, word.start)) : undefined;
}

/** Nothing for a word in a comment or a sentence. */
export function placeOf(source: SourceText, word: Span): ValuePlace | undefined {
  if (source.isInComment(word.start)) return undefined;
  const quoted = source.stringAt(word.start);
  const isWhole = quoted?.content.start === word.start && quoted.content.end === word.end;
  const span = isWhole ? quoted : word;
  const brackets = source.bracketsAt(span.start);
  const variable = nameIn(source.match(DEFAULTED, word.start));
  if (variable) return { span, name: variable, isEmbedded: true };
  if (isWhole) return { span, name: nameBefore(source, span.start), brackets };
  if (quoted) {
    const name = embeddedName(source, word, quoted);
    return name === undefined ? undefined : { span, name, isEmbedded: true };
  }
  const name = source.kind.hasBareValues ? nameBefore(source, word.start) : undefined;
  const isValue = name?.startsWith('-') || (name !== undefined && source.match(END_OF_BARE_VALUE, word.end));
  return isValue ? { span, name, brackets } : undefined;
}

const CALLEE = behind('([\\w$.]{1,120})(?:<[\\w<>, |]{1,40}>)?!? ?');

/** The function that the brackets call or define. */
export function calleeOf(source: SourceText, brackets: Brackets | undefined): string | undefined {
  return brackets?.opener === '(' ? nameIn(source.match(CALLEE, brackets.start)) : undefined;
}

const MAX_LINE = 400;
const MAX_LINES_UP = 60;

export function lineAround({ code }: SourceText, { start, end }: Span): Span {
  const before = code.slice(Math.max(0, start - MAX_LINE), start);
  const rest = code.slice(end, end + MAX_LINE).search(/\n|$/);
  return { start: start - before.length + before.lastIndexOf('\n') + 1, end: end + rest };
}

export const NEIGHBORHOOD = 300;

/** The text near a value, within its own brackets or string. */
export function neighborhoodOf(source: SourceText, { span, brackets, isEmbedded }: ValuePlace): string {
  const outer = (isEmbedded ? source.stringAt(span.start) : brackets) ?? lineAround(source, span);
  return source.code.slice(
    Math.max(outer.start, span.start - NEIGHBORHOOD),
    Math.min(outer.end, span.end + NEIGHBORHOOD),
  );
}

/** The column of a line's first key. The dash of a YAML list item does not count. */
export const indentOf = (line: string): number => line.search(/[^\s-]|$/);

/** The block that a value stands in, and the name of that block. */
export interface Owner {
  start: number;
  name: string;
}

/** In a file without brackets: the last line that is indented less, or the last `[section]`. */
function ownerByLines(source: SourceText, span: Span): Owner {
  let line = lineAround(source, span);
  const indent = indentOf(source.code.slice(line.start, line.end));
  for (let count = 0; count < MAX_LINES_UP && line.start > 0; count++) {
    line = lineAround(source, { start: line.start - 1, end: line.start - 1 });
    const text = source.code.slice(line.start, line.end);
    const isOuter = text.trim() !== '' && indentOf(text) < indent;
    if (isOuter || text.startsWith('[')) return { start: line.start, name: /[\w.-]{2,}/.exec(text)?.[0] ?? '' };
  }
  return { start: 0, name: '' };
}

export function ownerOf(source: SourceText, { span, brackets }: ValuePlace): Owner {
  if (!brackets) return ownerByLines(source, span);
  const name = calleeOf(source, brackets) ?? nameBefore(source, brackets.start) ?? calleeOf(source, brackets.outer);
  return { start: brackets.start, name: name ?? '' };
}
