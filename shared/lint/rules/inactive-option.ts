import { defineMessages } from '../../base/message';
import { remedies } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { remove, turnOn } from '../fixes/intents';

const messages = defineMessages('inactive-option', {
  inactive: '{model} does not think by default, so `{key}` is ignored.',
});

export const rule: Rule = {
  code: 'inactive-option',
  description: 'Thinking is disabled by default on this model, so a thinking budget alone is ignored.',
  example: 'dialect: qwen\nmodel: qwen-plus\nthinking: { budget_tokens: 4096 }',
  about: ['budget'],
  check(call): Problem | undefined {
    const budget = call.get('budget');
    if (!budget || call.capabilities.thinking !== 'off' || call.thinks !== false || !call.isAbsent('mode'))
      return undefined;
    return {
      at: budget.at,
      outcome: 'ignored',
      message: [
        messages.inactive({ model: call.modelName, key: budget.at.key }),
        remedies.removeOrEnable({ key: budget.at.key }),
      ],
      basis: 'thinking',
      fixes: [turnOn(call), remove(budget)],
    };
  },
};
