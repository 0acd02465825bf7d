import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import { unescaped } from '../../base/escapes';
import type { Entry, Grammar } from '../code/grammar';
import { childrenOf, groupsOf, numberIn } from '../code/nodes';
import { PYTHON_NOTATION } from '../notation';
import type { Scalar } from '../tree';

const WORDS = new Map<string, Scalar>([
  ['True', true],
  ['False', false],
  ['None', null],
]);
const PATTERNS = ['TupleExpression', 'ArrayExpression', 'ParenthesizedExpression'];
const TARGET_PARTS = [...PATTERNS, ',', '*', 'VariableName', 'MemberExpression', 'TypeDef'];

function scalarOf({ name }: SyntaxNode, source: string): Scalar | undefined {
  if (name === 'Boolean' || name === 'None') return WORDS.get(source);
  if (name === 'Number' || name === 'UnaryExpression') return numberIn(source);
  const [, prefix, , body] = (name === 'String' && /^([ru]?)("""|'''|"|')(.*)\2$/is.exec(source)) || [];
  return body === undefined || /r/i.test(prefix ?? '') ? body : unescaped(body);
}

function entryOf(group: SyntaxNode[]): Entry {
  const [first, second, third] = group as [SyntaxNode, ...SyntaxNode[]];
  const span = { start: first.from, end: (group.at(-1) as SyntaxNode).to };
  if (first.name === '**') return { isSpread: true, value: second, span };
  const isPair = second?.name === 'AssignOp' || second?.name === ':';
  return isPair
    ? { key: first, value: group.length === 3 ? third : undefined, span: { start: second.to, end: span.end } }
    : { span };
}

function unwrap(node: SyntaxNode, source: (node: SyntaxNode) => string): SyntaxNode | undefined {
  if (node.name === 'ParenthesizedExpression') return groupsOf(node)[0]?.[0];
  const callee = node.name === 'CallExpression' ? node.firstChild : null;
  const list = callee?.name === 'VariableName' && source(callee) === 'dict' ? node.getChild('ArgList') : null;
  const isNamed = ({ key, isSpread }: Entry): boolean => key !== undefined || isSpread === true;
  return list && groupsOf(list).map(entryOf).every(isNamed) ? list : undefined;
}

/** Skips the other targets in `a, b = …` or `for a, b in …`. */
function pastNames(node: SyntaxNode, side: 'prevSibling' | 'nextSibling'): SyntaxNode | null {
  let sibling = node[side];
  for (let steps = 0; steps < 16 && sibling && TARGET_PARTS.includes(sibling.name); steps++) sibling = sibling[side];
  return sibling;
}

function bindingAt(name: SyntaxNode): SyntaxNode | true | undefined {
  let target = name;
  while (target.parent && PATTERNS.includes(target.parent.name)) target = target.parent;
  const { parent, prevSibling: before } = target;
  if (!parent) return undefined;
  if (before?.name === 'as') return (target === name && parent.name === 'WithStatement' && before.prevSibling) || true;
  if (parent.name === 'ParamList') return before?.name !== 'AssignOp' || undefined;
  if (['ImportStatement', 'FunctionDefinition', 'ClassDefinition'].includes(parent.name)) return true;
  if (['UpdateStatement', 'NamedExpression'].includes(parent.name)) return !before || undefined;
  if (parent.name === 'AssignStatement') {
    if (pastNames(target, 'nextSibling')?.name !== 'AssignOp') return undefined;
    const value = parent.lastChild;
    const isSingle = target === name && before?.name !== ',' && target.nextSibling?.name !== ',';
    return (isSingle && value?.prevSibling?.name === 'AssignOp' && value) || true;
  }
  // A loop's or a comprehension's variables stand between `for` and `in`.
  return pastNames(target, 'prevSibling')?.name === 'for' || undefined;
}

/** Reads `import a.b as c` and `from a import (B as C, D)`. */
function importsOf(statement: SyntaxNode, source: (node: SyntaxNode) => string): [string, string[]][] {
  const words = childrenOf(statement)
    .map(source)
    .filter((word) => !/^[.()]+$/.test(word));
  const start = words.indexOf('import');
  const from = words.slice(1, Math.max(start, 1));
  return words
    .slice(start + 1)
    .join(' ')
    .split(' , ')
    .map((item) => {
      const [name = '', alias] = item.replace(/ ,$/, '').split(' as ');
      const path = name.split(' ');
      // `import a.b` binds only `a`.
      return alias ? [alias, [...from, ...path]] : [path[0] as string, [...from, path[0] as string]];
    });
}

export const PYTHON: Grammar = {
  notation: PYTHON_NOTATION,
  parser: () => parser,
  comments: ['Comment'],
  functions: ['FunctionDefinition'],
  names: ['VariableName'],
  lists: ['ArrayExpression', 'TupleExpression'],
  objects: ['DictionaryExpression', 'ArgList'],
  unwrap,
  scalarOf,
  entriesOf: (node) => groupsOf(node).map(entryOf),
  bindingAt,
  imports: ['ImportStatement'],
  importsOf,
  optionsOf: (list) => list,
};
