import { unsupportedOutcome } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { remove } from '../fixes/intents';

export const rule: Rule = {
  code: 'unsupported-history',
  description: `The model always keeps the reasoning of earlier turns, or never does.
This is apart from tool loops, in which reasoning goes back whatever this option says.`,
  example: 'dialect: kimi\nmodel: kimi-k3\nthinking: { preserve_history: none }',
  about: ['history'],
  check(call): Problem | undefined {
    const history = call.get('history');
    if (!history) return undefined;
    const kept = call.capabilities.history;
    if (kept === (history.value === 'all' ? 'never' : 'always')) {
      const { severity, outcome } = unsupportedOutcome(call, history, 'history');
      return {
        at: history.at,
        severity,
        message: `${call.name} ${kept} keeps the reasoning of earlier turns, so ${outcome}. Remove ${history.at.key}, or use another model.`,
        fact: 'history',
        fixes: [remove(history)],
        suggestsModel: true,
      };
    }
    if (kept || history.value !== 'all' || !history.layer.isProviderConfig || call.wireBinding('history', 'all'))
      return undefined;
    const message = `${call.name} has no field for this, so nothing is sent. Its earlier reasoning counts only as far as your client sends it back.`;
    return { at: history.at, severity: 'info', message };
  },
};
