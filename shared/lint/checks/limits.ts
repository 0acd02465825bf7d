import type { Message } from '../../base/message';
import { defineMessages } from '../../base/message';
import type { KnownField, ResolvedCall } from '../../calls/resolved-call';
import type { Limit, NumericSetting } from '../../protocols/capabilities';
import type { FixIntent, Problem } from '../engine/rule';
import { remove, setTo, turnOff } from '../fixes/intents';
import { ignoredKey, onlyFrom, onlyRange, onlyValue, unsupportedKey } from './limit-messages';
import { consequenceOf, remedies } from './messages';

export const SAMPLING: readonly NumericSetting[] = [
  'temperature',
  'top_p',
  'top_k',
  'presence_penalty',
  'frequency_penalty',
  'n',
];

const messages = defineMessages('limit', {
  useRange: 'Use a supported value.',
});

function describeLimit(model: string, key: string, { only, when = 'always', otherwise }: Limit): Message {
  if (!only) return (otherwise === 'refused' ? unsupportedKey : ignoredKey)[when]({ model, key });
  const [min, max] = only;
  if (min === max) return onlyValue[when]({ model, key, value: String(min) });
  return Number.isFinite(max) ? onlyRange[when]({ model, key, min, max }) : onlyFrom[when]({ model, key, min });
}

function problemWith(call: ResolvedCall, field: KnownField<number>, limit: Limit): Problem {
  const { only, when, otherwise: outcome } = limit;
  const { key } = field.at;
  const clamped = only && setTo(field, Math.min(Math.max(field.value, only[0]), only[1]));
  const isRange = only !== undefined && only[0] !== only[1];
  const fixes: (FixIntent | undefined)[] = isRange ? [clamped, remove(field)] : [remove(field), clamped];
  return {
    at: field.at,
    outcome,
    message: [
      describeLimit(call.modelName, key, limit),
      only || outcome === 'refused' ? consequenceOf(outcome) : undefined,
      isRange ? messages.useRange() : remedies.remove({ key }),
    ],
    basis: 'limits',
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
