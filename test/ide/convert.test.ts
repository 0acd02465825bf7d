import { expect, test } from 'vitest';
import { convert } from '../../shared';
import { applyEdits } from '../lint/checks';

function converted(filename: string, text: string, target: string) {
  const [dialect, model] = target.split(' ');
  const { edits, notes } = convert(text, { line: 0, character: 0 }, { filename, dialect, model });
  return [applyEdits(text, edits), ...notes];
}

test('a config moves to another host, and what cannot carry over is named', () => {
  const text =
    'dialect: qwen # here\nmodel: qwen3.7-plus\nbase_url: https://dashscope.aliyuncs.com/compatible-mode/v1\nthinking:\n  budget_tokens: 900\n';
  expect(converted('a.yaml', text, 'openai gpt-5.1')).toEqual([
    'dialect: openai # here\nmodel: gpt-5.1\nbase_url: https://api.openai.com/v1\nthinking:\n  mode: enabled\n  effort: medium\n',
    'Dropped `budget: 900`. gpt-5.1 does not support a thinking budget.',
    'Added `effort: "medium"`. gpt-5.1 requires an effort to enable thinking.',
    'Use your API key for OpenAI.',
  ]);
});

test('a curl command gets the new spelling and URL, and keeps its messages', () => {
  const command = (url: string, fields: string) =>
    `curl ${url}/chat/completions -d '{${fields}, "messages": [{"role":"user","content":"it'\\''s"}]}'`;
  expect(
    converted(
      'a.sh',
      command('https://api.deepseek.com', '"model": "deepseek-flash", "thinking": {"type": "disabled"}'),
      'qwen qwen3.7-plus',
    )[0],
  ).toBe(
    command(
      'https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
      '"model": "qwen3.7-plus", "enable_thinking": false',
    ),
  );
});

test('a Python call gets the vendor’s fields in extra_body', () => {
  const call = (args: string) => `c.chat.completions.create(${args})`;
  expect(converted('a.py', call('model="gpt-5.1", reasoning_effort="none"'), 'glm glm-5')[0]).toBe(
    call('model="glm-5", extra_body={"thinking": {"type": "disabled"}}'),
  );
});

test('a request keeps its protocol', () => {
  const body = '{ "model": "gpt-5", "input": "Hi" }';
  expect(converted('a.json', body, 'glm glm-5.2')).toEqual([
    body,
    'Unknown model "glm-5.2" for dialect "glm" on the "openai-responses" adapter. Nothing was changed.',
  ]);
});

test('a value that says more than our setting stays, or is named', () => {
  const body = '{ "model": "gpt-5.5", "input": "Hi", "reasoning": { "effort": "high", "summary": "detailed" } }';
  expect(converted('a.json', body, 'openai gpt-5.1')).toEqual([body.replace('5.5', '5.1')]);
  const claude = '{ "model": "claude-sonnet-5-5", "messages": [], "thinking": { "type": "between_tools" } }';
  expect(converted('a.json', claude, 'anthropic claude-opus-4-8')[1]).toContain('Replaced `type: "between_tools"`');
});

test('what the target would reject is named, with its place', () => {
  const tool = (name: string) => ({ type: 'function', function: { name } });
  const messages = [{ role: 'user', content: 'Hi' }];
  const body = JSON.stringify({ model: 'deepseek-flash', messages, tools: [tool('a'), tool('b')] });
  const missing = expect.stringMatching(/^MiniMax requires `parameters`.* See `tools.0.function` and 1 more place.$/);
  const command = `curl https://api.deepseek.com/chat/completions -d '${body}'`;
  expect(converted('a.sh', command, 'minimax MiniMax-M2.7')).toContainEqual(missing);
  expect(converted('a.json', body, 'minimax MiniMax-M2.7')).toContainEqual(missing);
  expect(converted('a.json', body, 'kimi kimi-k3').join()).not.toContain('rejected');
});

test('a call whose client still has the old host is judged by the new one', () => {
  const code = 'c.chat.completions.create(model="gpt-5.4", messages=[{"role": "developer", "content": "Hi"}])';
  expect(converted('a.py', code, 'deepseek deepseek-flash')).toContain(
    'DeepSeek does not support the role "developer". The request will be rejected. Use "system". See `messages.0.role`.',
  );
});
