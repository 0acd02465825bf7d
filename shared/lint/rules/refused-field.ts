import { brokenConstraints } from '../constraints/problems';
import type { Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'refused-field',
  description: 'The host or the model rejects this field or its value: always, or together with another setting.',
  example: 'dialect: openai\nmodel: gpt-5.5\nextra_fields: { logprobs: true }',
  about: ['request', 'unknown-key'],
  check: (call) => brokenConstraints(call, 'refused-field'),
};
