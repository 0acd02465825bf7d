import { test } from 'vitest';
import { chat } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

testRule('stream-only', {
  faulty: 'dialect: qwen\nmodel: qwen3-32b\nstream: false',
  clean: 'dialect: qwen\nmodel: qwen3-32b\nstream: true',
  severity: 'error',
  pointer: '/stream',
  message:
    'qwen3-32b only supports streaming calls when thinking is enabled. The request will be rejected. Set `stream` to true.',
  fixes: {
    'Set `stream` to true': 'dialect: qwen\nmodel: qwen3-32b\nstream: true',
    'Turn thinking off': 'dialect: qwen\nmodel: qwen3-32b\nstream: false\nthinking:\n  mode: disabled',
  },
});

test.each([['qwen', chat('qwen3-14b'), 'error stream-only ']])('a faulty request to %s: %j', checkRequest);

test.each([['qwenUs', chat('qwen3-235b-a22b', { stream: false })]])('a clean request to %s: %j', checkRequest);
