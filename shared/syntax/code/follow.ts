import type { SyntaxNode } from '@lezer/common';
import type { Forwarding } from './grammar';
import { childrenOf, groupsOf } from './nodes';
import type { Program } from './program';
import { type BuildStep, stepsBetween } from './steps';
import { fieldNamed, type Occurrence, type Scope } from './variables';

/** An expression, and what was learned on the way to it. */
export interface FollowedName {
  program: Program;
  node: SyntaxNode;
  /** A caller or the environment may give another value. */
  isDefault?: boolean;
  /** Its text is converted to a number. */
  isNumber?: boolean;
  /** What happens to it before it is used. */
  steps?: BuildStep[];
}

/** Real code needs a few. The limit ends a cycle such as `a = b; b = a`. */
const MAX_HOPS = 48;

class Follower {
  private hops = MAX_HOPS;

  follow(start: FollowedName): FollowedName {
    let reference = start;
    for (let next: FollowedName | undefined = start; next; next = this.hops-- > 0 ? this.next(reference) : undefined)
      reference = next;
    return reference;
  }

  private next(from: FollowedName): FollowedName | undefined {
    const { program } = from;
    const node = program.unwrapped(from.node);
    if (node.name === 'MemberExpression' || program.grammar.names.includes(node.name)) return this.named(from, node);
    const forwarding = program.grammar.forwardingOf(node, program.source);
    return forwarding ? this.forwarded(from, forwarding) : this.returned(from, node);
  }

  private named(from: FollowedName, node: SyntaxNode): FollowedName | undefined {
    const { program } = from;
    const use = program.variables.occurrenceAt(node);
    const [first = '', ...rest] = program.chainOf(node).map((part) => program.lastNameOf(part));
    const imported = program.importNamed(first, use.scope);
    if (imported && !rest.includes('') && !program.isAssigned(program.dottedNameOf(node)))
      return this.imported(from, [...imported, ...rest]);
    const defined = this.variable(from, program.dottedNameOf(node), use.scope, use);
    if (
      defined ||
      node.name !== 'MemberExpression' ||
      !node.firstChild ||
      program.isAssigned(program.dottedNameOf(node))
    )
      return defined;
    return this.member(from, this.follow({ program, node: node.firstChild }), program.keyOf(node).key);
  }

  private variable(from: FollowedName, name: string, scope: Scope, use?: Occurrence): FollowedName | undefined {
    const { program } = from;
    const variable = program.variables.named(name, scope);
    const definition = variable && program.variables.reaching(variable, use);
    if (!variable || !definition?.value) return undefined;
    const steps = [...stepsBetween(program, variable, definition, use), ...(from.steps ?? [])];
    return { ...from, node: definition.value, isDefault: from.isDefault || definition.isDefault, steps };
  }

  private imported(from: FollowedName, qualified: readonly string[]): FollowedName | undefined {
    const found = this.hops-- > 0 ? from.program.project?.find(from.program, qualified) : undefined;
    if (!found) return undefined;
    const { program, names } = found;
    const [first = '', ...rest] = names;
    const onward = program.imports.get(first);
    if (onward) return this.imported({ ...from, program }, [...onward, ...rest]);
    const named = this.variable({ ...from, program }, first, program.variables.file);
    const whole = program.defaultExport && { ...from, program, node: program.defaultExport };
    return (named ? rest : names).reduce<FollowedName | undefined>(
      (object, key) => object && this.member(from, this.follow(object), key),
      named ?? whole ?? this.variable({ ...from, program }, 'module.exports', program.variables.file),
    );
  }

  /** A member of a dict, of a class, or of an instance that was made without arguments. */
  private member(from: FollowedName, object: FollowedName, key: string | undefined): FollowedName | undefined {
    const { program, steps = [] } = object;
    const isChanged = steps.some((step) => step.kind === 'merge' || (step.kind === 'set' && step.key === key));
    if (key === undefined || isChanged) return undefined;
    const node = program.unwrapped(object.node);
    // A function that is given the object may change it, though few do.
    const isDefault = from.isDefault || object.isDefault || steps.some(({ kind }) => kind === 'unknown');
    const changes = steps.flatMap((step): BuildStep[] =>
      step.kind === 'read' && step.key === key ? [{ at: step.at, kind: 'unknown' }] : [],
    );
    const inner = { ...from, program, isDefault, steps: [...changes, ...(from.steps ?? [])] };
    if (program.grammar.objects.includes(node.name)) {
      const entry = program.grammar
        .entriesOf(node)
        .findLast((each) => !each.key || program.nameOf(each.key, node) === key);
      return entry?.key && entry.value ? { ...inner, node: entry.value } : undefined;
    }
    const made = this.calledWithoutArguments(object, node) ?? object;
    const scope = made.program.variables.scopeOf(made.node);
    return scope?.kind === 'class'
      ? this.variable({ ...inner, program: made.program }, fieldNamed(key), scope)
      : undefined;
  }

  private forwarded(
    from: FollowedName,
    { value, preferred, lookup, isDefault, isNumber }: Forwarding,
  ): FollowedName | undefined {
    const { program } = from;
    const object = lookup && this.follow({ program, node: lookup.object });
    const given = preferred
      ? this.follow({ ...from, node: preferred })
      : object && this.member(from, object, program.stringAt(lookup.key));
    if (given && (object || given.program.scalarAt(given.node))) return given;
    return { ...from, node: value, isDefault: from.isDefault || isDefault, isNumber: from.isNumber || isNumber };
  }

  /** What `get_model()` returns, if it has one `return`. */
  private returned(from: FollowedName, call: SyntaxNode): FollowedName | undefined {
    const callee = this.calledWithoutArguments(from, call);
    const scope = callee?.program.variables.scopeOf(callee.node);
    if (!callee || scope?.kind !== 'function') return undefined;
    const [only, second] = scope.returns;
    const isExpression = callee.node.name === 'ArrowFunction' && callee.node.lastChild?.name !== 'Block';
    const value = isExpression ? callee.node.lastChild : only && !second && childrenOf(only)[1];
    return value ? { ...from, program: callee.program, node: value } : undefined;
  }

  private calledWithoutArguments({ program }: FollowedName, call: SyntaxNode): FollowedName | undefined {
    const list = call.name === 'CallExpression' || call.name === 'NewExpression' ? call.getChild('ArgList') : null;
    const callee = list && groupsOf(list).length === 0 && program.calleeOf(call).at(-1);
    return callee ? this.follow({ program, node: callee }) : undefined;
  }
}

/** Follows names, members, defaults and imports as far as they can be read. Nothing is run. */
export const follow = (program: Program, node: SyntaxNode): FollowedName => new Follower().follow({ program, node });
