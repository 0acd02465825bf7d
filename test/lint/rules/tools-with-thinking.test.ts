import { test } from 'vitest';
import { chat, tools } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `POST https://api.openai.com/v1/chat/completions

{ ${part}, "messages": [{ "role": "user", "content": "Hi" }],
  "tools": [{ "type": "function", "function": { "name": "tides" } }] }`;

testRule('tools-with-thinking', {
  filename: 'request.http',
  faulty: file('"model": "gpt-5.4", "reasoning_effort": "medium"'),
  clean: file('"model": "gpt-5.4", "reasoning_effort": "none"'),
  severity: 'error',
  pointer: '/reasoning_effort',
  message:
    'gpt-5.4 does not support function tools on Chat Completions when thinking is enabled. The request will be rejected. Use the OpenAI Responses API, or disable thinking.',
  fixes: {
    'Turn thinking off': file('"model": "gpt-5.4", "reasoning_effort": "none"'),
  },
});

test.each([
  [
    'openai',
    chat('gpt-5.4-2026-03-05', { tools, reasoning_effort: 'low' }),
    'warning tools-with-thinking /reasoning_effort',
  ],
])('a faulty request to %s: %j', checkRequest);

test.each([['openai', chat('gpt-5.4', { tools, reasoning_effort: 'none', temperature: 0 })]])(
  'a clean request to %s: %j',
  checkRequest,
);
