import { test } from 'vitest';
import { chat, claude, on } from '../inputs';
import { checkFaultyConfig, checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `dialect: anthropic\nmodel: claude-haiku-4-5\n${part}`;

testRule('budget-out-of-range', {
  faulty: file('thinking: { mode: enabled, budget_tokens: 500 }'),
  clean: file('thinking: { mode: enabled, budget_tokens: 1024 }'),
  severity: 'error',
  pointer: '/thinking/budget_tokens',
  message:
    'claude-haiku-4-5 requires a thinking budget of at least 1,024 tokens. The request will be rejected. Use a budget within this limit.',
  fixes: {
    'Set `budget_tokens` to 1024': file('thinking: { mode: enabled, budget_tokens: 1024 }'),
  },
});

test.each([
  [
    'qwen qwen-turbo',
    { thinking: { ...on, budget_tokens: 40_000 } },
    'error budget-out-of-range /thinking/budget_tokens',
  ],
])('the config %s %j', checkFaultyConfig);

test.each([
  ['qwen', chat('qwen3.8-flash', { thinking_budget: 900_000 }), 'warning budget-out-of-range /thinking_budget'],
  [
    'anthropic',
    claude('haiku-4-5', { thinking: { type: 'enabled', budget_tokens: 9000 } }),
    'error budget-out-of-range /thinking/budget_tokens',
  ],
])('a faulty request to %s: %j', checkRequest);

test.each([
  [
    'anthropic',
    claude('haiku-4-5', {
      thinking: { type: 'enabled', budget_tokens: 9000 },
      tools: [{ name: 'tides', input_schema: { type: 'object' } }],
    }),
  ],
])('a clean request to %s: %j', checkRequest);
