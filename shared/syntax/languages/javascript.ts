import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/javascript';
import { unescaped } from '../../base/escapes';
import type { Assignment, Entry, Forwarding, Grammar, Source } from '../code/grammar';
import { ANCESTORS, childrenOf, groupsOf, numberIn, templateParts } from '../code/nodes';
import { JAVASCRIPT_NOTATION } from '../notation';
import type { Scalar } from '../tree';

const MAX_SPECIFIER_LENGTH = 200;

function scalarOf(node: SyntaxNode, source: string): Scalar | undefined {
  const { name } = node;
  if (name === 'BooleanLiteral') return source === 'true';
  if (name === 'null' || (name === 'VariableName' && source === 'undefined')) return null;
  if (name === 'Number' || name === 'UnaryExpression') return numberIn(source);
  const isText = name === 'String' || (name === 'TemplateString' && !node.getChild('Interpolation'));
  return isText && source.length > 1 && source[0] === source.at(-1) ? unescaped(source.slice(1, -1)) : undefined;
}

function entryOf([property]: SyntaxNode[]): Entry {
  const { from: start, to: end } = property as SyntaxNode;
  const [first, second, third] = childrenOf(property as SyntaxNode);
  if (first?.name === 'Spread') return { isSpread: true, value: second, span: { start, end } };
  if (first?.name === 'PropertyDefinition' && !second) return { key: first, value: first, span: { start, end } };
  return second?.name === ':'
    ? { key: first, value: third, span: { start: second.to, end } }
    : { span: { start, end } };
}

function unwrap(node: SyntaxNode): SyntaxNode | undefined {
  if (node.name === 'ParenthesizedExpression') return groupsOf(node)[0]?.[0];
  if (node.name === 'PrefixCast') return node.lastChild ?? undefined;
  const isCast = node.name === 'BinaryExpression' && (node.getChild('as') ?? node.getChild('satisfies'));
  const isAsserted = node.name === 'PostfixExpression' && node.getChild('LogicOp');
  return ((isCast || isAsserted || node.name === 'InstantiationExpression') && node.firstChild) || undefined;
}

function variablesAt(name: SyntaxNode, text: string, isInClass: boolean): string[] {
  // `constructor(private model = "kimi-k3")` also makes a field.
  if (name.name === 'VariableDefinition')
    return ['Privacy', 'readonly'].includes(name.prevSibling?.name ?? '') ? [text, `this.${text}`] : [text];
  if (!name.name.startsWith('Property')) return [text];
  const parent = name.parent?.name;
  if (isInClass && (parent === 'PropertyDeclaration' || parent === 'EnumBody')) return [`this.${text}`];
  const isShorthand = parent === 'Property' && !name.nextSibling;
  return isShorthand || (parent === 'PatternProperty' && name.nextSibling?.name !== ':') ? [text] : [];
}

const DEFINED_BY_PARENT = ['FunctionDeclaration', 'ClassDeclaration', 'EnumDeclaration', 'ImportDeclaration'];

function assignmentAt(name: SyntaxNode): Assignment | undefined {
  const { parent } = name;
  if (!parent) return undefined;
  let next = name.nextSibling;
  while (next?.name === 'TypeAnnotation' || next?.name === 'Optional') next = next.nextSibling;
  const value = (next?.name === 'Equals' && next.nextSibling) || undefined;
  if (['PropertyDeclaration', 'EnumBody'].includes(parent.name)) return value && { value, declares: true };
  if (name.name.endsWith('Definition') && DEFINED_BY_PARENT.includes(parent.name))
    return { value: parent, declares: true };
  if (name.name === 'VariableDefinition' || (name.name === 'PropertyName' && parent.name === 'PatternProperty')) {
    if (parent.name !== 'VariableDeclaration') return { value, isDefault: true, declares: true };
    // `let client;` gives it no value yet, so it stands for itself.
    return { value: value ?? name, declares: true };
  }
  if (parent.name === 'AssignmentExpression' && !name.prevSibling) return { value };
  return parent.name === 'PostfixExpression' && next?.name === 'ArithOp' ? {} : undefined;
}

function forwardingOf(node: SyntaxNode, source: Source): Forwarding | undefined {
  const { firstChild, lastChild } = node;
  if (!firstChild || !lastChild) return undefined;
  const operator = node.name === 'BinaryExpression' ? node.getChild('LogicOp') : null;
  if (operator)
    return source(operator) === '&&' ? undefined : { preferred: firstChild, value: lastChild, isDefault: true };
  if (node.name !== 'CallExpression' || firstChild.to - firstChild.from > MAX_SPECIFIER_LENGTH) return undefined;
  const callee = source(firstChild);
  const value = groupsOf(lastChild)[0]?.[0];
  if (value && /^(?:Number|(?:Number\.)?parse(?:Float|Int))$/.test(callee)) return { value, isNumber: true };
  if (value && callee === 'Object.freeze') return { value };
  return callee.endsWith('.trim') && firstChild.firstChild ? { value: firstChild.firstChild } : undefined;
}

