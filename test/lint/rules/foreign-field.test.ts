import { expect, test } from 'vitest';
import { lint } from '../../../shared';
import { checkFix } from '../checks';
import { asks, chat, claude, URLS } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\nmodel: deepseek-flash\n${part}`;

testRule('foreign-field', {
  faulty: file('extra_fields: { enable_thinking: false }'),
  clean: file('extra_fields: { thinking: { type: disabled } }'),
  severity: 'warning',
  pointer: '/extra_fields/enable_thinking',
  message:
    'deepseek-flash does not support the field `enable_thinking`, which belongs to "qwen". The setting will be ignored. Use `thinking.mode` instead.',
  fixes: {
    'Replace with `thinking.mode`': file('thinking:\n  mode: disabled'),
    'Remove `enable_thinking`': file(''),
  },
});

test.each([
  [
    'deepseek',
    chat('deepseek-flash', { thinking: { type: 'enabled', budget_tokens: 9 } }),
    'warning foreign-field /thinking/budget_tokens',
  ],
  ['deepseek', chat('deepseek-flash', { reasoning_efort: 'low' }), 'warning foreign-field /reasoning_efort'],
  [
    'qwen',
    chat('qwen3.7-plus', { thinking: { type: 'enabled', budget_tokens: 9 } }),
    'warning foreign-field /thinking',
  ],
  ['openai', chat('o3', { max_tokens: 9 }), 'error foreign-field /max_tokens'],
  ['responses', { model: 'gpt-5.2', input: 'Hi', max_tokens: 99 }, 'error foreign-field /max_tokens'],
  [
    'anthropic',
    claude('opus-4-8', { thinking: { type: 'adaptive', effort: 'low' } }),
    'error foreign-field /thinking/effort',
  ],
  ['gemini', { contents: [asks], thinkingConfig: { thinkingLevel: 'LOW' } }, 'warning foreign-field /thinkingConfig'],
  [
    'gemini',
    { contents: [asks], generationConfig: { max_tokens: 5 } },
    'warning foreign-field /generationConfig/max_tokens',
  ],
  ['kimi', chat('kimi-k2.6', { enable_thinking: false, temperature: 0.6 }), 'error foreign-field /enable_thinking'],
  [
    'deepseek',
    chat('deepseek-flash', { enable_thinking: false, temperature: 0 }),
    'warning foreign-field /enable_thinking',
  ],
  [
    'deepseek',
    chat('deepseek-flash', { enable_thinking: true, temperature: 0 }),
    'warning foreign-field /enable_thinking',
    'warning ignored-sampling /temperature',
  ],
  [
    'anthropic',
    claude('haiku-4-5', { thinking: { type: 'enabled', budgetTokens: 2000 } }),
    'error foreign-field /thinking/budgetTokens',
  ],
])('a faulty request to %s: %j', checkRequest);

test.each([
  ['deepseek', chat('deepseek-flash', { top_k: 5, user_id: 'u', logprobs: true })],
  ['openrouter', chat('a/b', { include_reasoning: true })],
  ['cerebras', chat('gpt-oss-120b', { reasoning_format: 'parsed' })],
  ['unknown', chat('kimi-k3', { temperature: 0.1, enable_thinking: false, thinking: true })],
])('a clean request to %s: %j', checkRequest);

test('a field is translated with all that it holds', () => {
  const body = (model: string, rest: string) => `{ "model": "${model}", ${rest}, "messages": [] }`;
  checkFix(
    { filename: 'a.json', url: URLS.qwen },
    body('qwen-plus', '"thinking": { "type": "enabled", "budget_tokens": 99 }'),
    body('qwen-plus', '"enable_thinking": true, "thinking_budget": 99'),
  );
  checkFix(
    { filename: 'a.json', url: URLS.responses },
    body('gpt-5.2', '"max_tokens": 99'),
    body('gpt-5.2', '"max_output_tokens": 99'),
  );
});

test.each([
  [{ reasoning_effort: 'low' }, 'generationConfig.thinkingConfig.thinkingLevel'],
  [{ reasoning: { enabled: true, effort: 'low' } }, 'generationConfig.thinkingConfig.thinkingLevel'],
  [{ thinking: { type: 'enabled', budget_tokens: 2048 } }, undefined],
  [{ enable_thinking: false }, undefined],
])('on Gemini 3, the advice for %j agrees with the fix', (rest, field) => {
  const [{ message, fixes }] = lint(JSON.stringify({ contents: [asks], ...rest }), {
    filename: 'a.json',
    url: URLS.gemini,
  });
  expect(message + JSON.stringify(fixes)).not.toContain('thinkingBudget');
  for (const text of [message, fixes[0].title]) expect(text).toContain(field ?? `Remove \`${Object.keys(rest)[0]}\``);
});
