import { expect, test } from 'vitest';
import { lint } from '../../../shared';
import { fixAll } from '../checks';
import { testRule } from '../rule-tester';

const file = (url: string) => `from anthropic import Anthropic

client = Anthropic(base_url="${url}")
client.messages.create(model="claude-opus-5", max_tokens=1024, messages=first)
client.messages.create(model="claude-opus-5", max_tokens=1024, messages=second)
`;

testRule('invalid-url', {
  filename: 'ask.py',
  faulty: file('https://api.anthropic.com/v1/'),
  clean: file('https://api.anthropic.com/'),
  severity: 'error',
  message:
    'The client adds "/v1/messages" to the base URL, and Anthropic has no endpoint at a path that ends in "/v1/v1/messages". The request will be rejected. Remove "/v1" from the end of the base URL.',
  fixes: { 'Remove "/v1" from the base URL': file('https://api.anthropic.com') },
});

const findingsIn = (text: string, filename: string, url?: string) =>
  lint(text, { filename, url }).filter(({ code }) => code === 'invalid-url');

test('fix all trims a vendor’s URL, and leaves that of a gateway, which may have such a route', () => {
  expect(fixAll(file('https://api.anthropic.com/v1'), 'ask.py')).toBe(file('https://api.anthropic.com'));
  const gateway = file('https://llm.example.com/team-secret/v1');
  expect(fixAll(gateway, 'ask.py')).toBe(gateway);
  expect(findingsIn(gateway, 'ask.py')).toMatchObject([
    { severity: 'warning', message: expect.not.stringContaining('team-secret') },
  ]);
});

test.each([
  ['https://api.openai.com/v1/chat/completions/chat/completions', 'https://api.openai.com/v1/chat/completions'],
  ['https://api.anthropic.com/v1/messages/v1/messages', 'https://api.anthropic.com/v1/messages'],
  ['https://api.anthropic.com/v1/v1/messages', 'https://api.anthropic.com/v1/messages'],
  ['https://api.z.ai/api/paas/v4/v1/chat/completions', 'https://api.z.ai/api/paas/v4/chat/completions'],
  ['https://api.openai.com/chat/completions', 'https://api.deepseek.com/chat/completions'],
  ['https://api.groq.com/openai/chat/completions', 'https://api.groq.com/openai/v1/chat/completions'],
  ['https://api.minimax.io/anthropic/messages', 'https://api.minimax.io/anthropic/v1/messages'],
])('%s is wrong, and %s is not', (wrong, right) => {
  const body = JSON.stringify({ model: 'a', max_tokens: 9, messages: [{ role: 'user', content: 'Hi' }] });
  expect(findingsIn(body, 'a.json', wrong)).toMatchObject([{ severity: 'error', pointer: '' }]);
  expect(findingsIn(body, 'a.json', right)).toEqual([]);
});

test('a command’s URL is marked without its query', () => {
  const url = 'https://api.openai.com/responses';
  const [{ range }] = findingsIn(`curl '${url}?key=secret' -d '{"model": "gpt-5.5", "input": "Hi"}'`, 'a.sh');
  expect([range.start.character, range.end.character]).toEqual([6, 6 + url.length]);
});

test('a multimodal model of DashScope needs its own path', () => {
  const url = (kind) => `https://dashscope.aliyuncs.com/api/v1/services/aigc/${kind}-generation/generation`;
  const body = JSON.stringify({ model: 'qwen3.8-max', input: { messages: [{ role: 'user', content: 'Hi' }] } });
  expect(findingsIn(body, 'a.json', url('text'))).toMatchObject([
    { severity: 'error', pointer: '/model', message: expect.stringContaining('multimodal-generation') },
  ]);
  expect(findingsIn(body, 'a.json', url('multimodal'))).toEqual([]);
});

const litellm = (url: string) =>
  `model_list:\n  - litellm_params: { model: anthropic/claude-opus-5, api_base: "${url}" }`;
const continues = (url: string) =>
  `schema: v1\nmodels:\n  - { provider: anthropic, model: claude-opus-5, apiBase: "${url}" }`;
const opencode = (url: string) =>
  JSON.stringify({
    provider: { m: { npm: '@ai-sdk/anthropic', options: { baseURL: url }, models: { 'MiniMax-M3': { options: {} } } } },
  });
const config = (url: string) => `dialect: openai\nmodel: gpt-5.5\nbase_url: ${url}`;

test.each([
  ['litellm.yaml', litellm, 'https://api.anthropic.com/v1', 'https://api.anthropic.com/v1/messages'],
  ['config.yaml', continues, 'https://api.anthropic.com', 'https://api.anthropic.com/v1'],
  ['opencode.json', opencode, 'https://api.minimax.io/anthropic', 'https://api.minimax.io/anthropic/v1'],
  ['a.llm.yaml', config, 'https://api.openai.com', 'https://api.openai.com/v1'],
])('%s is checked with the path that its tool adds', (filename, text, wrong, right) => {
  expect(findingsIn(text(wrong), filename)).toMatchObject([{ severity: 'warning', fixes: [{}] }]);
  expect(findingsIn(text(right), filename)).toEqual([]);
});
