import type { SyntaxNode } from '@lezer/common';
import { MAX_NESTING } from '../../base/limits';
import type { Assignment, Grammar, Source } from './grammar';
import { encloses, statementAround } from './nodes';

export interface Scope {
  kind: 'function' | 'class' | 'block' | 'file';
  node?: SyntaxNode;
  parent?: Scope;
  /** A function's `return` statements. */
  returns: SyntaxNode[];
}

export interface Occurrence {
  node: SyntaxNode;
  scope: Scope;
}

export type Definition = Occurrence & Assignment;

export interface Variable {
  definitions: Definition[];
  reads: Occurrence[];
}

const LOOPS = ['ForStatement', 'WhileStatement', 'DoStatement'];
const FIELD = 'this.';

export const fieldNamed = (name: string): string => FIELD + name;
const normalized = (name: string): string => name.replace(/^(?:self|cls)\./, FIELD);

export function around(scope: Scope, kind: Scope['kind']): Scope {
  let outer = scope;
  while (outer.parent && outer.kind !== kind) outer = outer.parent;
  return outer;
}

/** Whether `later` is in the block of `earlier`'s statement, and so cannot be reached around it. */
function isDominated(earlier: SyntaxNode, later: SyntaxNode): boolean {
  const block = statementAround(earlier).parent;
  return !block || (block.name !== 'IfStatement' && encloses(block, later));
}

/** Where the code ends that can run between `definition` and `use`: after the outermost loop that has only `use`. */
function reachOf(definition: SyntaxNode, use: SyntaxNode): number {
  let end = use.from;
  for (let node = use.parent; node && !encloses(node, definition); node = node.parent)
    if (LOOPS.includes(node.name)) end = node.to;
  return end;
}

/** Whether `change` runs between a variable's definition and a use of it. Another file's use has no occurrence. */
export function runsBetween(
  definition: Occurrence,
  change: Occurrence,
  use?: Occurrence,
): 'always' | 'maybe' | 'never' {
  const [home, own] = [around(definition.scope, 'function'), around(change.scope, 'function')];
  if (own === home && change.node.from < definition.node.from) return 'never';
  if (!use || around(use.scope, 'function') !== own)
    return own === home && isDominated(change.node, definition.node) ? 'always' : 'maybe';
  if (change.node.from < use.node.from) return isDominated(change.node, use.node) ? 'always' : 'maybe';
  // A function may be called again, and then sees what it did to an outer variable.
  return own !== home || change.node.from < reachOf(definition.node, use.node) ? 'maybe' : 'never';
}

/** The names of one file, sorted into variables when they are first asked for. */
export class Variables {
  readonly file: Scope = { kind: 'file', returns: [] };
  private readonly scopes = new Map<number, Scope>();
  private readonly occurrences = new Map<string, Occurrence[]>();
  private readonly scopesOfNames = new Map<number, Scope>();
  private readonly sorted = new Map<string, Map<Scope, Variable>>();

  constructor(
    private readonly grammar: Grammar,
    private readonly source: Source,
  ) {}

  addScope(kind: Scope['kind'], node: SyntaxNode, parent: Scope): Scope {
    const scope = { kind, node, parent, returns: [] };
    this.scopes.set(node.from, scope);
    return scope;
  }

  add(written: string, node: SyntaxNode, inner: Scope): void {
    const name = normalized(written);
    // The name of a function or a class belongs to the scope around it.
    const isOwnName =
      inner.kind !== 'block' &&
      inner.node?.from === node.parent?.from &&
      inner.node?.name === node.parent?.name &&
      inner.node?.to !== node.to;
    const scope = (isOwnName && inner.parent) || inner;
    this.scopesOfNames.set(node.from, scope);
    const all = this.occurrences.get(name);
    if (all) all.push({ node, scope });
    else this.occurrences.set(name, [{ node, scope }]);
  }

  /** The scope that a function or a class opens. */
  scopeOf(node: SyntaxNode): Scope | undefined {
    const scope = this.scopes.get(node.from);
    return scope?.node?.name === node.name && scope.node.to === node.to ? scope : undefined;
  }

  occurrenceAt(node: SyntaxNode): Occurrence {
    return { node, scope: this.scopesOfNames.get(node.from) ?? this.file };
  }

