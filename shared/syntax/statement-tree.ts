// The tree of a format that has a line for each key, such as TOML. An object's members may stand far apart there.
import { checkNesting } from './limit-error';
import type { Notation } from './notation';
import type { Outline } from './outline';
import type { Member, Node, ObjectNode, Span, Tree } from './tree';

/** One part of a dotted key. */
export interface KeyPart extends Span {
  key: string;
}

export const emptyTable = ({ start, end }: Span): ObjectNode => ({
  kind: 'object',
  form: 'statements',
  start,
  end,
  members: [],
});

export class StatementTree {
  readonly root: ObjectNode;
  private readonly byKey = new Map<ObjectNode, Map<string, Node>>();

  constructor(
    private readonly text: string,
    private readonly notation: Notation,
  ) {
    this.root = emptyTable({ start: 0, end: text.length });
  }

  /** What a key of a table holds. If it holds nothing of the same kind yet, it gets `fresh`. */
  open<T extends Node>(table: ObjectNode, part: KeyPart, fresh: T): T {
    const known = this.byKey.get(table)?.get(part.key);
    if (known?.kind === fresh.kind) return known as T;
    this.add(table, part, { value: fresh });
    return fresh;
  }

  /** `a.b = 1` in a table. Without `statement`, it has no line of its own. */
  set(table: ObjectNode, parts: KeyPart[], value: Node, statement?: Span): void {
    checkNesting(parts.length, value.start);
    let owner = table;
    for (const part of parts.slice(0, -1)) {
      owner = this.open(owner, part, emptyTable(part));
      owner.end = Math.max(owner.end, value.end);
    }
    this.add(owner, parts.at(-1) as KeyPart, { value, statement });
  }

  private add(table: ObjectNode, { key, start, end }: KeyPart, member: Pick<Member, 'value' | 'statement'>): void {
    table.members.push({ key, start, keyEnd: end, ...member });
    this.byKey.set(table, (this.byKey.get(table) ?? new Map()).set(key, member.value));
  }

  finish(comments: Span[]): Tree {
    const { text, notation, root } = this;
    // No part of the text can be read without the rest.
    const outline = (): Outline => ({ root: { start: 0, end: text.length, parts: [] }, references: [], preamble: [] });
    return { text, roots: [root], comments, notation, outline };
  }
}
