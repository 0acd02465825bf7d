import { defineMessages } from '../../base/message';
import { unsupportedOutcome } from '../../calls/support';
import { consequenceOf, remedies } from '../checks/messages';
import { isCoveredByModeFinding, noWireField } from '../checks/unsupported';
import type { Problem, Rule } from '../engine/rule';
import { effortsNear, remove } from '../fixes/intents';

const messages = defineMessages('unsupported-budget', {
  unsupported: '{model} does not support a thinking budget.',
  useEffort: 'Use an effort instead.',
  useEffortFix: 'Use effort "{effort}" instead',
});

export const rule: Rule = {
  code: 'unsupported-budget',
  description: 'The model does not support a thinking budget on this endpoint.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { budget_tokens: 4096 }',
  about: ['budget'],
  check(call): Problem | undefined {
    const budget = call.get('budget');
    if (!budget || isCoveredByModeFinding(call)) return undefined;
    const { capabilities } = call;
    if (capabilities.budget !== false) return noWireField(call, budget);
    const outcome = unsupportedOutcome(call, budget, 'budget');
    const [effort] = call.isAbsent('effort') && call.thinks !== false ? effortsNear(call, undefined) : [];
    return {
      at: budget.at,
      outcome,
      message: [
        messages.unsupported({ model: call.modelName }),
        consequenceOf(outcome),
        effort ? messages.useEffort() : remedies.remove({ key: budget.at.key }),
      ],
      basis: 'budget',
      fixes: [
        effort && { title: messages.useEffortFix({ effort }), set: { budget: undefined, effort } },
        remove(budget),
      ],
      suggestsModel: true,
    };
  },
};
