import type { Problem, Rule } from '../engine/rule';
import { remove, turnOn } from '../fixes/intents';

export const rule: Rule = {
  code: 'inactive-option',
  description: 'The model does not think unless it is asked to, so its budget does nothing.',
  example: 'dialect: qwen\nmodel: qwen-plus\nthinking: { budget_tokens: 4096 }',
  about: ['budget'],
  check(call): Problem | undefined {
    const budget = call.get('budget');
    if (!budget || call.capabilities.thinking !== 'off' || call.thinks !== false || !call.isAbsent('mode'))
      return undefined;
    return {
      at: budget.at,
      severity: 'warning',
      message: `${call.name} does not think by default, so ${budget.at.key} has no effect. Turn thinking on, or remove it.`,
      fact: 'thinking',
      fixes: [turnOn(call), remove(budget)],
    };
  },
};
