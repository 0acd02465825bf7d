import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createNormalizer, normalize, normalizeStream, type Protocol, type TextDelta, verdictOf } from '../../shared';
import { MAX_EVENT_SIZE, MAX_NESTING } from '../../shared/base/limits';
import { DIAGNOSES } from '../../shared/responses/diagnostics/codes';
import { faultsOf, meaningOf, only } from './read';
import { ADAPTERS, chat, chunk, completion, sse, wire } from './wire';

async function* from(chunks: (string | object)[], failure?: unknown) {
  yield* chunks;
  if (failure) throw failure;
}

describe('normalizeStream', () => {
  test('reads a fetch Response with its status', async () => {
    expect(await normalizeStream(new Response(chat(['Hi'])))).toMatchObject([{ content: 'Hi', status: 200 }]);
    expect(await normalizeStream(new Response(null, { status: 503 }))).toMatchObject([
      { error: { source: 'provider', status: 503 } },
    ]);
  });

  test.each(ADAPTERS)("reads an SDK's chunks of %s", async (adapter) => {
    const { events, stream } = wire(adapter, { reasoning: ['Hm'], text: ['a', 'b'] });
    expect((await normalizeStream(from(events))).map(meaningOf)).toEqual([meaningOf(only(stream))]);
  });

  test('a source that throws gives what arrived, with the cause', async () => {
    const failure = new TypeError('terminated', { cause: new Error('other side closed') });
    const [response] = await normalizeStream(from([chunk({ content: 'Half' })], failure));
    expect(response).toMatchObject({
      content: 'Half',
      is_finished: false,
      error: null,
      findings: [{ code: 'stream-cut' }],
    });
    expect(response.findings[0].message).toContain('terminated: other side closed');
    expect((await normalizeStream(from([], failure)))[0].error?.message).toContain('terminated');
  });

  test("an SDK's exception for an error event is the provider's error", async () => {
    const failure = Object.assign(new Error('529'), {
      error: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } },
    });
    expect(await normalizeStream(from([chunk({ content: 'Half' })], failure))).toMatchObject([
      { content: 'Half', error: { message: 'Overloaded' } },
    ]);
  });

  test("a callback's exception is the caller's", async () => {
    const onDelta = () => {
      throw new Error('mine');
    };
    await expect(normalizeStream(from([chat(['a'])]), { onDelta })).rejects.toThrow('mine');
  });
});

describe('onDelta', () => {
  const listen = (fragments: string[], options = {}) => {
    const heard: string[] = [];
    const onDelta = ({ kind, text }: TextDelta) => heard.push(`${kind} ${text}`.trim());
    const normalizer = createNormalizer({ onDelta, ...options });
    return fragments.map((content) => {
      normalizer.push(sse([chunk({ content })]));
      return heard.splice(0).join(' | ');
    });
  };

  test('holds back only a possible part of a tag', () => {
    expect(listen(['<th', 'ink>a</', 'think>b <', 'i>'])).toEqual(['', 'reasoning a', 'text b', 'text <i>']);
  });

  test('says when earlier text turns out to be reasoning', () => {
    expect(listen(['Hm', '</think>Yes'])).toEqual(['text Hm', 'reclassify | text Yes']);
  });

  test('never gives thinking as text if the stream is declared to start in it', () => {
    expect(listen(['Hm', '</think>Yes'], { startsInThinking: true })).toEqual(['reasoning Hm', 'text Yes']);
  });

  test('corrects itself once fragments prove cumulative', () => {
    expect(listen(['The', 'The ferry', 'The ferry left', 'The ferry left.'])).toEqual([
      'text The',
      'text The ferry',
      'reclassify | text The ferry left',
      'text .',
    ]);
  });

  test('with retain off, the result has all but the text', () => {
    const response = only(wire('anthropic-messages', { text: ['a'] }).stream, { retain: false });
    expect(response).toMatchObject({
      content: '',
      provider_context: null,
      finish_reason: 'stop',
      usage: { total_tokens: 13 },
      findings: [],
    });
  });
});

test('a snapshot shows the input so far, and keeps the results that did not change', () => {
  const normalizer = createNormalizer();
  normalizer.push(JSON.stringify(completion({ content: 'One' })));
  const [first] = normalizer.snapshot();
  expect(first.content).toBe('One');
  normalizer.push(`\n${sse([chunk({ role: 'assistant', content: 'Tw' })])}`);
  expect(normalizer.snapshot().map(verdictOf)).toEqual(['complete', 'cut']);
  normalizer.push(sse([chunk({ content: 'o' }, 'stop')]));
  const results = normalizer.end();
  expect(results[0]).toBe(first);
  expect(results[1]).toMatchObject({ content: 'Two', findings: [] });
});

test('the options adapter, dialect and raw', () => {
  const body = completion({ content: 'a' });
  expect(only(body, { dialect: 'qwen', raw: true })).toMatchObject({ dialect: 'qwen', raw_response: body });
  expect(only(body)).not.toHaveProperty('raw_response');
  expect(only(body, { adapter: 'gemini' }).error?.message).toMatch(/^No gemini response/);
  expect(() => normalize(body, { adapter: 'gemni' })).toThrow(/gemini/);
});

