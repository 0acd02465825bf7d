import type { KnownField, ResolvedCall } from '../../calls/resolved-call';
import { EFFORTS, type Effort } from '../../protocols/capabilities';
import { aliasOf, unsupportedOutcome } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { remove, removeKey, setTo, turnOn } from '../fixes/intents';

function levelWhileOff(call: ResolvedCall, field: KnownField | undefined): Problem | undefined {
  const mode = call.get('mode');
  if (!field || mode?.value !== 'disabled' || call.thinks !== false) return undefined;
  const { aliases, effortWithoutThinking: highest } = call.capabilities;
  const isEffort = field.binding.setting === 'effort';
  if (isEffort && (field.value === 'none' || aliasOf(aliases, String(field.value)) === 'off')) return undefined;
  if (isEffort && highest && EFFORTS.indexOf(field.value as Effort) <= EFFORTS.indexOf(highest)) return undefined;
  const { severity, outcome } = unsupportedOutcome(call, field, 'effort-while-off');
  const limit = isEffort && highest ? `takes efforts only up to ${highest}` : `takes no ${field.binding.setting}`;
  return {
    at: field.at,
    severity,
    message: `${call.name} ${limit} while thinking is off, so ${outcome}. Remove ${field.at.key}, or turn thinking on.`,
    fixes: [isEffort && highest ? setTo(field, highest) : undefined, remove(field), turnOn(call)],
  };
}

function offWhileOn(call: ResolvedCall): Problem[] {
  const [mode, effort] = [call.get('mode'), call.get<string>('effort')];
  if (mode?.value !== 'enabled' || !effort || mode.layer !== effort.layer) return [];
  if (aliasOf(call.capabilities.aliases, effort.value) !== 'off') return [];
  const message = `${call.name} stops thinking at the effort ${effort.value}, which contradicts ${mode.at.key}. Remove one.`;
  return [{ at: effort.at, severity: 'warning', message, fixes: [remove(effort), remove(mode)] }];
}

function effortWithBudget(call: ResolvedCall): Problem | undefined {
  const [effort, budget] = [call.get('effort'), call.get('budget')];
  const { effortOrBudget, efforts, budget: range } = call.capabilities;
  if (!effort || !budget || !effortOrBudget || efforts?.length === 0 || call.thinks === false) return undefined;
  if (range === false && budget.layer.isProviderConfig) return undefined;
  return {
    at: budget.at,
    severity: 'error',
    message: `${call.name} takes an effort or a budget, and refuses both together. Remove one.`,
    fact: 'effortOrBudget',
    fixes: [remove(budget), range === false ? undefined : remove(effort)],
  };
}

function exclusiveOptions({ settings }: ResolvedCall): Problem[] {
  return [...settings.fields.values()].flatMap((field): Problem[] => {
    const other = field.binding.excludes && settings.fields.get(field.binding.excludes);
    if (!other) return [];
    const message = `${field.at.key} cannot be sent with ${other.at.key}, so the request is refused. Remove one.`;
    return [{ at: field.at, severity: 'error', message, fixes: [remove(field), remove(other)] }];
  });
}

function givenTwice(call: ResolvedCall): Problem[] {
  return call.settings.overridden.flatMap(({ field, by }): Problem[] => {
    const isKnown = field.value !== undefined && by.value !== undefined;
    if (field.layer !== by.layer || field.binding.isFallback || !isKnown || field.value === by.value) return [];
    const message = `${field.at.key} and ${by.at.key} set the same thing differently, so one is ignored or the request is refused. Remove one.`;
    return [{ at: field.at, severity: 'warning', message, fixes: [removeKey(call, field.at), removeKey(call, by.at)] }];
  });
}

export const rule: Rule = {
  code: 'conflicting-options',
  description:
    'Two options cannot both hold, such as an effort with thinking off, or an effort beside a budget where the vendor takes only one.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { mode: disabled, effort: high }',
  about: ['mode', 'budget', 'option', 'overruled'],
  check(call): Problem[] {
    const whileOff = [call.get('effort'), call.get('budget')].map((field) => levelWhileOff(call, field));
    const problems = [...whileOff, effortWithBudget(call)].filter((problem) => problem !== undefined);
    return [...problems, ...offWhileOn(call), ...exclusiveOptions(call), ...givenTwice(call)];
  },
};
