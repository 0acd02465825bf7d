import { defineMessages } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import { lacksWireField } from '../../calls/support';
import { brokenLimits, SAMPLING } from '../checks/limits';
import { remedies } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { remove } from '../fixes/intents';

const messages = defineMessages('ignored-sampling', {
  noField: '{protocol} has no `{key}` field, so the value is not sent.',
});

function withoutField(call: ResolvedCall): Problem[] {
  return SAMPLING.flatMap((setting): Problem[] => {
    const field = call.get(setting);
    if (!field || !lacksWireField(call, field)) return [];
    const { key } = field.at;
    return [
      {
        at: field.at,
        outcome: 'ignored',
        message: [messages.noField({ protocol: call.protocolName, key }), remedies.remove({ key })],
        fixes: [remove(field)],
      },
    ];
  });
}

export const rule: Rule = {
  code: 'ignored-sampling',
  description: 'The vendor accepts this sampling option but ignores it, or the protocol has no field for it.',
  example: 'dialect: deepseek\nmodel: deepseek-v4-pro\ntemperature: 0.2',
  about: SAMPLING,
  check: (call) => [...brokenLimits(call, SAMPLING, 'ignored'), ...withoutField(call)],
};
