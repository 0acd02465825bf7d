import { defineMessages } from '../../base/message';
import { unsupportedOutcome } from '../../calls/support';
import { consequenceOf } from '../checks/messages';
import { noWireField } from '../checks/unsupported';
import type { Problem, Rule } from '../engine/rule';
import { levelNeeded, remove } from '../fixes/intents';

const messages = defineMessages('cannot-enable-thinking', {
  unsupported: '{model} does not support thinking.',
  remove: 'Remove `{key}`, or use a model that supports thinking.',
});

export const rule: Rule = {
  code: 'cannot-enable-thinking',
  description: 'The model does not support thinking, or the protocol has no field that enables it.',
  example: 'dialect: glm\nmodel: glm-4-plus\nthinking: { mode: enabled }',
  about: ['mode'],
  check(call): Problem | undefined {
    const mode = call.get('mode');
    if (!mode) return undefined;
    const { thinking } = call.capabilities;
    if (thinking !== 'never') {
      const isReachable =
        mode.value !== 'enabled' ||
        thinking === 'always' ||
        thinking === 'on' ||
        levelNeeded(call) ||
        call.isSwitch('budget');
      return isReachable ? undefined : noWireField(call, mode);
    }
    const outcome = unsupportedOutcome(call, mode, 'on');
    // A host that does not know the field for this model also rejects `reasoning_effort: "none"`.
    if (mode.value !== 'enabled' && outcome !== 'refused') return undefined;
    return {
      at: mode.at,
      outcome,
      message: [
        messages.unsupported({ model: call.modelName }),
        consequenceOf(outcome),
        messages.remove({ key: mode.at.key }),
      ],
      basis: 'thinking',
      fixes: [remove(mode)],
      suggestsModel: true,
    };
  },
};
