import { expect, test } from 'vitest';
import { chunk, sse } from '../responses/wire';
import { type Call, chat, run, toolCall, user } from './har';

const PIER = { type: 'object', properties: { pier: { type: 'string' } }, required: ['pier'] };
const tools = ['tides', 'fares'].map((name) => ({ type: 'function', function: { name, parameters: PIER } }));
const ask = (request: object, reply: object, response?: object) =>
  chat([user('Answer in JSON.')], reply, request, response);
const calling = (name: string, args: object = { pier: 'north' }) => ({ tool_calls: [toolCall('c1', name, args)] });
const TEXT = { content: 'Six.' };
const NAMED = { tools, tool_choice: { type: 'function', function: { name: 'tides' } } };
const SCHEMA = { response_format: { type: 'json_schema', json_schema: { name: 'pier', schema: PIER } } };
const JSON_MODE = { response_format: { type: 'json_object' } };
const output = (completion_tokens: number, reasoning_tokens = 0) => ({
  usage: { prompt_tokens: 9, completion_tokens, completion_tokens_details: { reasoning_tokens } },
});
const streamed = (...events: (object | string)[]): Call => ({
  ...ask({ stream: true, stream_options: { include_usage: true } }, TEXT),
  response: sse([chunk({ role: 'assistant', ...TEXT }, 'stop', { model: 'ferry-1' }), ...events]),
});
const thinking = (reply: object): Call => ({
  ...ask({ model: 'deepseek-flash', thinking: { type: 'enabled' } }, reply, { model: 'deepseek-flash' }),
  url: 'https://api.deepseek.com/chat/completions',
});
const gemini = (pier: unknown): Call => ({
  url: 'https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent',
  request: {
    contents: [{ role: 'user', parts: [{ text: 'Tide?' }] }],
    tools: [
      {
        functionDeclarations: [
          { name: 'tides', parameters: { type: 'OBJECT', properties: { pier: { type: 'STRING', nullable: true } } } },
        ],
      },
    ],
  },
  response: {
    candidates: [
      {
        content: { role: 'model', parts: [{ functionCall: { name: 'tides', args: { pier } } }] },
        finishReason: 'STOP',
      },
    ],
  },
});
const twoCalls = (id: string) => ({
  tool_calls: [toolCall('c1', 'tides', { pier: 'a' }), toolCall(id, 'tides', { pier: 'b' })],
});

test.each([
  ['tool-undeclared', ask({ tools }, calling('piers')), ask({ tools }, calling('tides'))],
  ['tool-undeclared', ask({}, calling('piers')), ask({ functions: [{ name: 'piers' }] }, calling('piers'))],
  ['arguments-off-schema', ask({ tools }, calling('tides', { pier: 4 })), ask({ tools }, calling('tides'))],
  ['arguments-off-schema', gemini(4), gemini(null)],
  ['tool-id-duplicate', ask({ tools }, twoCalls('c1')), ask({ tools }, twoCalls('c2'))],
  ['tool-choice-ignored', ask({ tools, tool_choice: 'required' }, TEXT), ask({ tools, tool_choice: 'auto' }, TEXT)],
  [
    'tool-choice-ignored',
    ask({ tools, tool_choice: 'none' }, calling('tides')),
    ask({ tools, tool_choice: 'none' }, TEXT),
  ],
  ['tool-choice-ignored', ask(NAMED, calling('fares')), ask(NAMED, calling('tides'))],
  ['format-ignored', ask(JSON_MODE, TEXT), ask(JSON_MODE, { content: '{}' })],
  ['format-ignored', ask(JSON_MODE, { content: '```json\n{}\n```' }), ask({ ...JSON_MODE, tools }, calling('tides'))],
  ['schema-violation', ask(SCHEMA, { content: '{}' }), ask(SCHEMA, { content: '{"pier":"north"}' })],
  [
    'output-limit-ignored',
    ask({ max_tokens: 100 }, TEXT, output(300)),
    ask({ max_tokens: 100 }, TEXT, output(300, 250)),
  ],
  ['usage-missing', streamed('[DONE]'), streamed()],
  ['thinking-missing', thinking(TEXT), thinking({ ...TEXT, reasoning_content: 'Hm.' })],
  ['model-differs', ask({}, TEXT, { model: 'ferry-1-mini' }), ask({}, TEXT, { model: 'ferry-1-2025-04-14' })],
])('%s, and its clean twin', (code, faulty, clean) => {
  const codesOf = (call: Call) => run([call])[0].findings.map((finding) => finding.code);
  expect([codesOf(faulty), codesOf(clean)]).toEqual([[code], []]);
});

test('a schema that the caller gives replaces the request’s', () => {
  expect(run([ask(SCHEMA, { content: '{}' })], { schema: { type: 'object' } })[0].findings).toEqual([]);
});

test('a refusal is not also a missing call', () => {
  const { findings } = run([ask({ tools, tool_choice: 'required' }, { refusal: 'No.' })])[0];
  expect(findings.map(({ code }) => code)).toEqual(['content-refused']);
});

test('a schema that cannot be used gives no finding on the reply', () => {
  const broken = [{ type: 'function', function: { name: 'tides', parameters: { type: 'object', $ref: '#/nowhere' } } }];
  expect(run([ask({ tools: broken }, calling('tides'))])[0].findings.filter(({ rule }) => !rule)).toEqual([]);
});
