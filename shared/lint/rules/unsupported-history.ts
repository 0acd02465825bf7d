import { defineMessages } from '../../base/message';
import { lacksWireField, unsupportedOutcome } from '../../calls/support';
import { consequenceOf, remedies } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { remove } from '../fixes/intents';

const messages = defineMessages('unsupported-history', {
  always: '{model} always keeps the reasoning of earlier turns.',
  never: '{model} never keeps the reasoning of earlier turns.',
  noField:
    '{model} has no field for `{key}`, so nothing is sent. The model only sees the earlier reasoning that your client sends back.',
});

export const rule: Rule = {
  code: 'unsupported-history',
  description:
    'The model always keeps the reasoning of earlier turns, or never keeps it.\nTool loops are a separate matter: there, reasoning must be sent back whatever this option says.',
  example: 'dialect: kimi\nmodel: kimi-k3\nthinking: { preserve_history: none }',
  about: ['history'],
  check(call): Problem | undefined {
    const history = call.get('history');
    if (!history) return undefined;
    const kept = call.capabilities.history;
    const [model, key] = [call.modelName, history.at.key];
    const opposite = history.value === 'all' ? 'never' : 'always';
    if (kept === opposite) {
      const outcome = unsupportedOutcome(call, history, 'history');
      return {
        at: history.at,
        outcome,
        message: [messages[opposite]({ model }), consequenceOf(outcome), remedies.removeOrSwitch({ key })],
        basis: 'history',
        fixes: [remove(history)],
        suggestsModel: true,
      };
    }
    if (kept || history.value !== 'all' || !lacksWireField(call, history)) return undefined;
    return { at: history.at, outcome: 'harmless', message: [messages.noField({ model, key })] };
  },
};
