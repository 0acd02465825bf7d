import type { Intent } from '../../calls/resolved-call';
import { brokenLimits, SAMPLING } from '../checks/limits';
import type { Problem, Rule } from '../engine/rule';
import { remove } from '../fixes/intents';

function withoutField(intent: Intent): Problem[] {
  return SAMPLING.flatMap((setting): Problem[] => {
    const field = intent.get(setting);
    if (!field?.layer.isSemantic || intent.wireBinding(setting, field.value)) return [];
    const message = `${intent.protocol.name} has no ${field.at.key}, so it is not sent. Remove it.`;
    return [{ at: field.at, severity: 'warning', message, remedies: [remove(field)] }];
  });
}

export const rule: Rule = {
  code: 'ignored-sampling',
  description: 'The vendor accepts this sampling option and does nothing with it, or the protocol has no field for it.',
  example: 'dialect: deepseek\nmodel: deepseek-v4-pro\ntemperature: 0.2',
  about: SAMPLING,
  check: (intent) => [...brokenLimits(intent, SAMPLING, 'ignored'), ...withoutField(intent)],
};
