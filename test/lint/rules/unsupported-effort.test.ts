import { test } from 'vitest';
import { asks, chat } from '../inputs';
import { checkFaultyConfig, checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `dialect: kimi\nmodel: kimi-k3\n${part}`;

testRule('unsupported-effort', {
  faulty: file('thinking: { effort: medium }'),
  clean: file('thinking: { effort: high }'),
  severity: 'error',
  pointer: '/thinking/effort',
  message:
    'kimi-k3 does not support effort "medium". This config cannot be mapped to a request. Use "low", "high" or "max".',
  fixes: {
    'Set `effort` to "high"': file('thinking: { effort: high }'),
    'Set `effort` to "low"': file('thinking: { effort: low }'),
    'Set `effort` to "max"': file('thinking: { effort: max }'),
    'Remove `effort`': file(''),
  },
});

test.each([
  ['anthropic claude-opus-4-6', { thinking: { effort: 'xhigh' } }, 'error unsupported-effort /thinking/effort'],
])('the config %s %j', checkFaultyConfig);

test.each([
  ['openai', chat('gpt-4o', { max_tokens: 9, reasoning_effort: 'low' }), 'error unsupported-effort /reasoning_effort'],
  [
    'gemini',
    { contents: [asks], generation_config: { thinking_config: { thinking_level: 'minimal' } } },
    'error unsupported-effort /generation_config/thinking_config/thinking_level',
  ],
])('a faulty request to %s: %j', checkRequest);
