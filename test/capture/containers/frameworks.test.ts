import { describe, expect, test } from 'vitest';
import { normalize } from '../../../shared';
import { faultsOf, only, sourceOf } from '../../responses/read';
import { sse } from '../../responses/wire';

const FIELDS = [
  "content='It\\'s 42.'",
  "response_metadata={'model_name': 'gpt-4o', 'finish_reason': 'stop'}",
  "id='run-1'",
  "usage_metadata={'input_tokens': 21, 'output_tokens': 3}",
];
const REPR = `AIMessage(${FIELDS.join(', ')})`;
const EXPECTED = { content: "It's 42.", model: 'gpt-4o', finish_reason: 'stop', usage: { total_tokens: 24 } };

describe('LangChain', () => {
  const state = `{'messages': [HumanMessage(content='Hi', response_metadata={}), ${REPR}]}\n`;
  const piece = (text: string, metadata = '{}') => `content='${text}' response_metadata=${metadata} id='run-1'\n`;

  test.each([
    ['a repr', REPR],
    ['a printed message', FIELDS.join(' ')],
    ['a state that is printed at each step', state + state],
  ])('%s', (_, text) => expect(only(text)).toMatchObject(EXPECTED));

  test('a serialized message keeps an invalid call as it was sent', () => {
    const kwargs = { content: '', invalid_tool_calls: [{ id: 'c1', name: 'find', args: '{"n":' }] };
    const response = only({ lc: 1, type: 'constructor', id: ['langchain_core', 'messages', 'AIMessage'], kwargs });
    expect(response.tool_calls[0].function.arguments).toBe('{"n":');
    expect(faultsOf(response)).toEqual(['arguments-cut']);
  });

  test('chunks are joined, equal ones too, and need their end', () => {
    const chunks = ['1', '0', '0'].map((text) => piece(text)).join('');
    expect(only(chunks + piece('', "{'finish_reason': 'stop'}"))).toMatchObject({ content: '100', is_finished: true });
    expect(faultsOf(only(chunks))).toEqual(['stream-cut']);
  });

  test("a notebook's outputs are read, and not its source", () => {
    const outputs = [{ output_type: 'execute_result', data: { 'text/plain': REPR.split(/(?<=\},)/) } }];
    const cells = [{ cell_type: 'code', source: [REPR.replace('run-1', 'run-2')], outputs }];
    const file = JSON.stringify({ cells, nbformat: 4 }, null, 1);
    expect(only(file)).toMatchObject(EXPECTED);
    expect(sourceOf(file, only(file))).toContain('run-1');
  });
});

describe("the AI SDK's UI message stream", () => {
  const call = { toolCallId: 'c1', toolName: 'find' };
  const step = (...events: object[]) => [{ type: 'start-step' }, ...events, { type: 'finish-step' }];
  const text = { type: 'text-delta', id: '0', delta: 'Hi' };
  const stream = (...events: object[]) => sse([{ type: 'start' }, ...events]);

  test('each step is a reply', () => {
    const first = step(
      { type: 'tool-input-start', ...call },
      { type: 'tool-input-delta', toolCallId: 'c1', inputTextDelta: '{"n": 1}' },
      { type: 'tool-input-available', ...call, input: { n: 1 } },
      { type: 'tool-output-available', toolCallId: 'c1', output: { error: { message: 'Not found' } } },
    );
    expect(normalize(stream(...first, ...step(text, text), { type: 'finish', finishReason: 'length' }))).toMatchObject([
      { tool_calls: [{ function: { name: 'find', arguments: '{"n": 1}' } }], error: null },
      { content: 'HiHi', finish_reason: 'length' },
    ]);
  });

  test('a cut, an error, a damaged event and a missing head are reported', () => {
    const whole = stream(...step(text, { ...text, delta: '!' }));
    expect(faultsOf(only(stream(text)))).toEqual(['stream-cut']);
    expect(only(stream(text, { type: 'error', errorText: 'Overloaded' })).error?.message).toBe('Overloaded');
    expect(faultsOf(only(whole.replace('"!"}', '"!')))).not.toEqual([]);
    expect(faultsOf(only(sse([text, { type: 'finish' }])))).toEqual(['not-read']);
  });
});
