// Finds the values that break constraints. It knows nothing of calls, so a schema can be checked on its own too.

import type { Outcome } from '../../calls/outcome';
import type { LayeredConstraint } from '../../catalog/constraints';
import { ruleFor } from '../../catalog/constraints/faults';
import type { Constraint } from '../../catalog/constraints/types';
import type { NodePath } from '../../syntax/node-path';
import { isUndecided, type SelectorScope, select } from '../../syntax/select';
import type { Node } from '../../syntax/tree';

/** What is checked: the values that selectors start from, and the facts that are not written among them. */
export interface CheckedRequest extends SelectorScope {
  holds(condition: NonNullable<Constraint['condition']>): boolean;
  /** False unless it is certain. */
  lacksHeader(name: string, text?: string): boolean;
}

export interface Violation extends LayeredConstraint {
  at: NodePath;
  outcome: Outcome;
  /** How many values the constraint counted. */
  count: number;
  /** All the values that break the same constraint. */
  all: NodePath[];
}

const OUTCOMES: readonly Outcome[] = ['refused', 'possibly-refused', 'ignored', 'harmless'];

function applies({ when, unless, condition, lacksHeader }: Constraint, request: CheckedRequest): boolean {
  if (condition && !request.holds(condition)) return false;
  if (lacksHeader && !request.lacksHeader(lacksHeader.name, lacksHeader.text)) return false;
  if (when && select(when, request).found.length === 0) return false;
  const exceptions = unless && select(unless, request);
  return !exceptions || (exceptions.found.length === 0 && !exceptions.isPartial);
}

function hasFaultyText(at: NodePath, { of, matching, except }: Constraint): boolean {
  if (!matching && !except) return true;
  if (!of && (at.scalar === undefined || isUndecided(at))) return false;
  const text = of ? at.key : String(at.scalar);
  const isAccepted = except instanceof RegExp ? except.test(text) : except?.includes(text);
  return !isAccepted && (matching?.test(text) ?? true);
}

function repeatedIn(values: NodePath[]): NodePath[] {
  const seen = new Set<string>();
  return values.filter(({ name }) => name !== undefined && seen.size === seen.add(name).size);
}

function outOfOrder(
  values: NodePath[],
  { earlier, later }: NonNullable<Constraint['order']>,
  scope: SelectorScope,
): NodePath[] {
  const first = values.findIndex((at) => select(earlier, scope, at).found.length > 0);
  return first < 0 ? [] : values.slice(first + 1).flatMap((at) => select(later, scope, at).found);
}

function faultsAmong(values: NodePath[], constraint: Constraint, scope: SelectorScope): NodePath[] {
  const { max, isRepeated, order } = constraint;
  if (max !== undefined) return values.slice(max, max + 1);
  if (isRepeated) return repeatedIn(values);
  return order ? outOfOrder(values, order, scope) : values;
}

function violationsOf(layered: LayeredConstraint, request: CheckedRequest): Violation[] {
  const { constraint } = layered;
  const { within, outcome = 'refused' } = constraint;
  const found: Pick<Violation, 'at' | 'count'>[] = [];
  for (const base of within ? select(within, request).found : [undefined]) {
    const values = select(constraint.at, request, base).found.filter((at) => hasFaultyText(at, constraint));
    for (const at of faultsAmong(values, constraint, request)) found.push({ at, count: values.length });
  }
  if (found.length === 0 || !applies(constraint, request)) return [];
  const all = found.map(({ at }) => at);
  return found.map((each) => ({ ...layered, ...each, outcome, all }));
}

/** A schema can have several faults, each with its own remedy. Any other value gets one finding. */
export const kindOf = ({ fault }: Constraint): string | undefined =>
  ruleFor(fault) === 'invalid-schema' ? fault : undefined;

/** Where two constraints find the same fault, the more certain one counts. */
export function violationsIn(request: CheckedRequest, constraints: readonly LayeredConstraint[]): Violation[] {
  const seen = new Map<Node, Set<string>>();
  return constraints
    .flatMap((each) => violationsOf(each, request))
    .sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome))
    .filter(({ at, constraint: { fault } }) => {
      const faults = seen.get(at.written) ?? new Set();
      seen.set(at.written, faults);
      return faults.size < faults.add(fault).size;
    });
}
