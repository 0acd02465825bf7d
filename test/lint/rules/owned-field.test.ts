import { test } from 'vitest';
import { on } from '../inputs';
import { checkFaultyConfig, testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\nmodel: deepseek-flash\n${part}`;

testRule('owned-field', {
  faulty: file('extra_fields: { stream: true }'),
  clean: file('stream: true'),
  severity: 'error',
  pointer: '/extra_fields/stream',
  message: '`stream` would overwrite a field that the adapter sets. Remove it from `extra_fields`.',
  fixes: {
    'Remove `stream`': file(''),
  },
});

test.each([
  [
    'deepseek deepseek-flash',
    { thinking: on, extra_fields: { thinking: { type: 'disabled' } } },
    'error owned-field /extra_fields/thinking/type',
  ],
  [
    'deepseek deepseek-flash',
    { thinking: on, extra_fields: { thinking: true } },
    'error owned-field /extra_fields/thinking',
  ],
])('the config %s %j', checkFaultyConfig);
