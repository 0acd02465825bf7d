import { brokenLimits, SAMPLING } from '../checks/limits';
import type { Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'refused-sampling',
  description:
    'The model does not support this sampling option, or the value is out of range. The vendor rejects the request.',
  example: 'dialect: kimi\nmodel: kimi-k3\ntemperature: 0.3',
  about: SAMPLING,
  check: (call) => brokenLimits(call, SAMPLING, 'refused'),
};
