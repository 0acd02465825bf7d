import { test } from 'vitest';
import { asks, blocks, call, chat, claude, geminiCall, geminiResult, parts, result, use, used, user } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (
  part: string,
) => `POST https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent

{ "contents": [
  { "role": "user", "parts": [{ "text": "High tide?" }] },
  { "role": "model", "parts": [{ ${part} } }] },
  { "role": "user", "parts": [{ "functionResponse": { "name": "tides", "response": {} } }] } ] }`;

testRule('missing-signature', {
  filename: 'request.http',
  faulty: file('"functionCall": { "name": "tides"'),
  clean: file('"thoughtSignature": "c2ln", "functionCall": { "name": "tides"'),
  severity: 'error',
  pointer: '/contents/1/parts/0',
  message:
    'gemini-3.8-flash requires the thought signature of this tool call, and it is missing. The request will be rejected. Send the turn back exactly as you received it.',
  fixes: {},
});

test.each([
  [
    'gemini',
    { contents: [asks, parts('model', { ...geminiCall, thoughtSignature: '' }), parts('user', geminiResult)] },
    'error missing-signature /contents/1/parts/0',
  ],
  [
    'anthropic',
    claude('opus-5', {
      messages: [user, blocks('assistant', { type: 'thinking', signature: '' }, use), blocks('user', used)],
    }),
    'error missing-signature /messages/1/content/0',
  ],
  [
    'compatible',
    chat('gemini-3.8-flash', { messages: [user, call('a'), result('a')] }),
    'error missing-signature /messages/1/tool_calls/0',
  ],
])('a faulty request to %s: %j', checkRequest);

test.each([['gemini', { contents: [asks, parts('model', geminiCall), parts('user', geminiResult), asks] }]])(
  'a clean request to %s: %j',
  checkRequest,
);
