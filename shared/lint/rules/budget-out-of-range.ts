import { defineMessages } from '../../base/message';
import { outcomes } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { ROOM_FOR_ANSWER, setTo } from '../fixes/intents';

const messages = defineMessages('budget-out-of-range', {
  tooLow: '{model} requires a thinking budget of at least {bound} tokens.',
  tooHigh: '{model} only supports a thinking budget of up to {bound} tokens.',
  useRange: 'Use a budget within this limit.',
  noRoom: '{model} requires a thinking budget that is less than `{key}` ({limit}).',
  leaveRoom: 'Lower the budget, or raise `{key}`.',
  unlessLifted: 'The request will be rejected unless it uses `{feature}`.',
});

export const rule: Rule = {
  code: 'budget-out-of-range',
  description: 'The thinking budget is outside the range that the model supports, or leaves no room for the answer.',
  example: 'dialect: anthropic\nmodel: claude-haiku-4-5\nthinking: { mode: enabled, budget_tokens: 500 }',
  about: ['budget'],
  check(call): Problem | undefined {
    const budget = call.get<number>('budget');
    const range = call.capabilities.budget;
    if (!budget || !range || call.get('mode')?.value === 'disabled') return undefined;
    const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = range;
    const problem = { at: budget.at, outcome: 'refused', basis: 'budget' } as const;
    const model = call.modelName;
    if (budget.value < min || budget.value > max) {
      const bound = budget.value < min ? min : max;
      const limit = (bound === min ? messages.tooLow : messages.tooHigh)({ model, bound });
      return { ...problem, message: [limit, outcomes.refused(), messages.useRange()], fixes: [setTo(budget, bound)] };
    }
    const output = call.get<number>('max_tokens');
    if (!range.belowOutput || !output || budget.value < output.value) return undefined;
    const { key } = output.at;
    const noRoom = messages.noRoom({ model, key, limit: output.value });
    if (range.liftedBy && call.hasTools)
      return { ...problem, outcome: 'harmless', message: [noRoom, messages.unlessLifted({ feature: range.liftedBy })] };
    const lower = Math.max(min, Math.floor(output.value / 2));
    return {
      ...problem,
      message: [noRoom, outcomes.refused(), messages.leaveRoom({ key })],
      fixes: [lower < output.value ? setTo(budget, lower) : undefined, setTo(output, budget.value + ROOM_FOR_ANSWER)],
    };
  },
};
