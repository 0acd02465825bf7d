import { test } from 'vitest';
import { chat, off, user } from '../inputs';
import { checkFaultyConfig, checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `dialect: kimi\nmodel: kimi-k3\n${part}`;

testRule('refused-sampling', {
  faulty: file('temperature: 0.3'),
  clean: file('temperature: 1'),
  severity: 'error',
  pointer: '/temperature',
  message: 'kimi-k3 only supports `temperature: 1`. The request will be rejected. Remove `temperature`.',
  fixes: {
    'Remove `temperature`': file(''),
    'Set `temperature` to 1': file('temperature: 1'),
  },
});

test.each([['kimi kimi-k2.6', { thinking: off, temperature: 1 }, 'error refused-sampling /temperature']])(
  'the config %s %j',
  checkFaultyConfig,
);

test.each([['none', chat('kimi-k3', { temperature: 0.1 }), 'warning refused-sampling /temperature']])(
  'a faulty request to %s: %j',
  checkRequest,
);

test('is not certain once an update in the conversation switches thinking', () => {
  const request = (effort: string) => ({
    model: 'gpt-6-luna',
    reasoning: { effort: 'low' },
    temperature: 0.3,
    input: [{ type: 'configuration_update', reasoning: { effort } }, user],
  });
  checkRequest('responses', request('none'));
  checkRequest('responses', request('high'), 'error refused-sampling /temperature');
});
