import { test } from 'vitest';
import { checkFaultyConfig, testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\nmodel: deepseek-v4-pro\n${part}`;

testRule('ignored-sampling', {
  faulty: file('temperature: 0.2'),
  clean: file('temperature: 0.2\nthinking: { mode: disabled }'),
  severity: 'warning',
  pointer: '/temperature',
  message: 'deepseek-v4-pro ignores `temperature` when thinking is enabled. Remove `temperature`.',
  fixes: {
    'Remove `temperature`': file(''),
    'Turn thinking off': file('temperature: 0.2\nthinking:\n  mode: disabled'),
  },
});

test.each([
  ['deepseek deepseek-flash', { top_p: 0.5 }, 'warning ignored-sampling /top_p'],
  ['deepseek deepseek-flash', { temperature: 0.5, strict: true }, 'error ignored-sampling /temperature'],
  ['anthropic claude-haiku-4-5', { presence_penalty: 1 }, 'warning ignored-sampling /presence_penalty'],
])('the config %s %j', checkFaultyConfig);
