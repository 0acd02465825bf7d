import { test } from 'vitest';
import { off } from '../inputs';
import { checkFaultyConfig, testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\n${part}\nthinking: { mode: enabled }`;

testRule('unknown-model', {
  faulty: file('model: deepseek-v4-por'),
  clean: file('model: deepseek-v4-pro'),
  severity: 'warning',
  pointer: '/model',
  message:
    'Unknown model "deepseek-v4-por" for DeepSeek. Its thinking options cannot be checked or mapped to a request. Did you mean "deepseek-v4-pro"?',
  fixes: {
    'Switch to deepseek-v4-pro': file('model: deepseek-v4-pro'),
  },
});

test.each([['kimi kimi-k9', { thinking: { ...off, effort: 'high' } }, 'warning unknown-model /model']])(
  'the config %s %j',
  checkFaultyConfig,
);
