import { phraseFor } from '../checks/limits';
import type { Problem, Rule } from '../engine/rule';
import { removeKey, turnOff } from '../fixes/intents';

export const rule: Rule = {
  code: 'refused-field',
  description: 'The protocol has this field, but the model refuses it, always or while it thinks.',
  example: 'dialect: openai\nmodel: gpt-5.5\nextra_fields: { logprobs: true }',
  about: ['stray'],
  check: (call) =>
    Object.entries(call.capabilities.refusedFields ?? {}).flatMap(([key, when]): Problem[] => {
      const at = call.settings.unknownKeys.find(({ at, keys }) => at.key === key && keys.key === '')?.at;
      if (!at?.scalar || at.isUnknown || !call.holds(when)) return [];
      return [
        {
          at,
          severity: 'error',
          message: `${call.name} takes no ${key}${phraseFor(when)}, so the request is refused. Remove it.`,
          fact: 'refusedFields',
          fixes: [removeKey(call, at), when === 'thinking' ? turnOff(call) : undefined],
        },
      ];
    }),
};
