import { describe, expect, test } from 'vitest';
import { normalize } from '../../../shared';
import { faultsOf, only, sourceOf } from '../../responses/read';
import { chunk, completion, jsonl } from '../../responses/wire';

const pairs = (attributes: object) => Object.entries(attributes).map(([key, value]) => ({ key, value }));
const span = (spanId: string, attributes: object, fields = {}) => ({
  traceId: 't1',
  spanId,
  startTimeUnixNano: '1790000000000000000',
  attributes: pairs(attributes).map(({ key, value }) => ({ key, value: { stringValue: String(value) } })),
  ...fields,
});
const otlp = (...spans: object[]) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });

const CALL = { 'gen_ai.request.model': 'gpt-4o', 'gen_ai.usage.input_tokens': 21, 'gen_ai.usage.output_tokens': 3 };
const PARTS = [
  { type: 'text', content: 'Checking.' },
  { type: 'tool_call', id: 'c1', name: 'find', arguments: { n: 1 } },
];
const OUTPUTS = {
  current: { 'gen_ai.output.messages': JSON.stringify([{ role: 'assistant', parts: PARTS }]) },
  indexed: {
    'gen_ai.completion.0.content': 'Checking.',
    'gen_ai.completion.0.tool_calls.0.id': 'c1',
    'gen_ai.completion.0.tool_calls.0.name': 'find',
    'gen_ai.completion.0.tool_calls.0.arguments': '{"n":1}',
  },
  OpenInference: {
    'llm.output_messages.0.message.content': 'Checking.',
    'llm.output_messages.0.message.tool_calls.0.tool_call.id': 'c1',
    'llm.output_messages.0.message.tool_calls.0.tool_call.function.name': 'find',
    'llm.output_messages.0.message.tool_calls.0.tool_call.function.arguments': '{"n":1}',
  },
};
const EXPECTED = {
  model: 'gpt-4o',
  content: 'Checking.',
  tool_calls: [{ id: 'c1', function: { name: 'find', arguments: '{"n":1}' } }],
  usage: { input_tokens: 21, output_tokens: 3 },
  is_finished: true,
  findings: [],
};

describe('OpenTelemetry', () => {
  test.each(Object.entries(OUTPUTS))('the %s attributes, in OTLP, in Jaeger and printed', (_, output) => {
    const attributes = { ...CALL, ...output };
    const jaeger = { data: [{ traceID: 't1', spans: [{ spanID: 'a', tags: pairs(attributes) }] }] };
    const printed = { context: { trace_id: 't1', span_id: 'a' }, kind: 'CLIENT', attributes, events: [] };
    for (const trace of [otlp(span('a', attributes)), jaeger, printed]) {
      const file = JSON.stringify(trace, null, 2);
      expect(only(file)).toMatchObject(EXPECTED);
      expect(sourceOf(file, only(file))).toContain('Checking.');
    }
  });

  test('a call that two layers record counts once, in either order', () => {
    const outer = span('a', { ...CALL, ...OUTPUTS.current });
    const inner = span('b', CALL, { parentSpanId: 'a' });
    expect(only(otlp(outer, inner))).toMatchObject(EXPECTED);
    expect(only(jsonl([otlp(inner), otlp(outer)]))).toMatchObject(EXPECTED);
  });

  test('equal calls side by side count twice, and so does another call inside one', () => {
    const first = span('a', { ...CALL, ...OUTPUTS.current });
    const other = { 'gen_ai.request.model': 'o3', 'gen_ai.completion.0.content': 'Other.' };
    expect(normalize(otlp(first, { ...first, spanId: 'b' }))).toHaveLength(2);
    expect(normalize(otlp(first, span('b', other, { parentSpanId: 'a' })))).toHaveLength(2);
  });

  test('a call without its output says so, and a failed one has its error', () => {
    const failed = span('b', CALL, { status: { code: 2, message: 'Rate limit reached.' } });
    const embedding = span('c', { ...CALL, 'gen_ai.operation.name': 'embeddings' });
    const responses = normalize(otlp(span('a', CALL), failed, embedding));
    expect(responses.map(faultsOf)).toEqual([['not-read'], ['provider-error']]);
  });
});

describe('Langfuse', () => {
  const observation = (output: unknown, fields = {}) => ({
    id: 'a',
    traceId: 't1',
    type: 'GENERATION',
    output,
    ...fields,
  });

  test('a body that the trace and a span repeat counts once', () => {
    const output = JSON.stringify(completion({ content: 'Hi' }));
    const observations = [observation(output, { id: 'b', type: 'SPAN' }), observation(output)];
    expect(only({ trace: { output }, observations })).toMatchObject({ adapter: 'openai-completions', content: 'Hi' });
  });

  test('an answer in JSON stays as it is', () => {
    const answer = '{"content": "soup", "n": 12345678901234567890}';
    expect(only({ data: [observation(answer)] }).content).toBe(answer);
  });

  test.each([
    [{ input: 10, input_cache_read: 90, output: 5, total: 105 }],
    [{ input: 100, input_cache_read: 90, output: 5, total: 105 }],
  ])('cached tokens count once in %j', (usageDetails) => {
    expect(only(observation('Hi', { usageDetails })).usage).toMatchObject({
      input_tokens: 100,
      cached_input_tokens: 90,
    });
  });
});

describe('LangSmith', () => {
  test('a run, its patch and its token events are one reply', () => {
    const events = [{ name: 'new_token', kwargs: { token: chunk({ content: 'Hi' }) } }];
    const patch = [{ id: 'r1', outputs: completion({ content: 'Hi' }), events }];
    expect(only({ post: [{ id: 'r1', run_type: 'llm', outputs: {} }], patch }).content).toBe('Hi');
  });

  test('a chain does not repeat the run inside it', () => {
    const message = { lc: 1, id: ['langchain', 'AIMessage'], kwargs: { content: 'Hi', type: 'ai' } };
    const child = { id: 'b', run_type: 'llm', outputs: { generations: [[{ text: 'Hi', message }]] } };
    expect(only({ id: 'a', run_type: 'chain', outputs: { output: message }, child_runs: [child] }).content).toBe('Hi');
  });

  test("a completion model's generation is its text", () => {
    const generations = [[{ text: 'Hi', generation_info: { finish_reason: 'length' } }]];
    expect(only({ id: 'a', run_type: 'llm', outputs: { generations } })).toMatchObject({
      content: 'Hi',
      finish_reason: 'length',
    });
  });
});
