import { quoteAt, styleAt } from './layout';
import { MemberEditor } from './members';
import { NodePath } from './node-path';
import { YAML_NOTATION } from './notation';
import {
  type Member,
  type Node,
  type ObjectNode,
  type OffsetEdit,
  type Tree,
  Verbatim,
  type Writable,
  withValue,
} from './tree';

/** Sets the value at `path` below `base`, making parents as needed. Without a value, removes it and its emptied parents. */
export interface Change {
  base: NodePath;
  path: readonly string[];
  value?: Writable;
  /** Gives the key another name, and leaves its value as it is written. */
  rename?: string;
  /** Moves the value, as it is written, to another path below `base`. */
  moveTo?: readonly string[];
}

interface Plan {
  target: NodePath;
  object: ObjectNode;
  values: Map<string, Writable | undefined>;
  isBase: boolean;
}

const isInherited = ({ via, value }: Member): boolean => via !== undefined || value.kind === 'alias';

function sourceOf({ tree, written }: NodePath): string {
  return tree.text.slice((written.kind === 'object' && written.outerStart) || written.start, written.end);
}

/** A copy to write elsewhere. Scalars keep their source text, except in YAML, where quoting depends on the position. */
function copyOf(target: NodePath): Writable {
  const { plain, node, tree } = target;
  if (plain === undefined) return new Verbatim(sourceOf(target));
  if (tree.notation === YAML_NOTATION) return plain;
  if (node.kind === 'array') return target.items.map(copyOf);
  if (node.kind !== 'object') return new Verbatim(sourceOf(target));
  return Object.fromEntries(target.members.map((member) => [member.key, copyOf(member)]));
}

class Planner {
  readonly plans = new Map<Node, Plan>();
  readonly renames: OffsetEdit[] = [];

  constructor(private readonly editsShared: boolean) {}

  private planFor(target: NodePath, object: ObjectNode): Plan {
    const plan = this.plans.get(object) ?? { target, object, values: new Map(), isBase: false };
    this.plans.set(object, plan);
    return plan;
  }

  /** False when the change cannot be made, as inside a value that is unknown. */
  add({ base, path, value, rename }: Change): boolean {
    if (base.node.kind !== 'object' || path.length === 0) return false;
    const root = this.planFor(base, base.node);
    root.isBase = true;
    const { plan, key, rest } = this.deepestPlan(root, path);
    const child = plan.target.find(key);
    const isShared = child !== undefined && this.isSharedAndKept(child);
    // Python refuses a keyword that is also given through `**`.
    if (isShared && child.member?.via && plan.object.form === 'arguments') return false;
    if (rename === undefined) return this.set(plan, key, rest, value);
    return child !== undefined && !isShared && this.rename(child, child.member?.via?.owner ?? plan.object, rename);
  }

  private isSharedAndKept({ member }: NodePath): boolean {
    return member !== undefined && isInherited(member) && !this.editsShared;
  }

  /** Follows a path through the objects that can be edited where they stand. */
  private deepestPlan(plan: Plan, path: readonly string[]): { plan: Plan; key: string; rest: string[] } {
    const [key = '', ...rest] = path;
    const child = rest.length > 0 && !plan.values.has(key) ? plan.target.find(key) : undefined;
    return child?.node.kind === 'object' && !this.isSharedAndKept(child)
      ? this.deepestPlan(this.planFor(child, child.node), rest)
      : { plan, key, rest };
  }

  /** Writes `key` anew, with the value at `rest` inside it. */
  private set({ target, values }: Plan, key: string, rest: string[], value: Writable | undefined): boolean {
    const child = target.find(key);
    const isCopied = child !== undefined && rest.length > 0 && !values.has(key);
    if (isCopied && child.plain === undefined) return false;
    const changed = withValue<Writable>(isCopied ? copyOf(child) : values.get(key), rest, value);
    const owner = child?.member?.via?.owner;
    if (owner && this.editsShared) this.planFor(new NodePath(target.tree, owner), owner).values.set(key, changed);
    // A key that comes through `<<: *base` cannot be removed from one entry, only overridden with null.
    else values.set(key, owner ? (changed ?? null) : changed);
    return true;
  }

