import { noWireField, unsupportedOutcome } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { remove } from '../fixes/intents';

export const rule: Rule = {
  code: 'cannot-disable-thinking',
  description:
    'The model always thinks. Some vendors refuse the off switch; others accept it, think anyway and bill for it.',
  example: 'dialect: kimi\nmodel: kimi-k3\nthinking: { mode: disabled }',
  about: ['mode'],
  check(call): Problem | undefined {
    const mode = call.get('mode');
    if (mode?.value !== 'disabled') return undefined;
    if (call.capabilities.thinking !== 'always') return noWireField(call, mode);
    const { severity, outcome } = unsupportedOutcome(call, mode, 'off');
    const lowest = call.isAbsent('effort') ? call.capabilities.efforts?.[0] : undefined;
    return {
      at: mode.at,
      severity,
      message: `${call.name} always thinks, so ${outcome}. ${lowest ? `Use the effort ${lowest}` : `Remove ${mode.at.key}`}, or switch to a model that can stop thinking.`,
      fact: 'thinking',
      fixes: [
        lowest && { title: `Think as little as it can: effort ${lowest}`, set: { mode: undefined, effort: lowest } },
        remove(mode),
      ],
      suggestsModel: true,
    };
  },
};
