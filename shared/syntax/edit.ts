import { quoteAt, styleAt } from './layout';
import { applyEdits } from './lines';
import { asEntries, MemberEditor } from './members';
import { NodePath } from './node-path';
import { JAVASCRIPT_NOTATION, type Notation, writeValue, YAML_NOTATION } from './notation';
import { statementEdits } from './statements';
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
  /** An object, or a list to which an item is appended or from which one is removed, by its index. */
  base: NodePath;
  path: readonly string[];
  value?: Writable;
  /** Gives the key another name, and leaves its value as it is written. */
  rename?: string;
  /** Moves the value, as it is written, to another path below `base`. */
  moveTo?: readonly string[];
}

/**
 * What a change does to a value that is written elsewhere. `own` overrides it where it is used. `shared` edits an
 * inherited member where it is written. A scalar does that too, and is itself replaced wherever an alias of it is set.
 */
export type SharedEditing = 'own' | 'shared' | Node;

interface Plan {
  target: NodePath;
  object: ObjectNode;
  values: Map<string, Writable | undefined>;
  isBase: boolean;
}

/** An inherited key cannot be removed from one entry, only overridden. Python has only `None`, which is sent as null. */
const ABSENT = new Map<Notation, Writable>([
  [YAML_NOTATION, null],
  [JAVASCRIPT_NOTATION, new Verbatim('undefined')],
]);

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
  /** Edits of a key or a scalar, by their start. */
  readonly replacements = new Map<number, OffsetEdit>();
  private readonly editsShared: boolean;

  constructor(private readonly way: SharedEditing) {
    this.editsShared = way !== 'own';
  }

  private planFor(target: NodePath, object: ObjectNode): Plan {
    const plan = this.plans.get(target.node) ?? { target, object, values: new Map(), isBase: false };
    this.plans.set(target.node, plan);
    return plan;
  }

  /** False when the change cannot be made, as inside a value that is unknown. */
  add({ base, path, value, rename }: Change): boolean {
    const entries = asEntries(base);
    if (!entries || path.length === 0) return false;
    const root = this.planFor(base, entries);
    root.isBase = true;
    const { plan, key, rest } = this.deepestPlan(root, path);
    const child = plan.target.find(key);
    const isShared = child !== undefined && this.isSharedAndKept(child);
    // Python refuses a keyword that is also given through `**`, and a later statement overrides the object.
    if (isShared && child.member?.via && (plan.object.form === 'arguments' || child.member.statement)) return false;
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
    if (owner && this.editsShared) this.ownerPlan(target, owner).values.set(key, changed);
    else if (!owner || changed !== undefined) values.set(key, changed);
    else if (ABSENT.has(target.tree.notation)) values.set(key, ABSENT.get(target.tree.notation));
    else return false;
    return true;
  }

  private ownerPlan({ tree }: NodePath, owner: ObjectNode): Plan {
    return this.planFor(new NodePath(tree, owner), owner);
  }

  /** Moves a new value for `effort: *e` to the anchor. */
  redirect(): void {
    const { way } = this;
    if (typeof way === 'string' || way.kind !== 'scalar') return;
    for (const { target, values } of this.plans.values()) {
      for (const [key, value] of values) {
        if (value === undefined || typeof value === 'object' || target.find(key)?.node !== way) continue;
        const text = writeValue(value, styleAt(new NodePath(target.tree, way, target)));
        this.replacements.set(way.start, { start: way.start, end: way.end, text });
        values.delete(key);
      }
    }
  }

  private rename(target: NodePath, object: ObjectNode, key: string): boolean {
    const style = { ...styleAt(target), keyQuote: quoteAt(target.tree.text, target.keySpan.start) };
    this.replacements.set(target.keySpan.start, {
      ...target.keySpan,
      text: style.notation.key(key, style, object.form),
    });
    return true;
  }

  /** An object that loses its last member goes too: `thinking: {}` is no request that a vendor takes. */
  prune(): void {
    for (const { target, object, values, isBase } of [...this.plans.values()].reverse()) {
      const isEmptied =
        object.members.every(({ key }) => values.has(key)) && [...values.values()].every((v) => v === undefined);
      const owner = target.member?.via?.owner;
      const parent = owner ? this.ownerPlan(target, owner) : target.parent && this.plans.get(target.parent.node);
      if (!isEmptied || values.size === 0 || isBase || object.isOpen || !parent || target.written.kind === 'alias')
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

/** Whether the edits remove a YAML anchor that an alias still needs. */
function breaksAlias({ text, notation }: Tree, edits: OffsetEdit[]): boolean {
  if (notation !== YAML_NOTATION) return false;
  const anchors = edits.flatMap(({ start, end }) => text.slice(start, end).match(/(?<=\s&)[^\s,[\]{}]+/g) ?? []);
  const aliases = new Set(anchors.length > 0 ? applyEdits(text, edits).match(/(?<=\*)[^\s,[\]{}]+/g) : []);
  return anchors.some((name) => aliases.has(name));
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

function editsOf({ target, object, values }: Plan): (OffsetEdit | undefined)[] {
  if (values.size === 0) return [];
  if (object.form === 'statements') return statementEdits(target, values) ?? [undefined];
  return new MemberEditor(target, object).apply(values);
}

/** The edits of the tree's text that make all the changes, or undefined if one cannot be made. */
export function treeEditsFor(changes: Change[], way: SharedEditing = 'own'): OffsetEdit[] | undefined {
  const tree = changes[0]?.base.tree;
  const planner = new Planner(way);
  if (!tree || !changes.flatMap(withoutMoves).every((change) => change && planner.add(change))) return undefined;
  planner.redirect();
  planner.prune();
  const edited = [...planner.plans.values()].filter((plan) => !planner.isReplaced(plan)).flatMap(editsOf);
  if (!edited.every((edit) => edit !== undefined)) return undefined;
  const edits = merged([...planner.replacements.values(), ...edited]);
  return edits.length > 0 && !breaksAlias(tree, edits) ? edits : undefined;
}

/** Edits of a tree's text as edits of its file, or undefined if one would break the quotes around it. */
export function editsInFile({ origin }: Tree, edits: OffsetEdit[]): OffsetEdit[] | undefined {
  const translated = origin ? edits.map((edit) => origin.translate(edit)) : edits;
  return translated.every((edit) => edit !== undefined) ? translated : undefined;
}
