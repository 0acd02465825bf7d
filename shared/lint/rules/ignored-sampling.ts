import type { ResolvedCall } from '../../calls/resolved-call';
import { brokenLimits, SAMPLING } from '../checks/limits';
import type { Problem, Rule } from '../engine/rule';
import { remove } from '../fixes/intents';

function withoutField(call: ResolvedCall): Problem[] {
  return SAMPLING.flatMap((setting): Problem[] => {
    const field = call.get(setting);
    if (!field?.layer.isProviderConfig || call.wireBinding(setting, field.value)) return [];
    const message = `${call.protocolName} has no ${field.at.key}, so it is not sent. Remove it.`;
    return [{ at: field.at, severity: 'warning', message, fixes: [remove(field)] }];
  });
}

export const rule: Rule = {
  code: 'ignored-sampling',
  description: 'The vendor accepts this sampling option and does nothing with it, or the protocol has no field for it.',
  example: 'dialect: deepseek\nmodel: deepseek-v4-pro\ntemperature: 0.2',
  about: SAMPLING,
  check: (call) => [...brokenLimits(call, SAMPLING, 'ignored'), ...withoutField(call)],
};
