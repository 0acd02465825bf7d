import type { SyntaxNode, Tree as SyntaxTree } from '@lezer/common';
import { MAX_NESTING } from '../../base/limits';
import { checkNesting } from '../limit-error';
import type { Outline } from '../outline';
import type { Node, ObjectNode, Span, Tree } from '../tree';
import type { Grammar } from './grammar';
import { groupsOf } from './nodes';
import { codeOutline } from './outline';
import { parseWithinLimits } from './parse';

interface Assignment {
  at: SyntaxNode;
  value: SyntaxNode | true;
}

const MAX_MEMBER_NAME = 80;
const MAX_CHAIN_LENGTH = 32;
const PRINTERS = ['print', 'log', 'dumps', 'stringify'];

/** The block that holds a node's statement, or the `if` in `if (x) a = 1`. */
function blockAround(node: SyntaxNode): SyntaxNode | null {
  let statement: SyntaxNode | null = node;
  while (statement && !statement.type.is('Statement')) statement = statement.parent;
  return statement?.parent ?? null;
}

/** A source file, read for its literals. Nothing in it is run. */
export class Program {
  readonly tree: Tree;
  readonly syntax: SyntaxTree;
  readonly calls: SyntaxNode[] = [];
  /** Each imported name, with the package and the names inside it that it stands for. */
  readonly imports = new Map<string, string[]>();
  /** Matches the text up to the bracket of a call that does not change its arguments. */
  private readonly readOnlyCall: RegExp;
  private readonly assignments = new Map<string, Assignment[]>();
  /** Names whose members are used or that are handed to a function, and so may be changed after their one assignment. */
  private readonly maybeChanged = new Set<string>();
  private readonly literals = new Map<string, Node | undefined>();

  constructor(
    private readonly text: string,
    readonly grammar: Grammar,
    /** Further functions that do not change their arguments. */
    readOnlyFunctions: readonly string[] = [],
  ) {
    this.readOnlyCall = new RegExp(`\\b(?:${[...PRINTERS, ...readOnlyFunctions].join('|')})\\s*\\($`);
    this.tree = {
      text,
      roots: [],
      comments: [],
      notation: grammar.notation,
      outline: (): Outline => codeOutline(this),
    };
    this.syntax = parseWithinLimits(grammar.parser(), text);
    this.syntax.iterate({
      enter: ({ name, from, to, node }) => {
        if (name === 'CallExpression' || name === 'NewExpression') this.calls.push(node);
        else if (grammar.imports.includes(name))
          for (const entry of grammar.importsOf(node, this.source)) this.imports.set(...entry);
        else if (grammar.comments.includes(name))
          this.tree.comments.push({ start: from, end: text[to - 1] === '\r' ? to - 1 : to });
        else if (grammar.names.includes(name) || (name === 'MemberExpression' && to - from < MAX_MEMBER_NAME))
          this.note(node);
      },
    });
    // After `b = a`, `b.clear()` changes `a` too. The loop also visits the names that it adds.
    for (const name of this.maybeChanged) {
      for (const { value } of this.assignments.get(name) ?? []) {
        const first = value === true ? undefined : this.unwrapped(value);
        if (first && grammar.names.includes(first.name)) this.maybeChanged.add(this.source(first));
      }
    }
  }

  readonly source = (node: SyntaxNode): string => this.text.slice(node.from, node.to);

  private note(at: SyntaxNode): void {
    const name = at.name === 'PropertyDefinition' ? `this.${this.source(at)}` : this.source(at);
    if (this.mayChange(at)) this.maybeChanged.add(name);
    const value = this.grammar.bindingAt(at);
    if (!value) return;
    const all = this.assignments.get(name);
    if (all) all.push({ at, value });
    else this.assignments.set(name, [{ at, value }]);
  }

  mayChange(name: SyntaxNode): boolean {
    let use = name;
    while (use.parent && this.grammar.unwrap(use.parent, this.source)?.from === use.from) use = use.parent;
    const { parent, prevSibling, nextSibling } = use;
    if (parent?.name === 'MemberExpression') return !prevSibling;
    const isArgument = parent?.name === 'ArgList' && prevSibling?.name !== '**' && nextSibling?.name !== 'AssignOp';
    return (
      isArgument &&
      !this.readOnlyCall.test(this.text.slice(Math.max(0, parent.from - MAX_MEMBER_NAME), parent.from + 1))
    );
  }

  private functionAround(node: SyntaxNode): number {
    let around = node.parent;
    while (around && !this.grammar.functions.includes(around.name)) around = around.parent;
    return around?.from ?? -1;
  }

  unwrapped(node: SyntaxNode): SyntaxNode {
    let inner = node;
    for (let next: SyntaxNode | undefined = node; next; next = this.grammar.unwrap(inner, this.source)) inner = next;
    return inner;
  }

  /** The expressions that lead to a member, without casts and the like: `a`, `a.b`, `a.b.c` for `(a as any).b!.c`. */
  chainOf(expression: SyntaxNode): SyntaxNode[] {
    let part = this.unwrapped(expression);
    const chain = [part];
    while (part.name === 'MemberExpression' && part.firstChild && chain.length < MAX_CHAIN_LENGTH) {
      part = this.unwrapped(part.firstChild);
      chain.unshift(part);
    }
    return chain;
  }

