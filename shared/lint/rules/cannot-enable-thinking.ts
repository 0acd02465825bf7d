import { noWireField, unsupportedOutcome } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { levelNeeded, remove } from '../fixes/intents';

export const rule: Rule = {
  code: 'cannot-enable-thinking',
  description: 'The model does not think, or the protocol has no field that asks for it.',
  example: 'dialect: openai\nmodel: gpt-4o\nthinking: { mode: enabled }',
  about: ['mode'],
  check(call): Problem | undefined {
    const mode = call.get('mode');
    if (!mode) return undefined;
    const { thinking, refuses } = call.capabilities;
    if (thinking !== 'never') {
      const isReachable =
        mode.value !== 'enabled' ||
        thinking === 'always' ||
        thinking === 'on' ||
        levelNeeded(call) ||
        call.isSwitch('budget');
      return isReachable ? undefined : noWireField(call, mode);
    }
    // A host that knows no such field for this model refuses it with any value.
    if (mode.value !== 'enabled' && (mode.layer.isProviderConfig || !refuses?.includes('on'))) return undefined;
    const { severity, outcome } = unsupportedOutcome(call, mode, 'on');
    return {
      at: mode.at,
      severity,
      message: `${call.name} does not think, so ${outcome}. Remove ${mode.at.key}, or use a model that thinks.`,
      fact: 'thinking',
      fixes: [remove(mode)],
      suggestsModel: true,
    };
  },
};
