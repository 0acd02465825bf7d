import { test } from 'vitest';
import { checkFaultyConfig, testRule } from '../rule-tester';

const file = (part: string) => `dialect: qwen\nmodel: qwen-plus\n${part}`;

testRule('inactive-option', {
  faulty: file('thinking: { budget_tokens: 4096 }'),
  clean: file('thinking: { mode: enabled, budget_tokens: 4096 }'),
  severity: 'warning',
  pointer: '/thinking/budget_tokens',
  message:
    'qwen-plus does not think by default, so `budget_tokens` is ignored. Remove `budget_tokens`, or enable thinking.',
  fixes: {
    'Turn thinking on': file('thinking: { budget_tokens: 4096, mode: enabled }'),
    'Remove `budget_tokens`': file(''),
  },
});

test.each([
  ['qwen qwen-turbo', { thinking: { budget_tokens: 400 } }, 'warning inactive-option /thinking/budget_tokens'],
])('the config %s %j', checkFaultyConfig);
