import type { SyntaxNode } from '@lezer/common';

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
