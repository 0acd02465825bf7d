import { brokenLimits } from '../checks/limits';
import type { Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'output-out-of-range',
  description: 'The output limit is above the model’s maximum, or below the endpoint’s minimum.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nmax_tokens: 1000000',
  about: ['max_tokens'],
  check: (call) => brokenLimits(call, ['max_tokens'], 'refused'),
};
