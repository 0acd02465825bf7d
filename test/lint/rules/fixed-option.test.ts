import { testRule } from '../rule-tester';

testRule('fixed-option', {
  faulty: 'dialect: minimax\nmodel: MiniMax-M4\ndialect_options: { reasoning_split: false }',
  clean: 'dialect: minimax\nmodel: MiniMax-M4\ndialect_options: { reasoning_split: true }',
  severity: 'error',
  pointer: '/dialect_options/reasoning_split',
  message: 'MiniMax-M4 only supports `reasoning_split: true`. The request will be rejected. Remove `reasoning_split`.',
  fixes: {
    'Remove `reasoning_split`': 'dialect: minimax\nmodel: MiniMax-M4\n',
  },
});
