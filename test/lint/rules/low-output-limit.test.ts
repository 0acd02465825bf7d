import { testRule } from '../rule-tester';

const file = (part: string) => `dialect: kimi\nmodel: kimi-k2.6\n${part}`;

testRule('low-output-limit', {
  faulty: file('max_tokens: 2000'),
  clean: file('max_tokens: 16000'),
  severity: 'info',
  pointer: '/max_tokens',
  message:
    'kimi-k2.6 counts thinking toward `max_tokens`, so responses in a tool loop may be truncated. Kimi recommends 16,000 or more.',
  fixes: {
    'Set `max_tokens` to 16000': file('max_tokens: 16000'),
  },
});
