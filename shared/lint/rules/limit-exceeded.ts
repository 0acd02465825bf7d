import type { RuleDoc } from '../engine/rule';

export const LIMIT_EXCEEDED: RuleDoc = {
  code: 'limit-exceeded',
  description:
    'The file is not checked, because it is too large or too deeply nested. The message names the limit. In JSON Lines, the limits apply to each line.',
  example: '',
};
