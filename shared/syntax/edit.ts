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
  place: NodePath;
  object: ObjectNode;
  values: Map<string, Writable | undefined>;
  isBase: boolean;
}

const isBorrowed = ({ via, value }: Member): boolean => via !== undefined || value.kind === 'alias';

function sourceOf({ tree, written }: NodePath): string {
  return tree.text.slice((written.kind === 'object' && written.outerStart) || written.start, written.end);
}

/** A value laid out anew. Its strings and numbers stay as they are written, but for YAML's, which depend on their place. */
function copyOf(place: NodePath): Writable {
  const { plain, node, tree } = place;
  if (plain === undefined) return new Verbatim(sourceOf(place));
  if (tree.notation === YAML_NOTATION) return plain;
  if (node.kind === 'array') return place.items.map(copyOf);
  if (node.kind !== 'object') return new Verbatim(sourceOf(place));
  return Object.fromEntries(place.members.map((member) => [member.key, copyOf(member)]));
}

class Planner {
  readonly plans = new Map<Node, Plan>();
  readonly renames: OffsetEdit[] = [];

  constructor(private readonly editsShared: boolean) {}

  private planFor(place: NodePath, object: ObjectNode): Plan {
    const plan = this.plans.get(object) ?? { place, object, values: new Map(), isBase: false };
    this.plans.set(object, plan);
    return plan;
  }

  /** False when the change cannot be made, as inside a value that is unknown. */
  add({ base, path, value, rename }: Change): boolean {
    if (base.node.kind !== 'object' || path.length === 0) return false;
    const root = this.planFor(base, base.node);
    root.isBase = true;
    const { plan, key, rest } = this.deepestPlan(root, path);
    const child = plan.place.find(key);
    const isShared = child !== undefined && this.isLeftToOthers(child);
    // Python refuses a keyword that is also given through `**`.
    if (isShared && child.member?.via && plan.object.form === 'arguments') return false;
    if (rename === undefined) return this.set(plan, key, rest, value);
    return child !== undefined && !isShared && this.rename(child, child.member?.via?.owner ?? plan.object, rename);
  }

  private isLeftToOthers({ member }: NodePath): boolean {
    return member !== undefined && isBorrowed(member) && !this.editsShared;
  }

  /** Follows a path through the objects that can be edited where they stand. */
  private deepestPlan(plan: Plan, path: readonly string[]): { plan: Plan; key: string; rest: string[] } {
    const [key = '', ...rest] = path;
    const child = rest.length > 0 && !plan.values.has(key) ? plan.place.find(key) : undefined;
    return child?.node.kind === 'object' && !this.isLeftToOthers(child)
      ? this.deepestPlan(this.planFor(child, child.node), rest)
      : { plan, key, rest };
  }

  /** Writes `key` anew, with the value at `rest` inside it. */
  private set({ place, values }: Plan, key: string, rest: string[], value: Writable | undefined): boolean {
    const child = place.find(key);
    const isCopied = child !== undefined && rest.length > 0 && !values.has(key);
    if (isCopied && child.plain === undefined) return false;
    const changed = withValue<Writable>(isCopied ? copyOf(child) : values.get(key), rest, value);
    const owner = child?.member?.via?.owner;
    if (owner && this.editsShared) this.planFor(new NodePath(place.tree, owner), owner).values.set(key, changed);
    // An inherited member cannot be removed from one heir, only overridden.
    else values.set(key, owner ? (changed ?? null) : changed);
    return true;
  }

  private rename(place: NodePath, object: ObjectNode, key: string): boolean {
    const style = { ...styleAt(place), keyQuote: quoteAt(place.tree.text, place.keySpan.start) };
    this.renames.push({ ...place.keySpan, text: style.notation.key(key, style, object.form) });
    return true;
  }

