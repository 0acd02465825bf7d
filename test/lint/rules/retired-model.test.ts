import { test } from 'vitest';
import { checkFix } from '../checks';
import { testRule } from '../rule-tester';

testRule('retired-model', {
  faulty: 'dialect: deepseek\nmodel: deepseek-reasoner',
  clean: 'dialect: deepseek\nmodel: deepseek-flash',
  severity: 'warning',
  pointer: '/model',
  message: 'deepseek-reasoner was retired on 2026-07-24, so calls to it may fail. Use deepseek-flash instead.',
  fixes: {
    'Switch to deepseek-flash': 'dialect: deepseek\nmodel: deepseek-flash',
  },
});

test('a retired model that did not think keeps not thinking', () => {
  checkFix(
    'a.yaml',
    'dialect: deepseek\nmodel: deepseek-chat\n',
    'dialect: deepseek\nmodel: deepseek-flash\nthinking:\n  mode: disabled\n',
  );
});
