import { test } from 'vitest';
import { on } from '../inputs';
import { checkFaultyConfig, testRule } from '../rule-tester';

testRule('cannot-enable-thinking', {
  faulty: 'dialect: openai\nmodel: gpt-4o\nthinking: { mode: enabled }',
  clean: 'dialect: openai\nmodel: o3\nthinking: { mode: enabled }',
  severity: 'error',
  pointer: '/thinking/mode',
  message:
    'gpt-4o does not support thinking. This config cannot be mapped to a request. Remove `mode`, or use a model that supports thinking.',
  fixes: {
    'Remove `mode`': 'dialect: openai\nmodel: gpt-4o\n',
  },
});

test.each([
  ['openai gpt-4.1', { thinking: { ...on, effort: 'high' } }, 'error cannot-enable-thinking /thinking/mode'],
  ['generic tide bedrock-converse', { thinking: on }, 'error cannot-enable-thinking /thinking/mode'],
])('the config %s %j', checkFaultyConfig);
