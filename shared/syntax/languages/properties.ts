// Java's properties files, with each dotted key as a path. Every value is a string.
import { PROPERTIES_NOTATION } from '../notation';
import { type KeyPart, StatementTree } from '../statement-tree';
import type { Node, Tree } from '../tree';

/** A value goes on in the next line after a backslash. */
const LINE = /^[ \t\uFEFF]*([\w.-]+)[ \t]*[=:][ \t]*((?:\\\r?\n|.)*)/dgm;

export function parseProperties(text: string): Tree {
  const tree = new StatementTree(text, PROPERTIES_NOTATION);
  for (const { 1: key = '', 2: written = '', indices = [] } of text.matchAll(LINE)) {
    const [keyStart = 0, start = 0] = [indices[1]?.[0], indices[2]?.[0]];
    const value = written.trimEnd();
    const span = { start, end: start + value.length };
    const parts = [...key.matchAll(/[^.]+/g)].map(
      ({ 0: part, index }): KeyPart => ({ key: part, start: keyStart + index, end: keyStart + index + part.length }),
    );
    const node: Node = value.includes('\\')
      ? { kind: 'unknown', ...span }
      : { kind: 'scalar', ...span, value: value || null };
    if (parts.length > 0) tree.set(tree.root, parts, node, { start: keyStart, end: span.end });
  }
  return tree.finish([]);
}
