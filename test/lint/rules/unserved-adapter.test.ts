import { test } from 'vitest';
import { checkFaultyConfig, testRule } from '../rule-tester';

const file = (part: string) => `${part}\ndialect: kimi\nmodel: kimi-k3`;

testRule('unserved-adapter', {
  faulty: file('adapter: gemini'),
  clean: file('adapter: openai-completions'),
  severity: 'error',
  pointer: '/adapter',
  message:
    'Kimi does not support the "gemini" adapter. This config cannot be mapped to a request. Use "openai-completions", "openai-responses" or "anthropic-messages".',
  fixes: {
    'Set `adapter` to "openai-completions"': file('adapter: openai-completions'),
    'Set `adapter` to "openai-responses"': file('adapter: openai-responses'),
    'Set `adapter` to "anthropic-messages"': file('adapter: anthropic-messages'),
  },
});

test.each([['openai gpt-5-pro openai-completions', {}, 'error unserved-adapter /adapter']])(
  'the config %s %j',
  checkFaultyConfig,
);
