import { test } from 'vitest';
import { blocks, call, chat, claude, geminiResult, output, parts, result, used, user } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `POST https://api.openai.com/v1/responses

{ "model": "gpt-5", ${part}, "call_id": "c1", "output": "06:40" }] }`;

testRule('missing-tool-call', {
  filename: 'request.http',
  faulty: file('"input": [{ "type": "function_call_output"'),
  clean: file('"previous_response_id": "r1", "input": [{ "type": "function_call_output"'),
  severity: 'error',
  pointer: '/input/0',
  message:
    'This tool result has no matching tool call before it. The request will be rejected. Send the assistant turn that made the call, with the same id.',
  fixes: {},
});

test.each([
  ['none', chat('m', { messages: [user, call('a'), result('x')] }), 'error missing-tool-call /messages/2'],
  ['cohere', chat('m', { messages: [user, result('a')] }), 'error missing-tool-call /messages/1'],
  ['ollama', chat('m', { messages: [user, { role: 'tool' }] }), 'warning missing-tool-call /messages/1'],
  [
    'bedrock',
    { messages: [blocks('user', { toolResult: { toolUseId: 'a' } })], toolConfig: { tools: [] } },
    'error missing-tool-call /messages/0/content/0',
  ],
  [
    'anthropic',
    claude('opus-5-6', { thread: { type: 'create' }, messages: [blocks('user', used)] }),
    'error missing-tool-call /messages/0/content/0',
  ],
])('a faulty request to %s: %j', checkRequest);

test.each([
  ['unknown', chat('m', { messages: [user, call('{{id}}'), result('x')] })],
  ['gemini', { cachedContent: 'c', contents: [parts('user', geminiResult)] }],
  ['responses', { model: 'gpt-5', input: [{ type: 'item_reference', id: 'fc' }, output] }],
  ['responses', { model: 'gpt-5', conversation: 'c', input: [output] }],
  ['responses', { model: 'gpt-6.1-sol', input: [user, { type: 'tool_search_call', call_id: 'a' }, output] }],
  ['responses', { model: 'gpt-6.1-sol', input: [user, { type: 'function_call_output', name: 'tides', output: '' }] }],
  ['anthropic', claude('opus-5-6', { thread: { type: 'continue' }, messages: [blocks('user', used)] })],
])('a clean request to %s: %j', checkRequest);
