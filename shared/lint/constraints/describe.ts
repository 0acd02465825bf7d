import { quote } from '../../base/format';
import { anyOf, type Message, type MessageValue } from '../../base/message';
import { FAULTS, type Fault, ruleFor } from '../../catalog/constraints/faults';
import { CONSTRAINT_REMEDIES } from '../../catalog/constraints/remedies';
import type { Constraint } from '../../catalog/constraints/types';
import { shownKey } from '../fixes/intents';
import type { Violation } from './violations';

type Values = Record<'name' | 'key' | 'quotedKey' | 'value' | 'count' | 'use' | 'max' | 'allowed', MessageValue>;
type Describer = (values: Values) => Message;

function valuesOf({ use, max = 0, except }: Constraint): Pick<Values, 'use' | 'max' | 'allowed'> {
  const allowed = Array.isArray(except) ? except.map((each) => (/^\d+$/.test(each) ? each : `"${each}"`)) : [];
  return { use: typeof use === 'number' ? use : String(use), max, allowed: anyOf(allowed) };
}

export const remedyFor = (constraint: Constraint): Message =>
  CONSTRAINT_REMEDIES[constraint.fault](valuesOf(constraint));

/** What is wrong. `name` is the host or the model. */
export function describeViolation({ constraint, at, count }: Violation, name: string): Message {
  const { fault } = constraint;
  const problems: Partial<Record<Fault, Describer>> = FAULTS[ruleFor(fault)];
  const value = quote(at.scalar ?? (at.isList ? [] : {}));
  return (problems[fault] as Describer)({
    ...valuesOf(constraint),
    name,
    key: shownKey(at.key),
    quotedKey: quote(at.key),
    value,
    count,
  });
}
