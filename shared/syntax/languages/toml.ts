import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { defineMessages } from '../../base/message';
import { checkNesting } from '../limit-error';
import { TOML_NOTATION } from '../notation';
import { emptyTable, type KeyPart, StatementTree } from '../statement-tree';
import type { Node, ObjectNode, Span, Tree } from '../tree';

const messages = defineMessages('toml', { invalid: 'Invalid TOML.' });

const spanOf = ({ range: [start, end] }: { range: [number, number] }): Span => ({ start, end });

const partsOf = ({ keys }: AST.TOMLKey): KeyPart[] =>
  keys.map((part) => ({ key: part.type === 'TOMLBare' ? part.name : part.value, ...spanOf(part) }));

function nodeOf(tree: StatementTree, content: AST.TOMLContentNode, depth: number): Node {
  const span = spanOf(content);
  checkNesting(depth, span.start);
  if (content.type === 'TOMLArray')
    return { kind: 'array', ...span, items: content.elements.map((item) => nodeOf(tree, item, depth + 1)) };
  if (content.type === 'TOMLValue')
    return content.value instanceof Date
      ? { kind: 'unknown', ...span }
      : { kind: 'scalar', ...span, value: content.value };
  const table = emptyTable(span);
  for (const { key, value } of content.body)
    tree.set(table, partsOf(key), nodeOf(tree, value, depth + key.keys.length));
  return table;
}

/** The table that a header opens. The library has put an index after each list of tables on the way. */
function tableOf(tree: StatementTree, header: AST.TOMLTable): ObjectNode {
  const span = spanOf(header);
  const steps = [...header.resolvedKey];
  checkNesting(steps.length, span.start);
  let table = tree.root;
  for (const part of partsOf(header.key)) {
    steps.shift();
    if (typeof steps[0] === 'number') {
      const index = steps.shift() as number;
      const { items } = tree.open(table, part, { kind: 'array', ...span, items: [] as Node[] });
      items[index] ??= emptyTable(span);
      table = items[index] as ObjectNode;
    } else table = tree.open(table, part, emptyTable({ start: part.start, end: span.end }));
  }
  return table;
}

function convert(text: string, { body: [{ body }], comments }: AST.TOMLProgram): Tree {
  const tree = new StatementTree(text, TOML_NOTATION);
  for (const entry of body) {
    const [table, lines] = entry.type === 'TOMLTable' ? [tableOf(tree, entry), entry.body] : [tree.root, [entry]];
    for (const line of lines) tree.set(table, partsOf(line.key), nodeOf(tree, line.value, 0), spanOf(line));
  }
  return tree.finish(comments.map(spanOf));
}

export function parseToml(text: string): Tree {
  try {
    return convert(text, parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: 'latest' }));
  } catch (error) {
    if (error instanceof RangeError) checkNesting(Infinity, 0);
    if (!(error instanceof ParseError)) throw error;
    const fault = { start: error.index, end: Math.min(error.index + 1, text.length), message: messages.invalid() };
    return { text, roots: [], comments: [], notation: TOML_NOTATION, fault };
  }
}