  private rename(target: NodePath, object: ObjectNode, key: string): boolean {
    const style = { ...styleAt(target), keyQuote: quoteAt(target.tree.text, target.keySpan.start) };
    this.renames.push({ ...target.keySpan, text: style.notation.key(key, style, object.form) });
    return true;
  }

  /** An object that loses its last member goes too: `thinking: {}` is no request that a vendor takes. */
  prune(): void {
    for (const { target, object, values, isBase } of [...this.plans.values()].reverse()) {
      const isEmptied =
        object.members.every(({ key }) => values.has(key)) && [...values.values()].every((v) => v === undefined);
      const parent = target.parent && this.plans.get(target.parent.node);
      if (!isEmptied || values.size === 0 || isBase || object.isOpen || !parent || target.member?.via) continue;
      // `thinking: &shared {…}` may be used elsewhere.
      if (target.written.kind === 'alias' || target.tree.text.slice(target.keySpan.end, object.start).includes('&'))
        continue;
      if (!parent.values.has(target.key)) parent.values.set(target.key, undefined);
      this.plans.delete(object);
    }
  }

  /** Edits inside a value are dropped once the whole value is replaced. */
  isReplaced({ target }: Plan): boolean {
    for (let inner = target; inner.parent; inner = inner.parent) {
      if (this.plans.get(inner.parent.node)?.values.has(inner.key)) return true;
    }
    return false;
  }
}

/** Undefined when the value cannot be moved safely, as with the tag in `key: !env NAME`. */
function movedValue(target: NodePath): Writable | undefined {
  const { tree, written, plain } = target;
  const source = sourceOf(target);
  const isYaml = tree.notation === YAML_NOTATION;
  const isTagged = isYaml && /\s!/.test(tree.text.slice(target.keySpan.end, written.start));
  if (isTagged) return undefined;
  // Text that runs over lines depends on its indentation, and so does a YAML block of one line.
  const isBlock = isYaml && (written.kind === 'object' || written.kind === 'array') && !/^[[{]/.test(source);
  if (!isBlock && !source.includes('\n')) return new Verbatim(source);
  return isYaml ? plain : copyOf(target);
}

function withoutMoves({ moveTo, ...change }: Change): (Change | undefined)[] {
  const target = moveTo && change.base.get(...change.path.slice(0, -1))?.find(change.path.at(-1) as string);
  if (!target) return [change];
  const value = movedValue(target);
  return [change, value === undefined ? undefined : { base: change.base, path: moveTo, value }];
}

/** Whether an edit removes a YAML anchor that an alias further on needs. */
function breaksAlias({ text, notation }: Tree, { start, end }: OffsetEdit): boolean {
  const anchors = notation === YAML_NOTATION ? text.slice(start, end).match(/(?<=\s&)[^\s,[\]{}]+/g) : null;
  return anchors?.some((name) => text.includes(`*${name}`, end)) ?? false;
}

/** Joins edits that touch, as two removals may both claim the blank between them. */
function merged(edits: OffsetEdit[]): OffsetEdit[] {
  const result: OffsetEdit[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = result.at(-1);
    if (last && edit.start <= last.end)
      Object.assign(last, { end: Math.max(last.end, edit.end), text: last.text + edit.text });
    else result.push({ ...edit });
  }
  return result;
}

/**
 * The edits that make all the changes, or undefined if one cannot be made.
 * A value that is shared through an alias or a merge key is overridden where it is used, unless `editsShared`.
 */
export function editsFor(changes: Change[], editsShared = false): OffsetEdit[] | undefined {
  const planner = new Planner(editsShared);
  if (!changes.flatMap(withoutMoves).every((change) => change && planner.add(change))) return undefined;
  planner.prune();
  const edited = [...planner.plans.values()]
    .filter((plan) => !planner.isReplaced(plan))
    .flatMap(({ target, object, values }) => (values.size > 0 ? new MemberEditor(target, object).apply(values) : []));
  const tree = changes[0]?.base.tree;
  if (tree && edited.some((edit) => breaksAlias(tree, edit))) return undefined;
  const origin = tree?.origin;
  const edits = merged([...planner.renames, ...edited]).map((edit) => (origin ? origin.translate(edit) : edit));
  return edits.length > 0 && edits.every((edit) => edit !== undefined) ? edits : undefined;
}
