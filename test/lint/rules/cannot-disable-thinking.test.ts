import { expect, test } from 'vitest';
import { lint } from '../../../shared';
import { chat, off } from '../inputs';
import { checkFaultyConfig, checkRequest, testRule } from '../rule-tester';

testRule('cannot-disable-thinking', {
  faulty: 'dialect: kimi\nmodel: kimi-k3\nthinking: { mode: disabled }',
  clean: 'dialect: kimi\nmodel: kimi-k2.6\nthinking: { mode: disabled }',
  severity: 'error',
  pointer: '/thinking/mode',
  message:
    'kimi-k3 does not support disabling thinking. This config cannot be mapped to a request. Use the lowest effort, "low", or a model that can disable thinking.',
  fixes: {
    'Use the lowest effort, "low"': 'dialect: kimi\nmodel: kimi-k3\nthinking: { effort: low }',
    'Remove `mode`': 'dialect: kimi\nmodel: kimi-k3\n',
  },
});

test.each([
  ['minimax MiniMax-M2.5', { thinking: { ...off, effort: 'default' } }, 'error cannot-disable-thinking /thinking/mode'],
  ['openai gpt-5', { thinking: off, temperature: 0 }, 'error cannot-disable-thinking /thinking/mode'],
  ['qwen glm-5.4', { thinking: off }, 'warning cannot-disable-thinking /thinking/mode'],
  ['qwen glm-5.4', { thinking: off, strict: true }, 'warning cannot-disable-thinking /thinking/mode'],
])('the config %s %j', checkFaultyConfig);

test.each([
  [
    'minimax',
    chat('MiniMax-M2.7', { thinking: { type: 'disabled' } }),
    'warning cannot-disable-thinking /thinking/type',
  ],
  ['minimax', chat('MiniMax-M4', { thinking: { type: 'disabled' } }), 'error cannot-disable-thinking /thinking/type'],
  [
    'compatible',
    chat('models/gemini-2.5-pro', { reasoning_effort: 'none' }),
    'error cannot-disable-thinking /reasoning_effort',
  ],
])('a faulty request to %s: %j', checkRequest);

test('fixes come best first: a supported value, removal, then a model that can do it', () => {
  const [{ fixes }] = lint('dialect: kimi\nmodel: kimi-k3\nthinking: { mode: disabled }', { filename: 'a.yaml' });
  expect(fixes.map(({ title }) => title)).toEqual([
    'Use the lowest effort, "low"',
    'Remove `mode`',
    'Switch to kimi-k2.6',
  ]);
});
