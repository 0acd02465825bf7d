import { test } from 'vitest';
import { checkFix } from '../checks';
import { on } from '../inputs';
import { checkFaultyConfig, testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\nmodel: deepseek-flash\n${part}`;

testRule('unsupported-budget', {
  faulty: file('thinking: { budget_tokens: 4096 }'),
  clean: file('thinking: { effort: high }'),
  severity: 'error',
  pointer: '/thinking/budget_tokens',
  message:
    'deepseek-flash does not support a thinking budget. This config cannot be mapped to a request. Use an effort instead.',
  fixes: {
    'Use effort "high" instead': file('thinking: { effort: high }'),
    'Remove `budget_tokens`': file(''),
  },
});

test.each([
  ['generic tide', { thinking: { ...on, budget_tokens: 9 } }, 'error unsupported-budget /thinking/budget_tokens'],
])('the config %s %j', checkFaultyConfig);

test('removing the budget keeps thinking on', () => {
  const body = (model: string, rest: string) => `{ "model": "${model}", ${rest}, "messages": [] }`;
  checkFix(
    'a.json',
    body('claude-opus-4-7', '"thinking": { "type": "enabled", "budget_tokens": 2000 }'),
    body('claude-opus-4-7', '"thinking": { "type": "adaptive" }'),
    'Remove `budget_tokens`',
  );
});
