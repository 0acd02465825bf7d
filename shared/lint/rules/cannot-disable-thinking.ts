import { defineMessages } from '../../base/message';
import { unsupportedOutcome } from '../../calls/support';
import { consequenceOf } from '../checks/messages';
import { noWireField } from '../checks/unsupported';
import type { Problem, Rule } from '../engine/rule';
import { remove } from '../fixes/intents';

const messages = defineMessages('cannot-disable-thinking', {
  unsupported: '{model} does not support disabling thinking.',
  useLowest: 'Use the lowest effort, "{effort}", or a model that can disable thinking.',
  remove: 'Remove `{key}`, or use a model that can disable thinking.',
  lowestFix: 'Use the lowest effort, "{effort}"',
});

export const rule: Rule = {
  code: 'cannot-disable-thinking',
  description:
    'The model always thinks. Some vendors reject a request that disables thinking. Others accept it, but the model still thinks and you pay for it.',
  example: 'dialect: kimi\nmodel: kimi-k3\nthinking: { mode: disabled }',
  about: ['mode'],
  check(call): Problem | undefined {
    const mode = call.get('mode');
    if (mode?.value !== 'disabled') return undefined;
    if (call.capabilities.thinking !== 'always') return noWireField(call, mode);
    const outcome = unsupportedOutcome(call, mode, 'off');
    const lowest = call.isAbsent('effort') ? call.capabilities.efforts?.[0] : undefined;
    return {
      at: mode.at,
      outcome,
      message: [
        messages.unsupported({ model: call.modelName }),
        consequenceOf(outcome),
        lowest ? messages.useLowest({ effort: lowest }) : messages.remove({ key: mode.at.key }),
      ],
      basis: 'thinking',
      fixes: [
        lowest && { title: messages.lowestFix({ effort: lowest }), set: { mode: undefined, effort: lowest } },
        remove(mode),
      ],
      suggestsModel: true,
    };
  },
};
