import { test } from 'vitest';
import { chat, claude, user } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (
  part: string,
) => `POST https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent

{ "contents": [{ ${part}, "parts": [{ "text": "06:40" }] }, { "role": "user", "parts": [{ "text": "And then?" }] }] }`;

testRule('unknown-role', {
  filename: 'request.http',
  faulty: file('"role": "assistant"'),
  clean: file('"role": "model"'),
  severity: 'error',
  pointer: '/contents/0/role',
  message: 'Gemini does not support the role "assistant" here. The request will be rejected. Use "model".',
  fixes: {
    'Set `role` to "model"': file('"role": "model"'),
  },
});

test.each([
  ['anthropic', claude('opus-4-6', { messages: [{ role: 'system' }, user] }), 'error unknown-role /messages/0/role'],
])('a faulty request to %s: %j', checkRequest);

test.each([
  ['none', chat('vicuna', { messages: [{ role: 'human' }, { role: 'gpt' }] })],
  ['kimi', chat('kimi-k3', { messages: [{ role: 'cache', content: 'tag=tides' }, user] })],
])('a clean request to %s: %j', checkRequest);

test('a system turn that only sets the effort may come first', () => {
  const first = { role: 'system', content: [], output_config: { effort: 'low' } };
  checkRequest('anthropic', claude('opus-5-6', { messages: [first, user] }));
});