describe('structured output', () => {
  const schema = {
    type: 'object',
    properties: {
      'a/b': { type: 'array', items: { type: 'integer' } },
      name: { anyOf: [{ type: 'string' }, { type: 'null' }] },
    },
    required: ['id'],
    additionalProperties: false,
  };

  test('an answer that is JSON is offered parsed', () => {
    expect(only(chat(['<think>Hm</think>{"a":', '1}'])).parsed).toEqual({ a: 1 });
    expect(only(chat(['```json\n[1]\n```'])).parsed).toEqual([1]);
    expect(only(chat(['{"a":']))).not.toHaveProperty('parsed');
  });

  test('each violation is one finding with its path', () => {
    const { findings } = only(chat(['{"a/b":[1,"x"],"name":3,"extra":true}']), { schema });
    expect(findings.map(({ code, pointer }) => `${code} ${pointer}`).sort()).toEqual(
      ['', '/a~1b/1', '/extra', '/name'].map((pointer) => `schema-violation ${pointer}`),
    );
  });

  test('an answer that is no JSON is a finding, unless something else explains it', () => {
    expect(faultsOf(only(chat(['Sure!']), { schema }))).toEqual(['answer-not-json']);
    expect(faultsOf(only(chat(['{"id":'], 'length'), { schema }))).toEqual(['limit-reached']);
  });

  test('a schema that cannot be used is a finding', () => {
    expect(faultsOf(only(chat(['{}']), { schema: { $ref: '#/nowhere' } }))).toEqual(['schema-invalid']);
  });
});

test('a protocol can be added from outside', () => {
  const acme: Protocol = {
    id: 'acme',
    recognize: (value) => ('acme' in value ? { stage: value.acme === 'begin' ? 'start' : 'other' } : undefined),
    finishReasons: { done: 'stop', full: 'length' },
    createReader(reply) {
      const answer = reply.choice().text('text');
      return {
        read({ say, why }) {
          if (typeof say === 'string') answer.append(say);
          if (typeof why === 'string') reply.choice().finish(why);
        },
      };
    },
  };
  const log =
    "12:00:01 {'acme': 'begin'}\n12:00:02 {'acme': 'more', 'say': '<think>Hm</think>Hi'}\n12:00:03 {'acme': 'end', 'why': 'FULL'}";
  expect(only(log, { protocols: [acme] })).toMatchObject({
    adapter: 'acme',
    reasoning: 'Hm',
    content: 'Hi',
    findings: [{ code: 'limit-reached' }],
  });
});

describe('limits', () => {
  const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  const around = (middle: string) => chat(['a', 'MIDDLE', 'b']).replace('"MIDDLE"', middle);

  test.each([
    ['JSON', (text: string) => text],
    ['Python', (text: string) => text.replaceAll('null', 'None')],
  ])('an event in %s that is nested too deeply loses only itself', (_, spell) => {
    const response = only(spell(around(nested(100_000))));
    expect([response.content, faultsOf(response)]).toEqual(['ab', ['event-too-deep']]);
    expect(faultsOf(only(spell(around(`"", "x": ${nested(MAX_NESTING - 4)}`))))).toEqual([]);
  });

  test('deep nesting alone, in an answer or in arguments, is no crash', () => {
    expect(faultsOf(only(`{"a":${nested(100_000)}}`))).toEqual(['event-too-deep']);
    expect(only(chat([nested(100_000)]))).not.toHaveProperty('parsed');
    const { stream } = wire('anthropic-messages', { calls: [{ name: 'f', fragments: ['"DEEP"'] }] });
    expect(JSON.stringify(only(stream.replace('\\"DEEP\\"', nested(100_000))))).toContain('[[[');
  });

  test('an event that is too large loses only itself', () => {
    const [before, after] = around('"\0"').split('\0');
    const megabyte = 'x'.repeat(2 ** 20);
    const normalizer = createNormalizer();
    normalizer.push(before);
    for (let size = 0; size <= MAX_EVENT_SIZE; size += megabyte.length) normalizer.push(megabyte);
    normalizer.push(after);
    expect(normalizer.end()).toMatchObject([
      { content: 'ab', findings: [{ code: 'event-too-large', range: { start: { line: 4 } } }] },
    ]);
  });

  test('__proto__ is a plain key', () => {
    const text =
      "{'type': 'message', 'model': 'm', 'stop_reason': 'constructor', 'content': [{'type': 'tool_use', 'name': 'f', 'input': {'__proto__': {'x': 1}}}]}";
    const response = only(text);
    expect(response).toMatchObject({
      finish_reason: 'other',
      tool_calls: [{ function: { arguments: '{"__proto__":{"x":1}}' } }],
    });
    expect(JSON.stringify(response.provider_context)).toContain('"__proto__":{"x":1}');
    expect({}).not.toHaveProperty('x');
  });

  test('what cannot be JSON gives a result, not an exception', () => {
    const circular: Record<string, unknown> = {};
    circular.self = circular;
    for (const input of [circular, null, undefined, 3]) expect(only(input as object).error?.source).toBe('input');
  });
});

test('the docs have a section for each diagnosis, with its severity', () => {
  const sections = readFileSync('docs/diagnoses.md', 'utf8').matchAll(/^## (.+)\n\n(\w+)\./gm);
  const documented = [...sections].map(([, code, severity]) => [code, severity.toLowerCase()]);
  expect(documented).toEqual(Object.entries(DIAGNOSES).map(([code, { severity }]) => [code, severity]));
});