  /** An object that loses its last member goes too: `thinking: {}` is no request that a vendor takes. */
  prune(): void {
    for (const { place, object, values, isBase } of [...this.plans.values()].reverse()) {
      const isEmptied =
        object.members.every(({ key }) => values.has(key)) && [...values.values()].every((v) => v === undefined);
      const parent = place.parent && this.plans.get(place.parent.node);
      if (!isEmptied || values.size === 0 || isBase || object.isOpen || !parent || place.member?.via) continue;
      // An anchor or a name may be used elsewhere.
      if (place.written.kind === 'alias' || place.tree.text.slice(place.keySpan.end, object.start).includes('&'))
        continue;
      if (!parent.values.has(place.key)) parent.values.set(place.key, undefined);
      this.plans.delete(object);
    }
  }

  /** Edits inside a value are void once the whole value is replaced. */
  isVoid({ place }: Plan): boolean {
    for (let inner = place; inner.parent; inner = inner.parent) {
      if (this.plans.get(inner.parent.node)?.values.has(inner.key)) return true;
    }
    return false;
  }
}

/** Nothing when the value cannot stand elsewhere as it is, and cannot be written anew either. */
function movedValue(place: NodePath): Writable | undefined {
  const { tree, written, plain } = place;
  const source = sourceOf(place);
  const isYaml = tree.notation === YAML_NOTATION;
  const isTagged = isYaml && /\s!/.test(tree.text.slice(place.keySpan.end, written.start));
  if (isTagged) return undefined;
  // Text that runs over lines depends on its indentation, and so does a YAML block of one line.
  const isBlock = isYaml && (written.kind === 'object' || written.kind === 'array') && !/^[[{]/.test(source);
  if (!isBlock && !source.includes('\n')) return new Verbatim(source);
  return isYaml ? plain : copyOf(place);
}

function withoutMoves({ moveTo, ...change }: Change): (Change | undefined)[] {
  const place = moveTo && change.base.get(...change.path.slice(0, -1))?.find(change.path.at(-1) as string);
  if (!place) return [change];
  const value = movedValue(place);
  return [change, value === undefined ? undefined : { base: change.base, path: moveTo, value }];
}

/** Whether a splice takes away a YAML anchor that an alias further on needs. */
function breaksAlias({ text, notation }: Tree, { start, end }: OffsetEdit): boolean {
  const anchors = notation === YAML_NOTATION ? text.slice(start, end).match(/(?<=\s&)[^\s,[\]{}]+/g) : null;
  return anchors?.some((name) => text.includes(`*${name}`, end)) ?? false;
}

/** Joins splices that touch, as two removals may both claim the blank between them. */
function merged(edits: OffsetEdit[]): OffsetEdit[] {
  const result: OffsetEdit[] = [];
  for (const splice of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = result.at(-1);
    if (last && splice.start <= last.end)
      Object.assign(last, { end: Math.max(last.end, splice.end), text: last.text + splice.text });
    else result.push({ ...splice });
  }
  return result;
}

/**
 * The splices of the file that make all the changes, or nothing if one cannot be made.
 * A value that is shared through an alias or a merge key is overridden where it is used, unless `editsShared`.
 */
export function editsFor(changes: Change[], editsShared = false): OffsetEdit[] | undefined {
  const planner = new Planner(editsShared);
  if (!changes.flatMap(withoutMoves).every((change) => change && planner.add(change))) return undefined;
  planner.prune();
  const edited = [...planner.plans.values()]
    .filter((plan) => !planner.isVoid(plan))
    .flatMap(({ place, object, values }) => (values.size > 0 ? new MemberEditor(place, object).apply(values) : []));
  const tree = changes[0]?.base.tree;
  if (tree && edited.some((splice) => breaksAlias(tree, splice))) return undefined;
  const origin = tree?.origin;
  const edits = merged([...planner.renames, ...edited]).map((splice) => (origin ? origin.translate(splice) : splice));
  return edits.length > 0 && edits.every((splice) => splice !== undefined) ? edits : undefined;
}
