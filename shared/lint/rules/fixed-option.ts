import { onlyValue } from '../checks/limit-messages';
import { outcomes, remedies } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { remove } from '../fixes/intents';

export const rule: Rule = {
  code: 'fixed-option',
  description: 'This model supports only one value for a dialect option.',
  example: 'dialect: minimax\nmodel: MiniMax-M4\ndialect_options: { reasoning_split: false }',
  about: ['option'],
  check: (call) =>
    Object.entries(call.capabilities.fixedOptions ?? {}).flatMap(([name, only]): Problem[] => {
      const field = call.get(`option:${name}`);
      if (!field || field.value === only) return [];
      const limit = onlyValue.always({ model: call.modelName, key: name, value: JSON.stringify(only) });
      return [
        {
          at: field.at,
          outcome: 'refused',
          message: [limit, outcomes.refused(), remedies.remove({ key: field.at.key })],
          basis: 'fixedOptions',
          fixes: [remove(field)],
          suggestsModel: true,
        },
      ];
    }),
};
