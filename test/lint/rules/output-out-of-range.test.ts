import { test } from 'vitest';
import { claude } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\nmodel: deepseek-flash\n${part}`;

testRule('output-out-of-range', {
  faulty: file('max_tokens: 1000000'),
  clean: file('max_tokens: 8000'),
  severity: 'error',
  pointer: '/max_tokens',
  message:
    'deepseek-flash only supports `max_tokens` from 1 to 393,216. The request will be rejected. Use a supported value.',
  fixes: {
    'Set `max_tokens` to 393216': file('max_tokens: 393216'),
    'Remove `max_tokens`': file(''),
  },
});

test.each([['anthropic', claude('opus-4-8', { max_tokens: 0 })]])('a clean request to %s: %j', checkRequest);
