import { testRule } from '../rule-tester';

testRule('unsupported-history', {
  faulty: 'dialect: kimi\nmodel: kimi-k3\nthinking: { preserve_history: none }',
  clean: 'dialect: kimi\nmodel: kimi-k3\nthinking: { preserve_history: all }',
  severity: 'error',
  pointer: '/thinking/preserve_history',
  message:
    'kimi-k3 always keeps the reasoning of earlier turns. This config cannot be mapped to a request. Remove `preserve_history`, or use a model that supports it.',
  fixes: {
    'Remove `preserve_history`': 'dialect: kimi\nmodel: kimi-k3\n',
  },
});
