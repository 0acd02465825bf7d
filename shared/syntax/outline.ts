import type { Node, Span, Tree } from './tree';

/** A piece of a text, such as a member, a list item or a statement. */
export interface OutlinePart extends Span {
  /** For an object, a list or a block: the text is still valid without any of its parts but the first. */
  sequence?: 'members' | 'items' | 'statements';
  /** In order. */
  readonly parts: OutlinePart[];
}

/** A name that stands for something written elsewhere: a YAML alias or a variable. */
export interface Reference {
  use: Span;
  target: Span;
  /** The target is a literal, whose value the name takes. */
  isLiteral: boolean;
  /** It only hands the value over whole, to be sent or printed, as in `create(params)`. */
  isPassive?: boolean;
}

/** How a text is built, as far as is needed to check one part of it without the rest. */
export interface Outline {
  root: OutlinePart;
  references: Reference[];
  /** What every part depends on, such as the imports. */
  preamble: Span[];
}

class NodePart implements OutlinePart {
  readonly end: number;
  readonly sequence: OutlinePart['sequence'];
  private cachedParts?: OutlinePart[];

  constructor(
    private readonly node: Node,
    readonly start = node.start,
  ) {
    this.end = node.end;
    this.sequence = node.kind === 'object' ? 'members' : node.kind === 'array' ? 'items' : undefined;
  }

  get parts(): OutlinePart[] {
    const { node } = this;
    this.cachedParts ??=
      node.kind === 'object'
        ? node.members.flatMap(({ via, value, start }) => (via ? [] : new NodePart(value, start)))
        : (node.kind === 'array' ? node.items : []).map((item) => new NodePart(item));
    return this.cachedParts;
  }
}

function collectAliases(node: Node, references: Reference[]): void {
  if (node.kind === 'alias') references.push({ use: node, target: node.target, isLiteral: true });
  else if (node.kind === 'array') for (const item of node.items) collectAliases(item, references);
  else if (node.kind === 'object')
    for (const { via, value } of node.members) if (!via) collectAliases(value, references);
}

export function outlineOf(tree: Tree): Outline {
  if (tree.outline) return tree.outline();
  const documents: Node = { kind: 'array', start: 0, end: tree.text.length, items: tree.roots };
  const references: Reference[] = [];
  collectAliases(documents, references);
  return { root: new NodePart(documents), references, preamble: [] };
}
