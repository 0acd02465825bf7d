import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/javascript';
import { unescaped } from '../../base/escapes';
import type { Entry, Grammar } from '../code/grammar';
import { childrenOf, groupsOf, numberIn } from '../code/nodes';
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

function bindingAt(name: SyntaxNode): SyntaxNode | true | undefined {
  const { parent } = name;
  const next = name.nextSibling?.name === 'TypeAnnotation' ? name.nextSibling.nextSibling : name.nextSibling;
  const value = next?.name === 'Equals' ? next.nextSibling : null;
  if (name.name === 'PropertyDefinition') return (parent?.name === 'PropertyDeclaration' && value) || undefined;
  if (name.name === 'PropertyName') return (parent?.name === 'PatternProperty' && next?.name !== ':') || undefined;
  if (name.name === 'VariableDefinition') {
    // `let client;` gives it no value yet.
    return parent?.name === 'VariableDeclaration' ? (value ?? undefined) : true;
  }
  if (parent?.name === 'AssignmentExpression' && !name.prevSibling) return value ?? true;
  return parent?.name === 'PostfixExpression' && next?.name === 'ArithOp' ? true : undefined;
}

/** `require('a')`, `await import('a')`, and either with a member after it. */
const LOADED = /^\(?(?:await\s+)?(?:require|import)\(\s*["'`]([^"'`]+)["'`]\s*\)\)?(?:\.(\w+))?$/;

/** The name that a definition renames: `A` in `{ A as B }` and `{ A: B }`, and its own name in `{ A }`. */
function exportedName(definition: SyntaxNode, source: (node: SyntaxNode) => string): string {
  const mark = definition.prevSibling;
  return source((mark && ['as', ':'].includes(mark.name) && mark.prevSibling) || definition);
}

/** A default export counts as the package itself, as `require` may give either. */
function importsOf(statement: SyntaxNode, source: (node: SyntaxNode) => string): [string, string[]][] {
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
  names: ['VariableName', 'VariableDefinition', 'PropertyDefinition', 'PropertyName'],
  lists: ['ArrayExpression'],
  objects: ['ObjectExpression'],
  unwrap,
  scalarOf,
  entriesOf: (node) => groupsOf(node).map(entryOf),
  bindingAt,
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
