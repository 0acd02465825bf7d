import { defineMessages } from '../../base/message';
import type { KnownField, ResolvedCall } from '../../calls/resolved-call';
import { aliasOf, unsupportedOutcome } from '../../calls/support';
import { EFFORTS, type Effort } from '../../protocols/capabilities';
import { consequenceOf, outcomes, remedies } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { remove, removeKey, setTo, turnOn } from '../fixes/intents';

const messages = defineMessages('conflicting-options', {
  whileDisabled: '{model} does not support `{key}` when thinking is disabled.',
  effortWhileDisabled: '{model} only supports efforts up to "{highest}" when thinking is disabled.',
  effortDisables: '{model} disables thinking at effort "{effort}", but `{key}` enables it.',
  effortAndBudget: '{model} does not support an effort and a thinking budget together.',
  exclusive: '`{key}` cannot be used together with `{other}`.',
  setTwice:
    '`{key}` and `{other}` give the same setting different values. One will be ignored, or the request will be rejected.',
});

function levelWhileOff(call: ResolvedCall, field: KnownField | undefined): Problem | undefined {
  const mode = call.get('mode');
  if (!field || mode?.value !== 'disabled' || call.thinks !== false) return undefined;
  const { thinking, aliases, effortWithoutThinking: highest } = call.capabilities;
  const isEffort = field.binding.setting === 'effort';
  if (isEffort && (field.value === 'none' || aliasOf(aliases, String(field.value)) === 'off')) return undefined;
  if (isEffort && highest && EFFORTS.indexOf(field.value as Effort) <= EFFORTS.indexOf(highest)) return undefined;
  const outcome = unsupportedOutcome(call, field, 'effort-while-off');
  const [model, key] = [call.modelName, field.at.key];
  const conflict =
    isEffort && highest ? messages.effortWhileDisabled({ model, highest }) : messages.whileDisabled({ model, key });
  return {
    at: field.at,
    outcome,
    message: [
      conflict,
      consequenceOf(outcome),
      (thinking === 'never' ? remedies.remove : remedies.removeOrEnable)({ key }),
    ],
    fixes: [isEffort && highest ? setTo(field, highest) : undefined, remove(field), turnOn(call)],
  };
}

function offWhileOn(call: ResolvedCall): Problem[] {
  const [mode, effort] = [call.get('mode'), call.get<string>('effort')];
  if (mode?.value !== 'enabled' || !effort || mode.layer !== effort.layer) return [];
  if (aliasOf(call.capabilities.aliases, effort.value) !== 'off') return [];
  const conflict = messages.effortDisables({ model: call.modelName, effort: effort.value, key: mode.at.key });
  return [
    {
      at: effort.at,
      outcome: 'ignored',
      message: [conflict, remedies.removeOne()],
      fixes: [remove(effort), remove(mode)],
    },
  ];
}

function effortWithBudget(call: ResolvedCall): Problem | undefined {
  const [effort, budget] = [call.get('effort'), call.get('budget')];
  const { effortOrBudget, efforts, budget: range } = call.capabilities;
  if (!effort || !budget || !effortOrBudget || efforts?.length === 0 || call.thinks === false) return undefined;
  // The unsupported budget is the cause, and has its own rule.
  if (range === false && unsupportedOutcome(call, budget) === 'unmappable') return undefined;
  return {
    at: budget.at,
    outcome: 'refused',
    message: [messages.effortAndBudget({ model: call.modelName }), outcomes.refused(), remedies.removeOne()],
    basis: 'effortOrBudget',
    fixes: [remove(budget), range === false ? undefined : remove(effort)],
  };
}

function exclusiveOptions({ settings }: ResolvedCall): Problem[] {
  return [...settings.fields.values()].flatMap((field): Problem[] => {
    const other = field.binding.excludes && settings.fields.get(field.binding.excludes);
    if (!other) return [];
    const conflict = messages.exclusive({ key: field.at.key, other: other.at.key });
    return [
      {
        at: field.at,
        outcome: 'refused',
        message: [conflict, outcomes.refused(), remedies.removeOne()],
        fixes: [remove(field), remove(other)],
      },
    ];
  });
}

function givenTwice(call: ResolvedCall): Problem[] {
  return call.settings.overridden.flatMap(({ field, by }): Problem[] => {
    const isKnown = field.value !== undefined && by.value !== undefined;
    if (field.layer !== by.layer || field.binding.isFallback || !isKnown || field.value === by.value) return [];
    const conflict = messages.setTwice({ key: field.at.key, other: by.at.key });
    return [
      {
        at: field.at,
        outcome: 'possibly-refused',
        message: [conflict, remedies.removeOne()],
        fixes: [removeKey(call, field.at), removeKey(call, by.at)],
      },
    ];
  });
}

export const rule: Rule = {
  code: 'conflicting-options',
  description:
    'Two options conflict. Examples are an effort with thinking disabled, or an effort and a budget where the vendor accepts only one of them.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { mode: disabled, effort: high }',
  about: ['mode', 'budget', 'option', 'overridden'],
  check(call): Problem[] {
    const whileOff = [call.get('effort'), call.get('budget')].map((field) => levelWhileOff(call, field));
    const problems = [...whileOff, effortWithBudget(call)].filter((problem) => problem !== undefined);
    return [...problems, ...offWhileOn(call), ...exclusiveOptions(call), ...givenTwice(call)];
  },
};
