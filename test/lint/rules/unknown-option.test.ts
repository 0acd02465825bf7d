import { test } from 'vitest';
import { checkFaultyConfig, testRule } from '../rule-tester';

const file = (part: string) => `dialect: deepseek\nmodel: deepseek-flash\n${part}`;

testRule('unknown-option', {
  faulty: file('thinking: { efort: high }'),
  clean: file('thinking: { effort: high }'),
  severity: 'error',
  pointer: '/thinking/efort',
  message: 'Unknown option "efort" in `thinking`. This config cannot be mapped to a request. Did you mean "effort"?',
  fixes: {
    'Rename to `effort`': file('thinking: { effort: high }'),
    'Remove `efort`': file(''),
  },
});

test.each([
  [
    'minimax MiniMax-M3',
    { dialect_options: { reasoning_spilt: true } },
    'error unknown-option /dialect_options/reasoning_spilt',
  ],
])('the config %s %j', checkFaultyConfig);
