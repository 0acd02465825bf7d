import { test } from 'vitest';
import { chat, claude } from '../inputs';
import { checkFaultyConfig, checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\nmodel: deepseek-flash\n${part}`;

testRule('invalid-value', {
  faulty: file('thinking: { mode: enable }'),
  clean: file('thinking: { mode: enabled }'),
  severity: 'error',
  pointer: '/thinking/mode',
  message: 'Invalid value "enable" for `mode`. This config cannot be mapped to a request. Did you mean "enabled"?',
  fixes: {
    'Set `mode` to "enabled"': file('thinking: { mode: enabled }'),
    'Remove `mode`': file(''),
  },
});

test.each([
  [
    'minimax MiniMax-M3',
    { dialect_options: { reasoning_split: 'yes' } },
    'error invalid-value /dialect_options/reasoning_split',
  ],
  ['deepseek deepseek-flash', { dialect_options: 7 }, 'error invalid-value /dialect_options'],
  ['deepseek deepseek-flash', { extra_fields: [] }, 'error invalid-value /extra_fields'],
  ['deepseek deepseek-flash', { thinking: false, temperature: 0 }, 'error invalid-value /thinking'],
  ['deepseek deepseek-flash', { thinking: { effort: 'constructor' } }, 'error invalid-value /thinking/effort'],
  ['deepseek deepseek-flash', { max_tokens: 1.5 }, 'error invalid-value /max_tokens'],
])('the config %s %j', checkFaultyConfig);

test.each([
  ['qwen', chat('qwen3.7-plus', { enable_thinking: 'false' }), 'error invalid-value /enable_thinking'],
  ['anthropic', claude('haiku-4-5', { thinking: { type: 'adaptive' } }), 'error invalid-value /thinking/type'],
  ['anthropic', claude('haiku-4-5', { tool_choice: 'required' }), 'error invalid-value /tool_choice'],
  ['ollama', chat('tide', { think: 5 }), 'error invalid-value /think'],
])('a faulty request to %s: %j', checkRequest);

test.each([['anthropic', claude('haiku-4-5', { tool_choice: { type: '{{choice}}' } })]])(
  'a clean request to %s: %j',
  checkRequest,
);