  all(): Variable[] {
    return [...this.occurrences.keys()].flatMap((name) => [...this.variablesNamed(name).values()]);
  }

  /** The variable that a name means in a scope. */
  named(written: string, scope: Scope): Variable | undefined {
    const name = normalized(written);
    const variables = this.variablesNamed(name);
    const variable = variables.get(this.ownerOf(name, scope, variables));
    if (variable?.definitions.length || !name.startsWith(FIELD)) return variable;
    // A base class in the same file may set the field.
    const [only, second] = [...variables.values()].filter(({ definitions }) => definitions.length > 0);
    const inherits =
      around(scope, 'class').node?.getChild('ArgList') ?? around(scope, 'class').node?.getChild('extends');
    return second || !inherits ? undefined : only;
  }

  private ownerOf(name: string, start: Scope, declared: ReadonlyMap<Scope, unknown>): Scope {
    if (name.includes('.')) return name.startsWith(FIELD) ? around(start, 'class') : this.file;
    let scope = start;
    // A method does not see the names of its class.
    while (scope.parent && (!declared.has(scope) || (scope.kind === 'class' && scope !== start))) scope = scope.parent;
    return scope;
  }

  private variablesNamed(name: string): Map<Scope, Variable> {
    const known = this.sorted.get(name);
    if (known) return known;
    const all = (this.occurrences.get(name) ?? []).map((at) => ({ at, is: this.grammar.assignmentAt(at.node) }));
    const declared = new Map(all.filter(({ is }) => is?.declares).map(({ at }) => [at.scope, true]));
    for (const { at, is } of all) if (is?.isOuter) declared.delete(at.scope);
    const variables = new Map<Scope, Variable>();
    for (const { at, is } of all) {
      const owner = this.ownerOf(name, at.scope, declared);
      const variable = variables.get(owner) ?? { definitions: [], reads: [] };
      variables.set(owner, variable);
      if (!is) variable.reads.push(at);
      else if (!is.isOuter && is.value?.from !== at.node.from) variable.definitions.push({ ...at, ...is });
    }
    this.sorted.set(name, variables);
    return variables;
  }

  /** The definition whose value a use gets: the only one, or the one that must have run last. */
  reaching({ definitions }: Variable, use?: Occurrence): Definition | undefined {
    if (definitions.length < 2 || definitions.length > MAX_NESTING) return definitions[1] ? undefined : definitions[0];
    const home = use && around(use.scope, 'function');
    if (use && definitions.every(({ scope }) => around(scope, 'function') === home)) {
      const index = definitions.findLastIndex(({ node, value }) => Math.max(node.to, value?.to ?? 0) <= use.node.from);
      const [last, next] = [definitions[index], definitions[index + 1]];
      const isUndone =
        last &&
        next &&
        !(next.value && encloses(next.value, use.node)) &&
        next.node.from < reachOf(last.node, use.node);
      if (last && !isUndone && isDominated(last.node, use.node)) return last;
      if (last && !isUndone && index === 1 && this.fillsIn(last) && !this.hasValue(definitions[0]))
        return { ...last, isDefault: true };
    }
    // `client = None` stands in until the client is made.
    const [made, other] = definitions.filter((each) => !each.value || each.isDefault || this.hasValue(each));
    return !other && made?.value?.getChild('ArgList') ? made : undefined;
  }

  private hasValue(definition: Definition | undefined): boolean {
    const value = definition?.value;
    return value !== undefined && this.grammar.scalarOf(value, this.source(value)) !== null;
  }

  /** `if model is None: model = "kimi-k3"`, or `if (!model) model = "kimi-k3"`. */
  private fillsIn({ node }: Definition): boolean {
    const block = statementAround(node).parent;
    const branch = block?.name === 'IfStatement' ? block : block?.parent;
    const condition = branch?.name === 'IfStatement' && !branch.getChild('else') && branch.firstChild?.nextSibling;
    const tested =
      condition && /^\(?(?:(?:not |!)(\w+)|(\w+) (?:is None|===? (?:null|undefined)))\)?$/.exec(this.source(condition));
    return tested ? (tested[1] ?? tested[2]) === this.source(node) : false;
  }
}
