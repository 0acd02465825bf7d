import { testRule } from '../rule-tester';

const file = (part: string) => `${part}\nmodel: deepseek-flash`;

testRule('unknown-dialect', {
  faulty: file('dialect: deepsek'),
  clean: file('dialect: deepseek'),
  severity: 'error',
  pointer: '/dialect',
  message: 'Unknown dialect "deepsek". This config cannot be mapped to a request. Did you mean "deepseek"?',
  fixes: {
    'Set `dialect` to "deepseek"': file('dialect: deepseek'),
    'Set `dialect` to "generic"': file('dialect: generic'),
  },
});
