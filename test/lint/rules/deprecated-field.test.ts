import { test } from 'vitest';
import { on } from '../inputs';
import { checkFaultyConfig, testRule } from '../rule-tester';

const file = (part: string) => `adapter: openai-responses\ndialect: qwen\nmodel: qwen3.7-plus\n${part}`;

testRule('deprecated-field', {
  faulty: file('extra_fields: { enable_thinking: true }'),
  clean: file('thinking: { effort: high }'),
  severity: 'warning',
  pointer: '/extra_fields/enable_thinking',
  message: '`enable_thinking` is deprecated for qwen3.7-plus, and will be removed. Use `reasoning.effort` instead.',
  fixes: {
    'Replace with `thinking.mode`': file('thinking:\n  mode: enabled'),
    'Remove `enable_thinking`': file(''),
  },
});

test.each([
  [
    'anthropic claude-opus-4-6',
    { thinking: { ...on, budget_tokens: 2000 } },
    'warning deprecated-field /thinking/budget_tokens',
  ],
])('the config %s %j', checkFaultyConfig);
