import { isTopLevel } from '../../calls/unread-entries';
import { unsupportedKey } from '../checks/limit-messages';
import { outcomes, remedies } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { removeKey, turnOff } from '../fixes/intents';

export const rule: Rule = {
  code: 'refused-field',
  description: 'The protocol has this field, but the model rejects it, either always or when thinking is enabled.',
  example: 'dialect: openai\nmodel: gpt-5.5\nextra_fields: { logprobs: true }',
  about: ['unknown-key'],
  check: (call) =>
    Object.entries(call.capabilities.refusedFields ?? {}).flatMap(([key, when]): Problem[] => {
      const at = call.settings.unknownKeys.find(
        (unknownKey) => unknownKey.at.key === key && isTopLevel(unknownKey),
      )?.at;
      if (!at?.scalar || at.isUnknown || !call.holds(when)) return [];
      return [
        {
          at,
          outcome: 'refused',
          message: [unsupportedKey[when]({ model: call.modelName, key }), outcomes.refused(), remedies.remove({ key })],
          basis: 'refusedFields',
          fixes: [removeKey(call, at), when === 'thinking' ? turnOff(call) : undefined],
        },
      ];
    }),
};
