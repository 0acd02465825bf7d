import { test } from 'vitest';
import { chat, claude } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `POST https://api.anthropic.com/v1/messages

{ "model": "claude-opus-5", ${part} }`;

testRule('missing-field', {
  filename: 'request.http',
  faulty: file('"messages": [{ "role": "user", "content": "Hi" }]'),
  clean: file('"max_tokens": 99, "messages": [{ "role": "user", "content": "Hi" }]'),
  severity: 'error',
  pointer: '',
  message: 'Anthropic requires `max_tokens`. The request will be rejected. Add `max_tokens`.',
  fixes: {
    'Set `max_tokens` to 4096': file('"messages": [{ "role": "user", "content": "Hi" }], "max_tokens": 4096'),
  },
});

test.each([
  [
    'anthropic',
    claude('haiku-4-5', { thinking: { budget_tokens: 2000 } }),
    'error missing-field /thinking/budget_tokens',
  ],
  ['responses', chat('gpt-5'), 'error missing-field /messages'],
])('a faulty request to %s: %j', checkRequest);
