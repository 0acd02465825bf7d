import type { Intent, KnownField } from '../../calls/resolved-call';
import { EFFORTS, type Effort } from '../../protocols/capabilities';
import { aliasOf, inVain } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { remove, removeKey, setTo, turnOn } from '../fixes/intents';

function levelWhileOff(intent: Intent, field: KnownField | undefined): Problem | undefined {
  const mode = intent.get('mode');
  if (!field || mode?.value !== 'disabled' || intent.thinks !== false) return undefined;
  const { aliases, effortWithoutThinking: highest } = intent.capabilities;
  const isEffort = field.binding.setting === 'effort';
  if (isEffort && (field.value === 'none' || aliasOf(aliases, String(field.value)) === 'off')) return undefined;
  if (isEffort && highest && EFFORTS.indexOf(field.value as Effort) <= EFFORTS.indexOf(highest)) return undefined;
  const { severity, outcome } = inVain(intent, field, 'effort-while-off');
  const limit = isEffort && highest ? `takes efforts only up to ${highest}` : `takes no ${field.binding.setting}`;
  return {
    at: field.at,
    severity,
    message: `${intent.name} ${limit} while thinking is off, so ${outcome}. Remove ${field.at.key}, or turn thinking on.`,
    remedies: [isEffort && highest ? setTo(field, highest) : undefined, remove(field), turnOn(intent)],
  };
}

function offWhileOn(intent: Intent): Problem[] {
  const [mode, effort] = [intent.get('mode'), intent.get<string>('effort')];
  if (mode?.value !== 'enabled' || !effort || mode.layer !== effort.layer) return [];
  if (aliasOf(intent.capabilities.aliases, effort.value) !== 'off') return [];
  const message = `${intent.name} stops thinking at the effort ${effort.value}, which contradicts ${mode.at.key}. Remove one.`;
  return [{ at: effort.at, severity: 'warning', message, remedies: [remove(effort), remove(mode)] }];
}

function effortWithBudget(intent: Intent): Problem | undefined {
  const [effort, budget] = [intent.get('effort'), intent.get('budget')];
  const { effortOrBudget, efforts, budget: range } = intent.capabilities;
  if (!effort || !budget || !effortOrBudget || efforts?.length === 0 || intent.thinks === false) return undefined;
  if (range === false && budget.layer.isSemantic) return undefined;
  return {
    at: budget.at,
    severity: 'error',
    message: `${intent.name} takes an effort or a budget, and refuses both together. Remove one.`,
    fact: 'effortOrBudget',
    remedies: [remove(budget), range === false ? undefined : remove(effort)],
  };
}

function exclusiveOptions({ reading }: Intent): Problem[] {
  return [...reading.fields.values()].flatMap((field): Problem[] => {
    const other = field.binding.excludes && reading.fields.get(field.binding.excludes);
    if (!other) return [];
    const message = `${field.at.key} cannot be sent with ${other.at.key}, so the request is refused. Remove one.`;
    return [{ at: field.at, severity: 'error', message, remedies: [remove(field), remove(other)] }];
  });
}

function givenTwice(intent: Intent): Problem[] {
  return intent.reading.overruled.flatMap(({ field, by }): Problem[] => {
    const isKnown = field.value !== undefined && by.value !== undefined;
    if (field.layer !== by.layer || field.binding.isFallback || !isKnown || field.value === by.value) return [];
    const message = `${field.at.key} and ${by.at.key} set the same thing differently, so one is ignored or the request is refused. Remove one.`;
    return [
      { at: field.at, severity: 'warning', message, remedies: [removeKey(intent, field.at), removeKey(intent, by.at)] },
    ];
  });
}

export const rule: Rule = {
  code: 'conflicting-options',
  description:
    'Two options cannot both hold, such as an effort with thinking off, or an effort beside a budget where the vendor takes only one.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { mode: disabled, effort: high }',
  about: ['mode', 'budget', 'option', 'overruled'],
  check(intent): Problem[] {
    const whileOff = [intent.get('effort'), intent.get('budget')].map((field) => levelWhileOff(intent, field));
    const problems = [...whileOff, effortWithBudget(intent)].filter((problem) => problem !== undefined);
    return [...problems, ...offWhileOn(intent), ...exclusiveOptions(intent), ...givenTwice(intent)];
  },
};
