/** As in LSP: a zero-based line, and a character counted in UTF-16 units. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

export type Severity = 'error' | 'warning' | 'info';

export interface Fix {
  title: string;
  edits: TextEdit[];
  /** Set when the fix changes neither what was asked for nor what the vendor does, so that "fix all" may apply it. */
  safe?: boolean;
}

export interface Finding {
  /** Stable, and the name of its section in the docs. */
  code: string;
  severity: Severity;
  message: string;
  range: Range;
  /** A JSON Pointer from the document's root; for an absent key, its parent's. */
  pointer?: string;
  /** On a response: the lint rule that foresees this. */
  rule?: string;
  /** On a response: another place in the input that takes part in this. */
  related?: { message: string; range: Range }[];
  /** Best first. */
  fixes?: Fix[];
}

export const isBefore = (a: Position, b: Position): boolean => (a.line - b.line || a.character - b.character) < 0;

export function spanning(a: Range, b: Range): Range {
  if (a === b) return a;
  return { start: isBefore(b.start, a.start) ? b.start : a.start, end: isBefore(b.end, a.end) ? a.end : b.end };
}
