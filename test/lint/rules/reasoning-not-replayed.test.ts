import { test } from 'vitest';
import { call, chat, result, tools, user } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (reasoning: string, thinking = '') => `POST https://api.deepseek.com/chat/completions

{ "model": "deepseek-v4-pro", "tools": [{ "type": "function", "function": { "name": "tides" } }], "messages": [
  { "role": "user", "content": "High tide?" },
  { "role": "assistant", ${reasoning}"tool_calls": [{ "id": "c1", "function": { "name": "tides", "arguments": "{}" } }] },
  { "role": "tool", "tool_call_id": "c1", "content": "06:40" } ]${thinking} }`;

testRule('reasoning-not-replayed', {
  filename: 'request.http',
  faulty: file(''),
  clean: file('"reasoning_content": "Look it up.", '),
  severity: 'error',
  pointer: '/messages/1',
  message:
    'This assistant turn is missing `reasoning_content`, which deepseek-v4-pro needs. The request will be rejected. Send the assistant message back exactly as you received it.',
  fixes: {
    'Turn thinking off': file('', ', "thinking": { "type": "disabled" }'),
  },
});

test.each([
  [
    'deepseek',
    chat('deepseek-v4-pro', { tools, messages: [user, call('a'), result('a'), call('b'), result('b')] }),
    'error reasoning-not-replayed /messages/1',
  ],
  [
    'deepseek',
    chat('deepseek-v4-pro', { tools, messages: [user, { role: 'assistant', content: 'Hi' }, user] }),
    'warning reasoning-not-replayed /messages/1',
  ],
  [
    'kimi',
    chat('kimi-k2.6', { messages: [user, call('a'), result('a'), user] }),
    'error reasoning-not-replayed /messages/1',
  ],
  [
    'kimi',
    chat('kimi-k2.6', { messages: [user, { ...call('a'), reasoning: 'Look.' }, result('a')] }),
    'error reasoning-not-replayed /messages/1',
  ],
])('a faulty request to %s: %j', checkRequest);

test.each([
  ['deepseek', chat('deepseek-v4-pro', { messages: [user, { role: 'assistant', content: 'Hi' }, user] })],
  ['deepseek', chat('deepseek-v4-pro', { messages: [user, call('a'), result('a')] })],
  ['kimi', chat('kimi-k2.6', { thinking: { type: 'disabled' }, messages: [user, call('a'), result('a')] })],
  ['minimax', chat('MiniMax-M3', { messages: [user, { ...call('a'), content: '<think>Look.</think>' }, result('a')] })],
])('a clean request to %s: %j', checkRequest);

test('a model that has been seen to accept the turn gets only a warning', () => {
  const body = chat('deepseek-flash', { tools, messages: [user, call('a'), result('a')] });
  checkRequest('deepseek', body, 'warning reasoning-not-replayed /messages/1');
});
