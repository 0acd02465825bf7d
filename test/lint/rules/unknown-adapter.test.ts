import { testRule } from '../rule-tester';

const file = (part: string) => `${part}\ndialect: deepseek\nmodel: deepseek-flash`;

testRule('unknown-adapter', {
  faulty: file('adapter: openai-completion'),
  clean: file('adapter: openai-completions'),
  severity: 'error',
  pointer: '/adapter',
  message:
    'Unknown adapter "openai-completion". This config cannot be mapped to a request. Did you mean "openai-completions"?',
  fixes: {
    'Set `adapter` to "openai-completions"': file('adapter: openai-completions'),
  },
});
