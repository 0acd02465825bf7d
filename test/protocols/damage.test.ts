import { describe, expect, test } from 'vitest';
import { faultsOf, only } from '../responses/read';
import { type Adapter, completion, jsonl, sse, wire } from '../responses/wire';

const script = { text: ['One', ' two'], calls: [{ name: 'delete_rows', fragments: ['{"where":', '"id=7"}'] }] };
const NUMBERED: Adapter[] = ['anthropic-messages', 'openai-responses', 'bedrock-converse', 'cohere-chat'];

describe.each(NUMBERED)('%s', (adapter) => {
  const { events } = wire(adapter, script);
  const read = (list: typeof events) => only(adapter === 'bedrock-converse' ? jsonl(list) : sse(list));
  const indexOf = (text: string) => events.findIndex((event) => JSON.stringify(event).includes(text));
  const start = indexOf('delete_rows');
  const argumentsOf = (list: typeof events) => read(list).tool_calls.map((call) => call.function.arguments);

  test('a call that is opened twice is one call', () => {
    const damaged = events.toSpliced(start, 0, events[start]);
    expect(argumentsOf(damaged)).toEqual(['{"where":"id=7"}']);
    expect(faultsOf(read(damaged))).toEqual(['fragments-resent']);
  });

  test('a call that is sent twice is one call', () => {
    const damaged = events.toSpliced(start, 0, ...events.slice(start, start + 4));
    expect(argumentsOf(damaged)).toEqual(['{"where":"id=7"}']);
    expect(faultsOf(read(damaged))).toEqual(['fragments-resent']);
  });

  test('a call that lost its deltas and its end never has the arguments {}', () => {
    const damaged = events.toSpliced(start + 1, 3);
    expect(argumentsOf(damaged)).not.toContain('{}');
    expect(faultsOf(read(damaged))).toContain('events-missing');
  });

  test.skipIf(adapter === 'cohere-chat')('a block that is missing is reported', () => {
    expect(faultsOf(read(events.toSpliced(1, start - 1)))).toContain('events-missing');
  });
});

test('sequence numbers that do not count are not judged', () => {
  const { events } = wire('openai-responses', { text: ['1', '0', '0'] });
  const response = only(sse(events.map((event) => ({ ...event, sequence_number: 0 }))));
  expect(response).toMatchObject({ content: '100', findings: [] });
});

test('a damaged event explains the gap that it leaves', () => {
  const { events } = wire('openai-responses', { text: ['a', 'b'] });
  const text = sse([...events.slice(0, 4), '{"type":"response.output_item.done","item":{"id', ...events.slice(5)]);
  expect(faultsOf(only(text))).toEqual(['event-damaged']);
});

test('a Gemini call that promises arguments and never gets them is not completed', () => {
  const parts = [{ functionCall: { name: 'delete_rows', willContinue: true } }];
  const response = only({ candidates: [{ content: { parts }, finishReason: 'STOP' }] });
  expect(response.tool_calls[0].function.arguments).toBe('');
  expect(faultsOf(response)).toContain('events-missing');
});

test('the same call twice is reported', () => {
  const call = { id: 'a', type: 'function', function: { name: 'pay', arguments: '{"sum":5}' } };
  expect(faultsOf(only(completion({ tool_calls: [call, call] })))).toEqual(['tool-call-repeated']);
});

test.each(['anthropic-messages', 'bedrock-converse', 'cohere-chat'] as const)(
  '%s: only the closing event of a call is left',
  (adapter) => {
    const events = wire(adapter, script).events.filter(
      (event) => !/delete_rows|where|id=7/.test(JSON.stringify(event)),
    );
    expect(faultsOf(only(jsonl(events)))).toContain('events-irregular');
  },
);
