import { test } from 'vitest';
import { chat } from '../inputs';
import { checkFaultyConfig, checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\nmodel: deepseek-flash\n${part}`;

testRule('effort-alias', {
  faulty: file('thinking: { effort: medium }'),
  clean: file('thinking: { effort: high }'),
  severity: 'error',
  pointer: '/thinking/effort',
  message: 'deepseek-flash treats effort "medium" as "high". Use "low", "high" or "max".',
  fixes: {
    'Set `effort` to "high"': file('thinking: { effort: high }'),
    'Set `effort` to "low"': file('thinking: { effort: low }'),
    'Set `effort` to "max"': file('thinking: { effort: max }'),
    'Remove `effort`': file(''),
  },
});

test.each([['glm glm-5.2', { thinking: { effort: 'minimal' } }, 'error effort-alias /thinking/effort']])(
  'the config %s %j',
  checkFaultyConfig,
);

test.each([
  ['deepseek', chat('deepseek-flash', { reasoning_effort: 'ultra' }), 'warning effort-alias /reasoning_effort'],
])('a faulty request to %s: %j', checkRequest);
