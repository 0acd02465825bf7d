// What the generic rules report: each broken constraint, with its message and its fixes.

import type { ResolvedCall } from '../../calls/resolved-call';
import { constraintsFor, type LayeredConstraint } from '../../catalog/constraints';
import { type ConstraintRule, ruleFor } from '../../catalog/constraints/faults';
import type { ResolvedCapabilities } from '../../catalog/matrix';
import { consequenceOf } from '../checks/messages';
import { onAbsentKey } from '../checks/report-location';
import type { Problem } from '../engine/rule';
import { describeViolation, remedyFor } from './describe';
import { fixesForViolation } from './fixes';
import { RequestScope } from './request-scope';
import { kindOf, type Violation, violationsIn } from './violations';

/** Each fix is verified against the whole call, so a call with thousands of faults offers fixes for the first only. */
const MAX_FIXED = 25;

/** Counting tokens takes conversations that a request for a reply does not. */
const COUNTS_TOKENS = /tokens\/?(?:\?|$)/i;

const constraintsByModel = new WeakMap<ResolvedCapabilities, { model?: string; constraints: LayeredConstraint[] }>();

function constraintsOf({ capabilities, site }: ResolvedCall): LayeredConstraint[] {
  const model = site.model?.value;
  let known = constraintsByModel.get(capabilities);
  // The models that a host does not list share their capabilities.
  if (!known || known.model !== model) {
    known = { model, constraints: constraintsFor({ ...capabilities, model }) };
    constraintsByModel.set(capabilities, known);
  }
  return known.constraints;
}

export function violationsOfCall(call: ResolvedCall): Violation[] {
  if (call.isHalfTyped || COUNTS_TOKENS.test(call.site.url?.value ?? '')) return [];
  return violationsIn(new RequestScope(call), constraintsOf(call));
}

function problemWith(call: ResolvedCall, violation: Violation): Problem {
  const { at, all, constraint, owner, outcome } = violation;
  const name = { protocol: call.protocolName, host: call.hostName, model: call.modelName }[owner];
  const isFixed = all.slice(0, MAX_FIXED).includes(at);
  return {
    ...(at === call.site.root ? onAbsentKey(call) : { at, span: constraint.of && at.keySpan }),
    kind: kindOf(constraint),
    outcome,
    message: [
      describeViolation(violation, name),
      outcome === 'ignored' ? undefined : consequenceOf(outcome),
      remedyFor(constraint),
    ],
    wording: constraint.wording,
    isUniversal: owner === 'protocol',
    fixes: isFixed ? fixesForViolation(violation, call) : undefined,
  };
}

/** The rules run one after another on a call, and share one pass over its constraints. */
const problemsByCall = new WeakMap<ResolvedCall, [ConstraintRule, Problem][]>();

/** The constraints that a call breaks: those that one rule reports, or all. */
export function brokenConstraints(call: ResolvedCall, rule?: ConstraintRule): Problem[] {
  const problems =
    problemsByCall.get(call) ??
    violationsOfCall(call).map((each): [ConstraintRule, Problem] => [
      ruleFor(each.constraint.fault),
      problemWith(call, each),
    ]);
  problemsByCall.set(call, problems);
  return problems.filter(([code]) => code === (rule ?? code)).map(([, problem]) => problem);
}
