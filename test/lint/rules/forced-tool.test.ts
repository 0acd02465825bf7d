import { test } from 'vitest';
import { chat, claude, tools } from '../inputs';
import { checkFaultyConfig, checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\nmodel: deepseek-flash\n${part}`;

testRule('forced-tool', {
  faulty: file('tool_choice: required'),
  clean: file('tool_choice: auto'),
  severity: 'error',
  pointer: '/tool_choice',
  message:
    'deepseek-flash does not support requiring a tool call when thinking is enabled. The request will be rejected. Let the model choose, with "auto", or disable thinking.',
  fixes: {
    'Set `tool_choice` to "auto"': file('tool_choice: auto'),
    'Turn thinking off': file('tool_choice: required\nthinking:\n  mode: disabled'),
  },
});

test.each([['kimi kimi-k3', { tool_choice: { type: 'tool', name: 'tides' } }, 'error forced-tool /tool_choice']])(
  'the config %s %j',
  checkFaultyConfig,
);

test.each([
  [
    'qwenResponses',
    { model: 'qwen3.8-max', input: 'Hi', tools: [...tools, ...tools], tool_choice: 'required' },
    'error forced-tool /tool_choice',
  ],
])('a faulty request to %s: %j', checkRequest);

test.each([
  ['qwen', chat('qwen3.8-max', { reasoning_effort: 'none', tool_choice: 'required' })],
  ['anthropic', claude('opus-4-6', { thinking: { type: 'adaptive' }, tool_choice: { type: 'any' } })],
  ['deepseek', chat('deepseek-flash', { reasoning_effort: 'none', tool_choice: 'required', temperature: 0.2 })],
  ['qwenResponses', { model: 'qwen3.8-max', input: 'Hi', tools, tool_choice: 'required' }],
])('a clean request to %s: %j', checkRequest);

test('kimi-k3 takes a named tool beside a switch that disables thinking', () => {
  const tool_choice = { type: 'function', function: { name: 'tides' } };
  checkRequest('kimi', chat('kimi-k3', { tool_choice }), 'error forced-tool /tool_choice');
  const body = chat('kimi-k3', { tool_choice, thinking: { type: 'disabled' } });
  checkRequest('kimi', body, 'warning cannot-disable-thinking /thinking/type');
});
