import { inVain, unspellable } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { remove } from '../fixes/intents';

export const rule: Rule = {
  code: 'cannot-disable-thinking',
  description:
    'The model always thinks. Some vendors refuse the off switch; others accept it, think anyway and bill for it.',
  example: 'dialect: kimi\nmodel: kimi-k3\nthinking: { mode: disabled }',
  about: ['mode'],
  check(intent): Problem | undefined {
    const mode = intent.get('mode');
    if (mode?.value !== 'disabled') return undefined;
    if (intent.capabilities.thinking !== 'always') return unspellable(intent, mode);
    const { severity, outcome } = inVain(intent, mode, 'off');
    const lowest = intent.isAbsent('effort') ? intent.capabilities.efforts?.[0] : undefined;
    return {
      at: mode.at,
      severity,
      message: `${intent.name} always thinks, so ${outcome}. ${lowest ? `Use the effort ${lowest}` : `Remove ${mode.at.key}`}, or switch to a model that can stop thinking.`,
      fact: 'thinking',
      remedies: [
        lowest && { title: `Think as little as it can: effort ${lowest}`, set: { mode: undefined, effort: lowest } },
        remove(mode),
      ],
      suggestsModel: true,
    };
  },
};
