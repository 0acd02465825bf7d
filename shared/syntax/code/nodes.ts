import type { SyntaxNode } from '@lezer/common';
import type { Span } from '../tree';

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) if (!child.type.isSkipped) children.push(child);
  return children;
}

/** The children of a bracketed list, grouped between its commas. */
export function groupsOf(node: SyntaxNode): SyntaxNode[][] {
  const groups: SyntaxNode[][] = [[]];
  for (const child of childrenOf(node)) {
    if (child.name === ',') groups.push([]);
    else if (!/^[()[\]{}]$/.test(child.name)) groups.at(-1)?.push(child);
  }
  return groups.filter((group) => group.length > 0);
}

export function numberIn(source: string): number | undefined {
  const value = /^[-+]?[\d._]/.test(source) ? Number(source.replaceAll('_', '')) : Number.NaN;
  return Number.isNaN(value) ? undefined : value;
}

/** The folder of a file, and those above it. */
export const ANCESTORS = ['', '../', '../../', '../../../', '../../../../', '../../../../../'];

/** The parts of `a + b`, or of a template whose opening and closing marks have these lengths. */
export function templateParts(
  node: SyntaxNode,
  source: (node: SyntaxNode) => string,
  opening?: number,
  closing = 1,
): (string | SyntaxNode)[] | undefined {
  const children = childrenOf(node);
  if (opening === undefined) {
    const [left, operator, right] = children;
    return node.name === 'BinaryExpression' && left && right && operator && source(operator) === '+'
      ? [left, right]
      : undefined;
  }
  const text = source(node);
  const parts: (string | SyntaxNode)[] = [];
  let position = opening;
  for (const child of children.filter(({ firstChild }) => firstChild)) {
    parts.push(text.slice(position, child.from - node.from), childrenOf(child)[1] ?? child);
    position = child.to - node.from;
  }
  return [...parts, text.slice(position, -closing)];
}

export const spanOf = ({ from, to }: SyntaxNode): Span => ({ start: from, end: to });

export const encloses = (outer: SyntaxNode, inner: SyntaxNode): boolean =>
  outer.from <= inner.from && inner.to <= outer.to;

export function statementAround(node: SyntaxNode): SyntaxNode {
  let statement = node;
  while (statement.parent && !statement.type.is('Statement')) statement = statement.parent;
  return statement;
}
