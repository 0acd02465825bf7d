import { MAX_NESTING } from '../base/limits';
import type { JsonValue, Member, Node, Scalar, Span, Tree } from './tree';

// ${VAR}, $VAR, $(cmd), {{var}}, {env:VAR}, {var}, <your-model>, %VAR%, os.environ/VAR and an ellipsis.
const PLACEHOLDER = /\$[{(A-Za-z_]|\{\{|\{[\w.]+(?::[^{}]*)?\}|^<.+>$|^%\w+%$|^os\.environ\/|^(?:\.\.\.|…)$/;
const MAX_ALIASED_VALUES = 100_000;

export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);

/** A value, and the way by which it was reached from its document's root. */
export class NodePath {
  /** The value itself, behind any alias. */
  readonly node: Exclude<Node, { kind: 'alias' }>;

  constructor(
    readonly tree: Tree,
    /** The value as it is written here, which may be an alias. */
    readonly written: Node,
    readonly parent?: NodePath,
    readonly key: string = '',
    readonly member?: Member,
  ) {
    let node = written;
    while (node.kind === 'alias') node = node.target;
    this.node = node;
  }

  /** A member that is written here, even as `null`. The last of a repeated key counts. */
  find(key: string): NodePath | undefined {
    if (this.node.kind !== 'object') return undefined;
    const { members } = this.node;
    for (let index = members.length - 1; index >= 0; index--) {
      const member = members[index] as Member;
      if (member.key === key) return this.enter(member);
    }
    return undefined;
  }

  /** The value at a path of keys. `null` is absent. */
  get(...path: readonly string[]): NodePath | undefined {
    let at: NodePath | undefined = this;
    for (let index = 0; at && index < path.length; index++) at = at.find(path[index] as string);
    return at?.scalar === null ? undefined : at;
  }

  enter(member: Member): NodePath {
    return new NodePath(this.tree, member.value, this, member.key, member);
  }

  get members(): NodePath[] {
    if (this.node.kind !== 'object') return [];
    return this.node.members.filter(({ isMergeKey }) => !isMergeKey).map((member) => this.enter(member));
  }

  get items(): NodePath[] {
    if (this.node.kind !== 'array') return [];
    return this.node.items.map((item, index) => new NodePath(this.tree, item, this, String(index)));
  }

  item(index: number): NodePath | undefined {
    const item = this.node.kind === 'array' ? this.node.items[index] : undefined;
    return item && new NodePath(this.tree, item, this, String(index));
  }

  get isObject(): boolean {
    return this.node.kind === 'object';
  }

  get isList(): boolean {
    return this.node.kind === 'array';
  }

  get scalar(): Scalar | undefined {
    return this.node.kind === 'scalar' ? this.node.value : undefined;
  }

  /** A string as it is written, even if it is a placeholder. */
  get text(): string | undefined {
    const { scalar } = this;
    return typeof scalar === 'string' ? scalar : undefined;
  }

  /** A string that is not a placeholder. */
  get name(): string | undefined {
    return this.isUnknown ? undefined : this.text;
  }

  /** Its value is decided later, by a program or a template. */
  get isUnknown(): boolean {
    const { node } = this;
    return (
      node.kind === 'unknown' || (node.kind === 'scalar' && typeof node.value === 'string' && isPlaceholder(node.value))
    );
  }

  /** A key that is not written here may still be set. */
  get isOpen(): boolean {
    return this.node.kind === 'object' ? this.node.isOpen === true : this.isUnknown;
  }

  get isOverridable(): boolean {
    return this.member?.isOverridable === true || this.parent?.isOverridable === true;
  }

  /** A caller or the environment may give another value. */
  get isDefault(): boolean {
    return this.written.kind === 'alias' && this.written.isDefault === true;
  }

  /** Only a branch sets it. */
  get isConditional(): boolean {
    return this.member?.isConditional === true;
  }

  /** Its value is written in another file. */
  get isImported(): boolean {
    return this.written.kind === 'alias' && this.written.isImported === true;
  }

  /** The whole value, or nothing if a part of it is unknown, would lose digits, or has aliases that expand too far. */
  get plain(): JsonValue | undefined {
    return new Copier(this.tree.text).copy(this.node, 0, false);
  }

  get pointer(): string {
    return this.parent ? `${this.parent.pointer}/${this.key.replaceAll('~', '~0').replaceAll('/', '~1')}` : '';
  }

  /** The keys that lead here from `ancestor`. */
  pathFrom(ancestor: NodePath): string[] {
    return this.parent && this.written !== ancestor.written ? [...this.parent.pathFrom(ancestor), this.key] : [];
  }

  /** The first merge key or alias on the way here, if the value is written elsewhere. */
  get inheritedAt(): Span | undefined {
    const { parent } = this;
    return parent && (parent.inheritedAt ?? (parent.written.kind === 'alias' ? parent.written : this.member?.via));
  }

  get keySpan(): Span {
    return this.member ? { start: this.member.start, end: this.member.keyEnd } : this.span;
  }

  /** What to underline: a short property whole, or else the part of it that names it. */
  get span(): Span {
    const { member, written } = this;
    if (written.kind === 'object' || written.kind === 'array') {
      if (member) return this.keySpan;
      const first = written.kind === 'object' ? written.members.find(({ via }) => !via) : undefined;
      return first ? this.enter(first).span : { start: written.start, end: written.start + 1 };
    }
    if (member?.statement) return member.statement;
    return { start: member?.start ?? written.start, end: Math.max(written.end, member?.keyEnd ?? 0) };
  }
}

/** Copies values out of a tree. A few aliases can expand to billions of values, so those that it reaches are counted. */
class Copier {
  private aliased = 0;

  constructor(private readonly text: string) {}

  copy(node: Node, depth: number, isAliased: boolean): JsonValue | undefined {
    if ((isAliased && ++this.aliased > MAX_ALIASED_VALUES) || depth > MAX_NESTING || node.kind === 'unknown')
      return undefined;
    if (node.kind === 'alias') return this.copy(node.target, depth, true);
    if (node.kind === 'scalar') return this.losesDigits(node) ? undefined : node.value;
    if (node.kind === 'object' && node.isOpen) return undefined;
    const entries =
      node.kind === 'array'
        ? node.items.map((value) => ({ key: '', value, via: undefined }))
        : node.members.filter(({ isMergeKey }) => !isMergeKey);
    const copies: [string, JsonValue][] = [];
    for (const { key, value, via } of entries) {
      const copy = this.copy(value, depth + 1, isAliased || via !== undefined);
      if (copy === undefined) return undefined;
      copies.push([key, copy]);
    }
    return node.kind === 'array' ? copies.map(([, copy]) => copy) : Object.fromEntries(copies);
  }

  private losesDigits({ start, end, value }: Span & { value: Scalar }): boolean {
    const source = typeof value === 'number' && end - start > 15 ? this.text.slice(start, end) : '';
    return /^-?\d+$/.test(source) && source !== String(value);
  }
}

/** A value that has no key, such as a constant or a positional argument, as the one member of an object. */
export function loneValue(tree: Tree, value: Node, key: string): NodePath {
  const { start, end } = value;
  const member = { key, start, keyEnd: start, value, isRequired: true };
  return new NodePath(tree, { kind: 'object', start, end, form: 'statements', members: [member] }).enter(member);
}

/** Maps a span of a tree's text, such as the body inside a curl command, to the file. */
export const inFile = ({ tree }: NodePath, span: Span): Span => tree.origin?.locate(span) ?? span;

export const rootsOf = (tree: Tree): NodePath[] => tree.roots.map((root) => new NodePath(tree, root));

/** Visits each object where it is written, outermost first. When `visit` returns true, its inside is skipped. */
export function visitObjects(at: NodePath, visit: (object: NodePath) => boolean): void {
  const { written } = at;
  if (written.kind === 'array') {
    for (const item of at.items) visitObjects(item, visit);
  } else if (written.kind === 'object' && !visit(at)) {
    for (const member of written.members) {
      const { kind } = member.value;
      if (!member.via && (kind === 'object' || kind === 'array')) visitObjects(at.enter(member), visit);
    }
  }
}
