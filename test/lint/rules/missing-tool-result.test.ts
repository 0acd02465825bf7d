import { test } from 'vitest';
import {
  asks,
  blocks,
  call,
  chat,
  claude,
  geminiCall,
  geminiResult,
  item,
  output,
  parts,
  result,
  use,
  user,
} from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `POST https://api.openai.com/v1/responses

{ "model": "gpt-5", "input": [{ "type": "function_call", "call_id": "c1", "name": "tides", ${part} }] }`;

testRule('missing-tool-result', {
  filename: 'request.http',
  faulty: file('"arguments": "{}"'),
  clean: file('"arguments": "{}" }, { "type": "function_call_output", "call_id": "c1"'),
  severity: 'error',
  pointer: '/input/0',
  message:
    'This tool call is not followed by its result. The request will be rejected. Send one result for each call, before any other message.',
  fixes: {},
});

test.each([
  ['openai', chat('gpt-4o', { messages: [user, call('a')] }), 'error missing-tool-result /messages/1/tool_calls/0'],
  [
    'unknown',
    chat('m', { messages: [user, call('a', 'b'), result('b'), user] }),
    'error missing-tool-result /messages/1/tool_calls/0',
  ],
  [
    'unknown',
    chat('m', { messages: [user, call('a'), user, result('a')] }),
    'error missing-tool-result /messages/1/tool_calls/0',
  ],
  [
    'anthropic',
    claude('opus-5', { messages: [user, blocks('assistant', use), user] }),
    'error missing-tool-result /messages/1/content/0',
  ],
  [
    'gemini',
    {
      contents: [
        asks,
        parts('model', { ...geminiCall, thought_signature: 's' }, geminiCall),
        parts('user', geminiResult),
      ],
    },
    'error missing-tool-result /contents/1/parts/1',
  ],
  [
    'deepseekResponses',
    { model: 'deepseek-flash', input: [user, item, { role: 'assistant' }, output] },
    'error missing-tool-result /input/1',
  ],
  ['gemini', { contents: [asks, parts('model', geminiCall), asks] }, 'warning missing-tool-result /contents/1/parts/0'],
])('a faulty request to %s: %j', checkRequest);

test.each([
  ['none', chat('gpt-4o', { messages: [user, call('a')] })],
  ['responses', { model: 'gpt-5', input: [user, item, { role: 'assistant' }, output] }],
  ['responses', { model: 'gpt-6.1-sol', input: [user, { ...item, async: true }, user] }],
  [
    'responses',
    {
      model: 'gpt-6.1-sol',
      input: [user, { type: 'shell_call', call_id: 'a' }, { type: 'shell_call_output', call_id: 'a' }],
    },
  ],
])('a clean request to %s: %j', checkRequest);
