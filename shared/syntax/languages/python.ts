import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import { unescaped } from '../../base/escapes';
import type { Assignment, Entry, Forwarding, Grammar, Source } from '../code/grammar';
import { ANCESTORS, childrenOf, groupsOf, numberIn, templateParts } from '../code/nodes';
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
    : { span, isPositional: first.name !== '*' };
}

/** `get` for `os.environ.get(…)`. */
function calleeOf(node: SyntaxNode, source: Source): string {
  const callee = node.name === 'CallExpression' ? node.firstChild : null;
  const name = callee?.name === 'MemberExpression' ? callee.lastChild : callee;
  return name?.name.endsWith('Name') ? source(name) : '';
}

function unwrap(node: SyntaxNode, source: Source, records: readonly string[]): SyntaxNode | undefined {
  if (node.name === 'ParenthesizedExpression') return groupsOf(node)[0]?.[0];
  const callee = calleeOf(node, source);
  const isRecord = callee === 'dict' ? node.firstChild?.name === 'VariableName' : records.includes(callee);
  const list = isRecord ? node.getChild('ArgList') : null;
  const isNamed = ({ key, isSpread }: Entry): boolean => key !== undefined || isSpread === true;
  return list && groupsOf(list).map(entryOf).every(isNamed) ? list : undefined;
}

/** Skips the other targets in `a, b = …` or `for a, b in …`. */
function pastNames(node: SyntaxNode, side: 'prevSibling' | 'nextSibling'): SyntaxNode | null {
  let sibling = node[side];
  for (let steps = 0; steps < 16 && sibling && TARGET_PARTS.includes(sibling.name); steps++) sibling = sibling[side];
  return sibling;
}

const declared = (value?: SyntaxNode | null, isDefault?: boolean): Assignment => ({
  value: value ?? undefined,
  isDefault,
  declares: true,
});

function assignedBy(statement: SyntaxNode, target: SyntaxNode, isWhole: boolean): Assignment | undefined {
  if (pastNames(target, 'nextSibling')?.name !== 'AssignOp') return undefined;
  const value = statement.lastChild;
  const isSingle = isWhole && target.prevSibling?.name !== ',' && target.nextSibling?.name !== ',';
  // `model: str = "kimi-k3"` in a class is the default of a field.
  const isField = target.nextSibling?.name === 'TypeDef' && statement.parent?.parent?.name === 'ClassDefinition';
  return declared(isSingle && value?.prevSibling?.name === 'AssignOp' ? value : undefined, isField);
}

function assignmentAt(name: SyntaxNode): Assignment | undefined {
  let target = name;
  while (target.parent && PATTERNS.includes(target.parent.name)) target = target.parent;
  const { parent, prevSibling: before, nextSibling: after } = target;
  if (before?.name === 'as')
    return declared(target === name && parent?.name === 'WithStatement' ? before.prevSibling : undefined);
  switch (parent?.name) {
    case 'ParamList': {
      const mark = after?.name === 'TypeDef' ? after.nextSibling : after;
      if (before?.name === 'AssignOp') return undefined;
      return declared(mark?.name === 'AssignOp' ? mark.nextSibling : undefined, true);
    }
    case 'ScopeStatement':
      return { isOuter: true };
    case 'ImportStatement':
      return after?.name === 'import' ? undefined : declared(parent);
    case 'FunctionDefinition':
    case 'ClassDefinition':
      return declared(parent);
    case 'UpdateStatement':
    case 'NamedExpression':
      return before ? undefined : declared();
    case 'AssignStatement':
      return assignedBy(parent, target, target === name);
    default:
      // A loop's or a comprehension's variables stand between `for` and `in`.
      return pastNames(target, 'prevSibling')?.name === 'for' ? declared() : undefined;
  }
}

/** Functions that return a default, with its position among their arguments. It may also be given as `default=`. */
const DEFAULT_POSITIONS = new Map(Object.entries({ getenv: 1, get: 1, pop: 1, getattr: 2, Field: 0, field: -1 }));

function forwardingOf(node: SyntaxNode, source: Source): Forwarding | undefined {
  const { firstChild, lastChild } = node;
  if (node.name === 'BinaryExpression' && node.getChild('or') && firstChild && lastChild)
    return { preferred: firstChild, value: lastChild, isDefault: true };
  const callee = calleeOf(node, source);
  if (!callee || !lastChild) return undefined;
  const object = firstChild?.name === 'MemberExpression' ? firstChild.firstChild : null;
  if (object && ['strip', 'rstrip'].includes(callee)) return { value: object };
  const groups = groupsOf(lastChild);
  const positional = (index = -1): SyntaxNode | undefined =>
    groups[index]?.length === 1 ? groups[index][0] : undefined;
  const first = positional(0);
  if (!object && first && ['float', 'int'].includes(callee)) return { value: first, isNumber: true };
  if (!DEFAULT_POSITIONS.has(callee)) return undefined;
  const value =
    positional(DEFAULT_POSITIONS.get(callee)) ??
    groups.map(entryOf).find(({ key }) => key && source(key) === 'default')?.value;
  return value && { value, isDefault: true, lookup: object && first ? { object, key: first } : undefined };
}

function partsOf(node: SyntaxNode, source: Source): (string | SyntaxNode)[] | undefined {
  const quote = node.name === 'FormatString' ? /^\w+("""|'''|"|')/.exec(source(node)) : null;
  return templateParts(node, source, quote?.[0].length, quote?.[1]?.length);
}

function filesOf([first = '', ...rest]: readonly string[]): { path: string; names: string[] }[] {
  const isRelative = first.startsWith('.');
  const names = isRelative ? rest : [first, ...rest];
  // The script that is run decides where an absolute import starts, and that is in this folder or one above it.
  const folders = isRelative ? ['../'.repeat(first.length - 1)] : ANCESTORS;
  return folders.flatMap((folder) =>
    names.flatMap((_, index) => {
      const length = names.length - 1 - index;
      const module = names.slice(0, length);
      const paths = [[...module, '__init__'], module].filter(() => isRelative || length > 0);
      return paths.flatMap((path) =>
        path.length > 0 ? { path: `${folder}${path.join('/')}.py`, names: names.slice(length) } : [],
      );
    }),
  );
}

/** Reads `import a.b as c` and `from a import (B as C, D)`. */
function importsOf(statement: SyntaxNode, source: Source): [string, string[]][] {
  const words = childrenOf(statement)
    .map(source)
    .filter((word) => !/^[.()]+$/.test(word));
  const start = words.indexOf('import');
  // The dots of a relative import come first, as a name of their own.
  const from = [...(/(?<=^from\s*)\.+/.exec(source(statement)) ?? []), ...words.slice(1, Math.max(start, 1))];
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
  functions: ['FunctionDefinition', 'LambdaExpression'],
  classes: ['ClassDefinition'],
  blocks: [],
  names: ['VariableName'],
  variablesAt: (_, text, isInClass) => (isInClass ? [text, `this.${text}`] : [text]),
  lists: ['ArrayExpression', 'TupleExpression'],
  objects: ['DictionaryExpression', 'ArgList'],
  unwrap,
  scalarOf,
  entriesOf: (node) => groupsOf(node).map(entryOf),
  assignmentAt,
  forwardingOf,
  partsOf,
  filesOf,
  imports: ['ImportStatement'],
  importsOf,
  optionsOf: (list) => list,
};
