import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/javascript';
import { unescaped } from '../../base/escapes';
import { childrenOf, type Entry, type Grammar, groupsOf, numberIn } from '../code/program';
import { JAVASCRIPT_NOTATION } from '../notation';
import type { Scalar } from '../tree';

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
  optionsOf: (list) => groupsOf(list)[0]?.[0],
};

/** Without JSX, `<T>` is a cast or a type parameter. */
export const TYPESCRIPT: Grammar = {
  ...JAVASCRIPT,
  parser: () => parser.configure({ dialect: 'ts' }),
};
