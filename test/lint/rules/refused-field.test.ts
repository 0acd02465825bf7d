import { test } from 'vitest';
import { chat } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `dialect: openai\nmodel: gpt-5.5\n${part}`;

testRule('refused-field', {
  faulty: file('extra_fields: { logprobs: true }'),
  clean: file('extra_fields: { logprobs: false }'),
  severity: 'error',
  pointer: '/extra_fields/logprobs',
  message:
    'gpt-5.5 does not support `logprobs` when thinking is enabled. The request will be rejected. Remove the field.',
  fixes: {
    'Remove `logprobs`': file(''),
    'Turn thinking off': file('extra_fields: { logprobs: true }\nthinking:\n  mode: disabled'),
  },
});

test.each([['openai', chat('gpt-5.5', { logprobs: true }), 'error refused-field /logprobs']])(
  'a faulty request to %s: %j',
  checkRequest,
);

test.each([
  ['openai', chat('gpt-5.5', { logprobs: false })],
  ['openai', chat('gpt-5.5', { logprobs: true, reasoning_effort: 'none' })],
])('a clean request to %s: %j', checkRequest);
