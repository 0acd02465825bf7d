import { styleText } from 'node:util';
import stringWidth from 'string-width';

type Style = Parameters<typeof styleText>[0];

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to escape.
const CONTROL = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)/g;

/** Escapes the characters that could act on a terminal. Line breaks and tabs stay. */
export function escapeControlChars(text: string): string {
  return text.replace(CONTROL, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export const warn = (message: string): void => console.error(escapeControlChars(`llm-dialect: ${message}`));

export function styled(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export const SEVERITY_STYLES = { error: 'red', warning: 'yellow', info: 'blue' } as const;

const NARROW = /^[ -~…]*$/;

/** The columns that text takes. Most text is narrow, and does not load the tables of Unicode. */
export const widthOf = (text: string): number => (NARROW.test(text) ? text.length : stringWidth(text));

/** The spaces that fill a column. `padEnd` would count a Chinese character as one column, and it takes two. */
export const paddingFor = (cell: string, width = 0): string => ' '.repeat(Math.max(0, width - widthOf(cell)));

/** Left-aligned columns, line by line. `rows` is called twice, so that a long table need not be in memory. */
export function* tableLines(rows: () => Iterable<string[]>): Generator<string> {
  const widths: number[] = [];
  for (const row of rows()) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  const lineOf = (row: string[]): string =>
    row.map((cell, column) => cell + paddingFor(cell, widths[column])).join('  ');
  for (const row of rows()) yield lineOf(row).trimEnd();
}

export const table = (rows: string[][]): string => [...tableLines(() => rows)].join('\n');
