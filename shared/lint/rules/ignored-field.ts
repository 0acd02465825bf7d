import { brokenConstraints } from '../constraints/problems';
import type { Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'ignored-field',
  description: 'The host accepts this field, but it has no effect there.',
  example: 'dialect: ollama\nadapter: openai-completions\nmodel: qwen3\nextra_fields: { num_ctx: 32768 }',
  about: ['request', 'unknown-key'],
  check: (call) => brokenConstraints(call, 'ignored-field'),
};
