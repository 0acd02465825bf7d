import { expect, test } from 'vitest';
import { buildRequest, lint } from '../../../shared';
import { checkFix } from '../checks';
import { testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\nmodel: deepseek-flash\n${part}`;
const config = { dialect: 'deepseek', model: 'deepseek-flash' };

testRule('unread-key', {
  faulty: file('reasoning_effort: high'),
  clean: file('thinking: { effort: high }'),
  severity: 'warning',
  pointer: '/reasoning_effort',
  message:
    '`reasoning_effort` is not a key of a provider config, so it is not sent to deepseek-flash. Use `thinking.effort` instead.',
  fixes: {
    'Replace with `thinking.effort`': file('thinking:\n  effort: high'),
    'Remove `reasoning_effort`': file(''),
  },
});

test.each([
  ['thinkng: { mode: disabled }', 'thinking: { mode: disabled }'],
  ['maxTokens: 9000 # enough', 'max_tokens: 9000 # enough'],
  ['max_completion_tokens: 9000', 'max_tokens: 9000'],
  ['effort: high', 'thinking:\n  effort: high'],
  ['enable_thinking: false', 'thinking:\n  mode: disabled'],
  ['extra_body: { seed: 1 }', 'extra_fields: { seed: 1 }'],
  ['seed: 7', 'extra_fields:\n  seed: 7'],
])('fixes %s', (before, after) => checkFix('chat.llm.yaml', file(before), file(after)));

test.each([
  [{ tools: [] }, 'Add it to the request body yourself'],
  [{ messages: [] }, 'Add it to the request body yourself'],
  [{ stop: ['END'] }, 'Put `stop` in `extra_fields`'],
  [{ response_format: { type: 'json_object' } }, 'Put `response_format` in'],
  [{ responseFormat: { type: 'json_object' } }, 'Put `response_format` in'],
  [{ system: 'Be brief.' }, 'belongs to another API'],
  [{ maxTokens: 9000 }, 'Did you mean "max_tokens"?'],
  [{ dialect: 'anthropic', model: 'claude-opus-5-5', max_tokens: 9000, stop: ['END'] }, 'belongs to another API'],
])('buildRequest warns that it does not send %j', (rest, advice) => {
  const key = Object.keys(rest).at(-1);
  const { body, findings } = buildRequest({ ...config, ...rest });
  expect(body).not.toHaveProperty(key);
  expect(findings).toMatchObject([
    { code: 'unread-key', severity: 'warning', pointer: `/${key}`, message: expect.stringContaining(advice) },
  ]);
});

test('leaves the application’s own keys alone', () => {
  const own = { name: 'a', api_key: 'k', timeout: 3, max_retries: 2, mode: 'chat', models: [], top_n: 3, stop: null };
  expect(buildRequest({ ...config, ...own }).findings).toEqual([]);
});

test('in any other file, even a wire field may be the application’s own', () =>
  expect(lint(file('tools: [search]\nmaxTokens: 9'), { filename: 'app.yaml' })).toEqual([]));
