import { test } from 'vitest';
import { asks, chat, off } from '../inputs';
import { checkFaultyConfig, checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\nmodel: deepseek-flash\n${part}`;

testRule('conflicting-options', {
  faulty: file('thinking: { mode: disabled, effort: high }'),
  clean: file('thinking: { mode: enabled, effort: high }'),
  severity: 'error',
  pointer: '/thinking/effort',
  message:
    'deepseek-flash does not support `effort` when thinking is disabled. This config cannot be mapped to a request. Remove `effort`, or enable thinking.',
  fixes: {
    'Remove `effort`': file('thinking: { mode: disabled }'),
    'Turn thinking on': file('thinking: { mode: enabled, effort: high }'),
  },
});

test.each([
  ['anthropic claude-opus-5', { thinking: { ...off, effort: 'max' } }, 'error conflicting-options /thinking/effort'],
  [
    'qwen qwen3.8-max',
    { thinking: { effort: 'low', budget_tokens: 9 } },
    'error conflicting-options /thinking/budget_tokens',
  ],
  [
    'groq openai/gpt-oss-20b',
    { dialect_options: { reasoning_format: 'raw', include_reasoning: true } },
    'error conflicting-options /dialect_options/include_reasoning',
  ],
])('the config %s %j', checkFaultyConfig);

test.each([
  [
    'deepseek',
    chat('deepseek-flash', { thinking: { type: 'disabled' }, reasoning_effort: 'low' }),
    'warning conflicting-options /reasoning_effort',
  ],
  [
    'gemini',
    {
      contents: [asks],
      generationConfig: { temperature: '0.5', thinkingConfig: { thinkingLevel: 'low', thinkingBudget: 99 } },
    },
    'error conflicting-options /generationConfig/thinkingConfig/thinkingBudget',
  ],
  [
    'qwen',
    chat('qwen3.8-max', { enable_thinking: true, reasoning_effort: 'none' }),
    'warning conflicting-options /reasoning_effort',
  ],
])('a faulty request to %s: %j', checkRequest);