  /** `c` for `a.b.c`, and '' for what is no name, such as `a()` or `a[0]`. */
  lastNameOf(node: SyntaxNode): string {
    const name = node.name === 'MemberExpression' ? node.lastChild : node;
    return name && /Name$|^this$/.test(name.name) ? this.source(name) : '';
  }

  /** The name under which an expression is assigned: `this.client` for `this!.client`. */
  dottedNameOf(expression: SyntaxNode): string {
    const names = this.chainOf(expression).map((part) => this.lastNameOf(part));
    return names.includes('') ? this.source(expression) : names.join('.');
  }

  isAssigned(name: string): boolean {
    return this.assignments.has(name);
  }

  /** What a name was set to: by its only assignment in the file, or else by the one that must have run last. */
  assigned(name: string, use: SyntaxNode): SyntaxNode | undefined {
    const all = this.assignments.get(name) ?? [];
    const isLocal = all.length > 1 && all.length <= MAX_NESTING && !name.includes('.');
    const [only, second] = isLocal ? this.reaching(all, use) : all;
    return only && !second && only.value !== true ? this.unwrapped(only.value) : undefined;
  }

  /** The assignments in the function around `use`, or only the last before it if no branch or loop can undo that. */
  private reaching(all: Assignment[], use: SyntaxNode): Assignment[] {
    const scope = this.functionAround(use);
    const local = all.filter(({ at }) => this.functionAround(at) === scope);
    const last = local.findLast(({ at }) => at.from < use.from);
    const block = last && blockAround(last.at);
    const isPlain = ({ at }: Assignment): boolean => at.from < use.from || blockAround(at)?.from === block?.from;
    return last && block && block.to >= use.to && local.every(isPlain) ? [last] : local;
  }

  private literalNamed(name: string, depth: number): Node | undefined {
    if (!this.literals.has(name)) {
      // Set first, so that a name that refers to itself stays unknown.
      this.literals.set(name, undefined);
      const [only, second] = this.assignments.get(name) ?? [];
      const node = only && !second && only.value !== true ? this.valueOf(only.value, depth + 1) : undefined;
      const inner = node?.kind === 'alias' ? node.target : node;
      this.literals.set(
        name,
        inner?.kind === 'scalar' || (inner?.kind !== 'unknown' && !this.maybeChanged.has(name)) ? inner : undefined,
      );
    }
    return this.literals.get(name);
  }

  valueOf(written: SyntaxNode, depth = 0): Node {
    const { grammar } = this;
    checkNesting(depth, written.from);
    const node = this.unwrapped(written);
    const span = { start: written.from, end: written.to };
    const value = grammar.scalarOf(node, this.source(node));
    if (value !== undefined) return { kind: 'scalar', ...span, value };
    if (grammar.objects.includes(node.name)) return this.objectOf(node, span, depth);
    if (grammar.lists.includes(node.name)) {
      const itemOf = (group: SyntaxNode[]): Node =>
        group.length === 1 ? this.valueOf(group[0] as SyntaxNode, depth + 1) : { kind: 'unknown', ...span };
      return { kind: 'array', ...span, items: groupsOf(node).map(itemOf) };
    }
    const target = grammar.names.includes(node.name) ? this.literalNamed(this.source(node), depth) : undefined;
    return target ? { kind: 'alias', ...span, target } : { kind: 'unknown', ...span };
  }

  private objectOf(node: SyntaxNode, { start, end }: Span, depth: number): Node {
    const form = node.name === 'ArgList' ? 'arguments' : 'braces';
    const object: ObjectNode = { kind: 'object', start: node.from, end, members: [], form, outerStart: start };
    let overridable = 0;
    for (const { key, value, isSpread, span } of this.grammar.entriesOf(node)) {
      const inner: Node = value ? this.valueOf(value, depth + 1) : { kind: 'unknown', ...span };
      const isName = key && (key.name === 'PropertyDefinition' || form === 'arguments');
      const name = key && (isName ? this.source(key) : this.grammar.scalarOf(key, this.source(key)));
      const base = isSpread ? (inner.kind === 'alias' ? inner.target : inner) : undefined;
      if (key && typeof name === 'string') {
        object.members.push({
          key: name,
          start: key.from,
          keyEnd: key.to,
          value: inner,
          isShorthand: key.from === inner.start,
        });
      } else if (base?.kind === 'object' && base.members.length <= MAX_NESTING) {
        object.isOpen ||= base.isOpen;
        if (base.isOpen) overridable = object.members.length;
        for (const member of base.members)
          object.members.push({ ...member, via: { ...span, owner: member.via?.owner ?? base } });
      } else {
        object.isOpen = true;
        if (isSpread) overridable = object.members.length;
      }
    }
    // A keyword argument cannot be given twice.
    if (form === 'braces') for (const member of object.members.slice(0, overridable)) member.isOverridable = true;
    return object;
  }
}

/** A text that is one expression. */
export function literalTree(text: string, grammar: Grammar): Tree {
  const program = new Program(text, grammar);
  const expression = program.syntax.topNode.firstChild?.firstChild;
  return { ...program.tree, roots: expression ? [program.valueOf(program.unwrapped(expression))] : [] };
}
