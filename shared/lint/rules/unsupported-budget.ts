import { inVain, isMootedByMode, unspellable } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { effortsNear, remove } from '../fixes/intents';

export const rule: Rule = {
  code: 'unsupported-budget',
  description: 'The model takes no token budget for thinking on this endpoint.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { budget_tokens: 4096 }',
  about: ['budget'],
  check(intent): Problem | undefined {
    const budget = intent.get('budget');
    if (!budget || isMootedByMode(intent)) return undefined;
    const { capabilities } = intent;
    if (capabilities.budget !== false) return unspellable(intent, budget);
    const { severity, outcome } = inVain(intent, budget, 'budget');
    const [effort] = intent.isAbsent('effort') && intent.thinks !== false ? effortsNear(intent, undefined) : [];
    return {
      at: budget.at,
      severity,
      message: `${intent.name} takes no thinking budget, so ${outcome}. ${effort ? 'Use an effort instead' : `Remove ${budget.at.key}`}.`,
      fact: 'budget',
      remedies: [
        effort && { title: `Use the effort ${effort} instead`, set: { budget: undefined, effort } },
        remove(budget),
      ],
      suggestsModel: true,
    };
  },
};