const ENDINGS = ['.ts', '.tsx', '.js', '.mjs', '.jsx', '/index.ts', '/index.js'];

function filesOf([specifier = '', ...names]: readonly string[]): { path: string; names: string[] }[] {
  // By convention, `@/` and `~/` stand for the project's folder or its `src`.
  const rooted = /^[@~]\/(.+)/.exec(specifier)?.[1];
  const stems = rooted
    ? ANCESTORS.flatMap((folder) => [`${folder}src/${rooted}`, folder + rooted])
    : [specifier].filter(() => specifier.startsWith('.'));
  // TypeScript imports `a.ts` as `a.js`.
  const pathsOf = (stem: string): string[] =>
    /\.[cm]?[jt]sx?$/.test(stem) ? [stem, stem.replace(/js(x?)$/, 'ts$1')] : ENDINGS.map((ending) => stem + ending);
  return stems.flatMap(pathsOf).map((path) => ({ path, names }));
}

/** `require('a')`, `await import('a')`, and either with a member after it. */
const LOADED = /^\(?(?:await\s+)?(?:require|import)\(\s*["'`]([^"'`]+)["'`]\s*\)\)?(?:\.(\w+))?$/;

/** The name that a definition renames: `A` in `{ A as B }` and `{ A: B }`, and its own name in `{ A }`. */
function exportedName(definition: SyntaxNode, source: Source): string {
  const mark = definition.prevSibling;
  return source((mark && ['as', ':'].includes(mark.name) && mark.prevSibling) || definition);
}

/** A default export counts as the package itself, as `require` may give either. */
function importsOf(statement: SyntaxNode, source: Source): [string, string[]][] {
  const value = statement.getChild('String') ?? statement.getChild('Equals')?.nextSibling;
  if (!value || value.to - value.from > MAX_SPECIFIER_LENGTH) return [];
  const isImport = statement.name === 'ImportDeclaration';
  const path = isImport ? [source(value).slice(1, -1)] : LOADED.exec(source(value))?.slice(1);
  if (!path) return [];
  const entry = (definition: SyntaxNode, name?: string): [string, string[]] => [
    source(definition),
    [...path, name].filter((part): part is string => part !== undefined && part !== 'default'),
  ];
  const groups =
    statement.getChild('ObjectPattern')?.getChildren('PatternProperty') ?? statement.getChildren('ImportGroup');
  return [
    ...statement
      .getChildren('VariableDefinition')
      .slice(0, isImport ? 2 : 1)
      .map((definition) => entry(definition)),
    ...groups
      .flatMap((group) => group.getChildren('VariableDefinition'))
      .map((each) => entry(each, exportedName(each, source))),
  ];
}

export const JAVASCRIPT: Grammar = {
  notation: JAVASCRIPT_NOTATION,
  // Types and JSX do not get in the way of plain JavaScript.
  parser: () => parser.configure({ dialect: 'ts jsx' }),
  comments: ['LineComment', 'BlockComment'],
  functions: ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunction', 'MethodDeclaration'],
  classes: ['ClassDeclaration', 'ClassExpression', 'EnumDeclaration'],
  blocks: ['Block', 'ForStatement', 'CatchClause'],
  names: ['VariableName', 'VariableDefinition', 'PropertyDefinition', 'PropertyName', 'TypeDefinition'],
  variablesAt,
  lists: ['ArrayExpression'],
  objects: ['ObjectExpression'],
  unwrap,
  scalarOf,
  entriesOf: (node) => groupsOf(node).map(entryOf),
  assignmentAt,
  forwardingOf,
  partsOf: (node, source) => templateParts(node, source, node.name === 'TemplateString' ? 1 : undefined),
  filesOf,
  imports: ['ImportDeclaration', 'VariableDeclaration'],
  importsOf,
  optionsOf: (list) => groupsOf(list)[0]?.[0],
};

/** Without JSX, `<T>` is a cast or a type parameter. */
const TYPESCRIPT: Grammar = {
  ...JAVASCRIPT,
  parser: () => parser.configure({ dialect: 'ts' }),
};

export const grammarForScript = (filename: string): Grammar => (/\.[cm]?ts$/i.test(filename) ? TYPESCRIPT : JAVASCRIPT);
