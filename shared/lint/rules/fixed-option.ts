import type { Problem, Rule } from '../engine/rule';
import { remove } from '../fixes/intents';

export const rule: Rule = {
  code: 'fixed-option',
  description: 'This model takes only one value for a dialect option that others let you choose.',
  example: 'dialect: minimax\nmodel: MiniMax-M4\ndialect_options: { reasoning_split: false }',
  about: ['option'],
  check: (call) =>
    Object.entries(call.capabilities.fixedOptions ?? {}).flatMap(([name, only]): Problem[] => {
      const field = call.get(`option:${name}`);
      if (!field || field.value === only) return [];
      const message = `${call.name} takes only ${only} for ${name}, so the request is refused. Remove it.`;
      return [
        {
          at: field.at,
          severity: 'error',
          message,
          fact: 'fixedOptions',
          fixes: [remove(field)],
          suggestsModel: true,
        },
      ];
    }),
};
