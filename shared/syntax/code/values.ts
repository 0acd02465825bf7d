import type { SyntaxNode } from '@lezer/common';
import { MAX_NESTING } from '../../base/limits';
import { checkNesting } from '../limit-error';
import type { Member, Node, ObjectNode, Span } from '../tree';
import { type FollowedName, follow } from './follow';
import { groupsOf, spanOf, statementAround } from './nodes';
import type { Program } from './program';
import type { BuildStep } from './steps';

const behindAlias = (node: Node): Node => (node.kind === 'alias' ? node.target : node);
const asUnknown = (member: Member): Member => ({
  ...member,
  value: { kind: 'unknown', start: member.value.start, end: member.value.end },
});

/** Turns the expressions of one program into nodes. An expression always gives the same node, so calls can share it. */
export class Values {
  private readonly nodes = new Map<string, Node>();
  private readonly expressions = new Map<Node, SyntaxNode>();

  constructor(private readonly program: Program) {}

  of(written: SyntaxNode, depth = 0): Node {
    const key = `${written.from} ${written.to}`;
    const known = this.nodes.get(key);
    if (known) return known;
    checkNesting(depth, written.from);
    // Set first, so that a value that refers to itself stays unknown.
    const unknown: Node = { kind: 'unknown', ...spanOf(written) };
    this.nodes.set(key, unknown);
    const node = this.literalOf(written, depth) ?? this.aliasOf(written, depth) ?? unknown;
    this.nodes.set(key, node);
    if (node === unknown) this.expressions.set(node, written);
    return node;
  }

  /** The expression of a value that is no literal. */
  expressionOf(node: Node): SyntaxNode | undefined {
    return this.expressions.get(node);
  }

  private literalOf(written: SyntaxNode, depth: number): Node | undefined {
    const { program } = this;
    const node = program.unwrapped(written);
    const span = spanOf(written);
    const value = program.scalarAt(node);
    if (value !== undefined) return { kind: 'scalar', ...span, value };
    if (program.grammar.objects.includes(node.name)) return this.objectOf(node, span, depth);
    if (!program.grammar.lists.includes(node.name)) return undefined;
    const itemOf = (group: SyntaxNode[]): Node =>
      group.length === 1 ? this.of(group[0] as SyntaxNode, depth + 1) : { kind: 'unknown', ...span };
    return { kind: 'array', ...span, items: groupsOf(node).map(itemOf) };
  }

  private aliasOf(written: SyntaxNode, depth: number): Node | undefined {
    const reference = follow(this.program, written);
    const { program, node, isDefault, steps = [] } = reference;
    const span = spanOf(written);
    if (program.scalarAt(node) !== undefined) return this.scalarAlias(span, reference);
    // A default dict is usually replaced, and a finding inside another file's dict would have no place in this one.
    if (node === written || isDefault || program !== this.program || steps.some(({ kind }) => kind === 'unknown'))
      return undefined;
    const target = this.of(node, depth + 1);
    if (target.kind === 'array' && steps.length === 0) return { kind: 'alias', ...span, target };
    if (target.kind !== 'object') return undefined;
    return { kind: 'alias', ...span, target: steps.reduce((object, step) => this.after(object, step, depth), target) };
  }

  private scalarAlias(span: Span, { program, node, isDefault, isNumber }: FollowedName): Node | undefined {
    const defined = program.values.of(node);
    // `temperature=None` as a default says nothing about what callers pass.
    if (defined.kind !== 'scalar' || (isDefault && (defined.value === null || defined.value === ''))) return undefined;
    const value = isNumber ? Number(defined.value) : defined.value;
    if (Number.isNaN(value)) return undefined;
    const here = program === this.program ? defined : { ...defined, ...span };
    const target = value === defined.value ? here : { ...here, value };
    return { kind: 'alias', ...span, target, isDefault, isImported: program !== this.program };
  }

  /** A copy of a dict after one step. */
  private after(object: ObjectNode, step: BuildStep, depth: number): ObjectNode {
    if (step.kind === 'read') {
      const isExposed = ({ key, value }: Member): boolean => key === step.key && behindAlias(value).kind !== 'scalar';
      return object.members.some(isExposed)
        ? { ...object, members: object.members.map((each) => (isExposed(each) ? asUnknown(each) : each)) }
        : object;
    }
    const statement = statementAround(step.at);
    const span = spanOf(statement);
    const merged = step.kind === 'merge' ? behindAlias(this.of(step.value, depth + 1)) : undefined;
    const owner = step.kind === 'set' ? this.assigned(step, statement, depth) : merged;
    const isOpen = owner?.kind !== 'object' || owner.isOpen;
    const kept = isOpen ? object.members.map((member) => ({ ...member, isOverridable: true })) : object.members;
    if (owner?.kind !== 'object') return { ...object, members: kept, isOpen };
    const added = owner.members.map((member) => ({
      ...(step.isConditional ? { ...asUnknown(member), isConditional: true } : member),
      via: { ...span, owner: member.via?.owner ?? owner },
    }));
    const members = [...kept.filter(({ key }) => !added.some((member) => member.key === key)), ...added];
    return { ...object, members, isOpen: object.isOpen || isOpen };
  }

  private assigned(
    { key, keyNode, value }: BuildStep & { kind: 'set' },
    statement: SyntaxNode,
    depth: number,
  ): ObjectNode {
    const node: Node = value ? this.of(value, depth + 1) : { kind: 'unknown', ...spanOf(keyNode) };
    const member = {
      key,
      start: keyNode.from,
      keyEnd: keyNode.to,
      value: node,
      statement: spanOf(statement),
      isConditional: !value,
    };
    // Python has no empty block.
    const isRequired = statement.parent?.getChildren('Statement').length === 1;
    return { kind: 'object', ...member.statement, form: 'statements', members: [{ ...member, isRequired }] };
  }

  private objectOf(node: SyntaxNode, { start, end }: Span, depth: number): Node {
    const form = node.name === 'ArgList' ? 'arguments' : 'braces';
    const object: ObjectNode = { kind: 'object', start: node.from, end, members: [], form, outerStart: start };
    let overridable = 0;
    for (const { key, value, isSpread, isPositional, span } of this.program.grammar.entriesOf(node)) {
      const inner: Node = value ? this.of(value, depth + 1) : { kind: 'unknown', ...span };
      const name = key && this.program.nameOf(key, node);
      const base = isSpread ? behindAlias(inner) : undefined;
      if (key && name !== undefined) {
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
      } else if (!isPositional || form !== 'arguments') {
        object.isOpen = true;
        if (isSpread) overridable = object.members.length;
      }
    }
    // A keyword argument cannot be given twice.
    if (form === 'braces') for (const member of object.members.slice(0, overridable)) member.isOverridable = true;
    return object;
  }
}
