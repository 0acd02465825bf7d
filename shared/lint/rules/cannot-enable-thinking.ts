import { inVain, unspellable } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { levelNeeded, remove } from '../fixes/intents';

export const rule: Rule = {
  code: 'cannot-enable-thinking',
  description: 'The model does not think, or the protocol has no field that asks for it.',
  example: 'dialect: openai\nmodel: gpt-4o\nthinking: { mode: enabled }',
  about: ['mode'],
  check(intent): Problem | undefined {
    const mode = intent.get('mode');
    if (!mode) return undefined;
    const { thinking, refuses } = intent.capabilities;
    if (thinking !== 'never') {
      const isReachable =
        mode.value !== 'enabled' ||
        thinking === 'always' ||
        thinking === 'on' ||
        levelNeeded(intent) ||
        intent.isSwitch('budget');
      return isReachable ? undefined : unspellable(intent, mode);
    }
    // A host that knows no such field for this model refuses it with any value.
    if (mode.value !== 'enabled' && (mode.layer.isSemantic || !refuses?.includes('on'))) return undefined;
    const { severity, outcome } = inVain(intent, mode, 'on');
    return {
      at: mode.at,
      severity,
      message: `${intent.name} does not think, so ${outcome}. Remove ${mode.at.key}, or use a model that thinks.`,
      fact: 'thinking',
      remedies: [remove(mode)],
      suggestsModel: true,
    };
  },
};
