// What a program does to a dict or a list between its definition and a use.
import type { SyntaxNode } from '@lezer/common';
import { MAX_NESTING } from '../../base/limits';
import { groupsOf } from './nodes';
import type { Program } from './program';
import { type Definition, type Occurrence, runsBetween, type Variable } from './variables';

export type BuildStep = { at: SyntaxNode; isConditional?: boolean } & (
  | /** `params["top_p"] = 0.5`. Without a value, the key is removed or set to something unreadable. */
  { kind: 'set'; key: string; keyNode: SyntaxNode; value?: SyntaxNode }
  /** `params.update(…)` */
  | { kind: 'merge'; value: SyntaxNode }
  /** `params["messages"]`, through which a list or a dict inside may be changed. */
  | { kind: 'read'; key?: string }
  /** Anything may have changed. */
  | { kind: 'unknown' }
);

const READING_METHODS = ['get', 'keys', 'values', 'items', 'copy'];
const KEYED_METHODS = ['pop', 'setdefault'];
const PRINTERS = ['print', 'log', 'debug', 'info', 'len', 'dumps', 'stringify'];

function methodStep(program: Program, at: SyntaxNode, method: string, list: SyntaxNode): BuildStep {
  const groups = groupsOf(list);
  const first = groups[0]?.length === 1 ? groups[0][0] : undefined;
  const key = first && program.stringAt(first);
  if (method === 'update' && (!first || groups.length === 1)) return { at, kind: 'merge', value: first ?? list };
  if (KEYED_METHODS.includes(method) && first && key !== undefined) return { at, kind: 'set', key, keyNode: first };
  return READING_METHODS.includes(method) ? { at, kind: 'read', key } : { at, kind: 'unknown' };
}

function memberStep(program: Program, at: SyntaxNode): BuildStep {
  const { key, keyNode } = program.keyOf(at);
  const list = at.parent?.name === 'CallExpression' && at.parent.getChild('ArgList');
  if (list) return methodStep(program, at, key ?? '', list);
  const assignment = program.grammar.assignmentAt(at);
  if (!assignment && !['del', 'delete'].includes(at.prevSibling?.name ?? '')) return { at, kind: 'read', key };
  return key === undefined || !keyNode
    ? { at, kind: 'unknown' }
    : { at, kind: 'set', key, keyNode, value: assignment?.value };
}

export function buildStepAt(program: Program, name: SyntaxNode): BuildStep | undefined {
  let at = name;
  while (at.parent && program.unwrapped(at.parent).from === name.from && program.unwrapped(at.parent).to === name.to)
    at = at.parent;
  const { parent, prevSibling: before, nextSibling: after } = at;
  if (parent?.name === 'MemberExpression') return before ? undefined : memberStep(program, parent);
  if (parent?.name === 'ArgList') {
    if (before?.name === '**' || before?.name === 'Spread' || after?.name === 'AssignOp') return undefined;
    const callee = parent.parent ? (program.calleeOf(parent.parent).at(-1) ?? at) : at;
    const calleeName = program.lastNameOf(callee);
    const { readOnlyFunctions, records } = program.vocabulary;
    return [PRINTERS, readOnlyFunctions, records].some((names) => names.includes(calleeName))
      ? undefined
      : { at, kind: 'unknown' };
  }
  // After `b = a`, `b.clear()` changes `a` too.
  return before?.name === 'AssignOp' || before?.name === 'Equals' ? { at, kind: 'unknown' } : undefined;
}

const known = new WeakMap<Variable, [Occurrence, BuildStep][]>();

/** The steps that may run between a definition and a use, in order. */
export function stepsBetween(
  program: Program,
  variable: Variable,
  definition: Definition,
  use?: Occurrence,
): BuildStep[] {
  const all =
    known.get(variable) ??
    variable.reads.flatMap((read): [Occurrence, BuildStep][] => {
      const step = buildStepAt(program, read.node);
      return step ? [[read, step]] : [];
    });
  known.set(variable, all);
  if (all.length > MAX_NESTING) return [{ at: definition.node, kind: 'unknown' }];
  return all.flatMap(([read, step]) => {
    const runs = read.node.from === use?.node.from ? 'never' : runsBetween(definition, read, use);
    return runs === 'never' ? [] : { ...step, isConditional: runs === 'maybe' };
  });
}
