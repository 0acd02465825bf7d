import { isCoveredByModeFinding, noWireField, unsupportedOutcome } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { effortsNear, remove } from '../fixes/intents';

export const rule: Rule = {
  code: 'unsupported-budget',
  description: 'The model takes no token budget for thinking on this endpoint.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { budget_tokens: 4096 }',
  about: ['budget'],
  check(call): Problem | undefined {
    const budget = call.get('budget');
    if (!budget || isCoveredByModeFinding(call)) return undefined;
    const { capabilities } = call;
    if (capabilities.budget !== false) return noWireField(call, budget);
    const { severity, outcome } = unsupportedOutcome(call, budget, 'budget');
    const [effort] = call.isAbsent('effort') && call.thinks !== false ? effortsNear(call, undefined) : [];
    return {
      at: budget.at,
      severity,
      message: `${call.name} takes no thinking budget, so ${outcome}. ${effort ? 'Use an effort instead' : `Remove ${budget.at.key}`}.`,
      fact: 'budget',
      fixes: [
        effort && { title: `Use the effort ${effort} instead`, set: { budget: undefined, effort } },
        remove(budget),
      ],
      suggestsModel: true,
    };
  },
};
