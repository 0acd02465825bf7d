import { formatNumber } from '../../base/format';
import type { Problem, Rule } from '../engine/rule';
import { ROOM_FOR_ANSWER, setTo } from '../fixes/intents';

export const rule: Rule = {
  code: 'budget-out-of-range',
  description: 'The thinking budget is outside the model’s range, or leaves no room for the answer.',
  example: 'dialect: anthropic\nmodel: claude-haiku-4-5\nthinking: { mode: enabled, budget_tokens: 500 }',
  about: ['budget'],
  check(call): Problem | undefined {
    const budget = call.get<number>('budget');
    const range = call.capabilities.budget;
    if (!budget || !range || call.get('mode')?.value === 'disabled') return undefined;
    const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = range;
    const problem = { at: budget.at, severity: 'error', fact: 'budget' } as const;
    if (budget.value < min || budget.value > max) {
      const bound = budget.value < min ? min : max;
      const message = `${call.name} takes a budget of at ${bound === min ? 'least' : 'most'} ${formatNumber(bound)}, so the request is refused. Choose one in range.`;
      return { ...problem, message, fixes: [setTo(budget, bound)] };
    }
    const output = call.get<number>('max_tokens');
    if (!range.belowOutput || !output || budget.value < output.value) return undefined;
    const overrun = `${call.name} counts thinking toward ${output.at.key} (${formatNumber(output.value)}), so a budget as large is refused`;
    if (range.liftedBy && call.hasTools)
      return { ...problem, severity: 'info', message: `${overrun}, unless the call turns on ${range.liftedBy}.` };
    const lower = Math.max(min, Math.floor(output.value / 2));
    return {
      ...problem,
      message: `${overrun}. Leave room for the answer.`,
      fixes: [lower < output.value ? setTo(budget, lower) : undefined, setTo(output, budget.value + ROOM_FOR_ANSWER)],
    };
  },
};
