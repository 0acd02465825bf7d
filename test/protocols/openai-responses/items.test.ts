import { expect, test } from 'vitest';
import { messagesOf } from '../../../shared';
import { faultsOf, only } from '../../responses/read';
import { completion, sse, wire } from '../../responses/wire';

const body = (output: object[], fields = {}) => ({ object: 'response', status: 'completed', output, ...fields });
const message = (text: string, fields = {}) => ({
  type: 'message',
  content: [{ type: 'output_text', text }],
  ...fields,
});

test.each([{ phase: 'commentary' }, { agent: { agent_name: '/root/helper' } }])('%j is not the answer', (fields) => {
  const output = [message('Looking.', fields), message('{"a":1}', { agent: { agent_name: '/root' } })];
  expect(only(body(output), { schema: true })).toMatchObject({
    content: 'Looking.{"a":1}',
    parsed: { a: 1 },
    findings: [],
  });
});

test("a host's own search is no call for the client, but a declared custom tool is", () => {
  const call = (name: string) => ({ type: 'custom_tool_call', call_id: name, name, input: 'ferry' });
  const tools = [{ type: 'x_search' }, { type: 'custom', name: 'mine' }];
  const { parts } = only(body([call('x_keyword_search'), call('mine')], { tools }));
  expect(parts.map(({ type }) => type)).toEqual(['provider_tool', 'tool_call']);
});

test('a call keeps its namespace, and any tool may be run by the client', () => {
  const output = [
    { type: 'function_call', call_id: 'a', name: 'find', namespace: 'crm', arguments: '{}' },
    { type: 'video_read_call', call_id: 'b', execution: 'client', video_id: 'v' },
  ];
  expect(only(body(output)).tool_calls).toMatchObject([
    { namespace: 'crm' },
    { function: { name: 'video_read', arguments: '{"video_id":"v"}' } },
  ]);
});

test('a request for approval is named, and a notice is no answer', () => {
  expect(only(body([{ type: 'mcp_approval_request', name: 'pay' }])).findings).toMatchObject([
    { code: 'approval-required' },
  ]);
  expect(faultsOf(only(body([{ type: 'current_time_reminder' }])))).toEqual(['reply-empty']);
});

test('audio deltas are one media part', () => {
  const response = only(
    sse([
      { type: 'response.created', response: { id: 'r' } },
      { type: 'response.audio.delta', delta: 'YQ==' },
      { type: 'response.audio.transcript.delta', delta: 'Hi' },
      { type: 'response.audio.delta', delta: 'Yg==' },
      { type: 'response.completed', response: body([]) },
    ]),
  );
  expect(response).toMatchObject({
    parts: [{ type: 'media', transcript: 'Hi', native: { data: 'YWI=' } }],
    findings: [],
  });
});

test('messagesOf gives a flat list for items, for a message and for an error', () => {
  const { body: items } = wire('openai-responses', { reasoning: ['Hm'], text: ['Yes'] });
  expect(messagesOf(only(items))).toEqual(items.output);
  expect(messagesOf(only(completion({ content: 'a' })))).toEqual([{ role: 'assistant', content: 'a' }]);
  expect(messagesOf(only({ error: { message: 'No' } }))).toEqual([]);
});
