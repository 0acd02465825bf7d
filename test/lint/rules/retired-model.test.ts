import { test } from 'vitest';
import { checkFix } from '../checks';
import { testRule } from '../rule-tester';

testRule('retired-model', {
  faulty: 'dialect: deepseek\nmodel: deepseek-reasoner',
  clean: 'dialect: deepseek\nmodel: deepseek-flash',
  severity: 'warning',
  pointer: '/model',
  message:
    'deepseek-reasoner was retired on 2026-07-24, so calls to it may fail. Use deepseek-flash instead. The price of a million tokens changes from $0.55 to $0.30 for input, and from $2.19 to $1.20 for output.',
  fixes: {
    'Switch to deepseek-flash ($0.55/$2.19 → $0.30/$1.20)': 'dialect: deepseek\nmodel: deepseek-flash',
  },
});

test('a retired model that did not think keeps not thinking', () => {
  checkFix(
    'a.yaml',
    'dialect: deepseek\nmodel: deepseek-chat\n',
    'dialect: deepseek\nmodel: deepseek-flash\nthinking:\n  mode: disabled\n',
  );
});
