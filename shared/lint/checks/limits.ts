import { formatNumber } from '../../base/format';
import type { KnownField, ResolvedCall } from '../../calls/resolved-call';
import type { Limit, NumericSetting } from '../../protocols/capabilities';
import type { FixIntent, Problem } from '../engine/rule';
import { remove, setTo, turnOff } from '../fixes/intents';

export const SAMPLING: readonly NumericSetting[] = [
  'temperature',
  'top_p',
  'top_k',
  'presence_penalty',
  'frequency_penalty',
  'n',
];

const WHEN = {
  always: '',
  thinking: ' while it thinks',
  'not-thinking': ' while thinking is off',
  budgeted: ' while it thinks on a budget',
  'several-tools': ' with more than one tool',
};
export const phraseFor = (when: Limit['when'] = 'always'): string => WHEN[when];

export function rangeIn([min, max]: readonly [number, number]): string {
  if (min === max) return `only ${min}`;
  return Number.isFinite(max) ? `${formatNumber(min)} to ${formatNumber(max)}` : `at least ${formatNumber(min)}`;
}

function problemWith(call: ResolvedCall, field: KnownField<number>, limit: Limit): Problem {
  const { only, when, otherwise } = limit;
  const { key } = field.at;
  const isRefused = otherwise === 'refused';
  const outcome = isRefused ? 'the request is refused' : 'this value has no effect';
  const fact = only ? `takes ${rangeIn(only)} for ${key}` : `${isRefused ? 'takes no' : 'ignores'} ${key}`;
  const clamped = only && setTo(field, Math.min(Math.max(field.value, only[0]), only[1]));
  const isRange = only !== undefined && only[0] !== only[1];
  const fixes: (FixIntent | undefined)[] = isRange ? [clamped, remove(field)] : [remove(field), clamped];
  return {
    at: field.at,
    severity: isRefused ? 'error' : 'warning',
    message: `${call.name} ${fact}${phraseFor(when)}, so ${outcome}. ${isRange ? 'Choose a value in that range' : 'Remove it'}.`,
    fact: 'limits',
    isUniversal: call.protocol.capabilities.limits?.includes(limit),
    fixes: [...fixes, when === 'thinking' && !isLimitedWithoutThinking(call, field) ? turnOff(call) : undefined],
    suggestsModel: !isRange,
  };
}

const breaks = ({ of, only }: Limit, { binding, value }: KnownField<number>): boolean =>
  of.includes(binding.setting as NumericSetting) && (!only || value < only[0] || value > only[1]);

function isLimitedWithoutThinking({ capabilities }: ResolvedCall, field: KnownField<number>): boolean {
  return (
    capabilities.limits?.some(
      (limit) => limit.when !== 'thinking' && limit.when !== 'budgeted' && breaks(limit, field),
    ) ?? false
  );
}

/** For each of `settings`, the first limit that its value breaks, if that has the given outcome. */
export function brokenLimits(
  call: ResolvedCall,
  settings: readonly NumericSetting[],
  outcome: Limit['otherwise'],
): Problem[] {
  const problems: Problem[] = [];
  for (const setting of settings) {
    const field = call.get<number>(setting);
    const limit = field && call.capabilities.limits?.find((each) => breaks(each, field) && call.holds(each.when));
    if (field && limit?.otherwise === outcome) problems.push(problemWith(call, field, limit));
  }
  return problems;
}
