import { describe, expect, test } from 'vitest';
import { createNormalizer, normalize, normalizeStream, type TextDelta, verdictOf } from '../../shared';
import { meaningOf, only } from '../responses/read';
import { ADAPTERS, chat, chunk, completion, sse, wire } from '../responses/wire';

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

test.each(ADAPTERS)('events in raw_response share no object with each other or with the result: %s', (adapter) => {
  const objectsIn = (value: unknown): object[] =>
    typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
  const text = Array.from({ length: 40 }, (_, index) => `word${index} `);
  const { stream, body, events } = wire(adapter, {
    reasoning: ['Hm'],
    text,
    calls: [{ name: 'f', fragments: ['{"a":[1]}'] }],
  });
  for (const [input, expected] of [
    [stream, events],
    [body, body],
  ]) {
    const { raw_response, ...rest } = only(input, { raw: true });
    const raw = objectsIn(raw_response);
    expect(raw_response).toEqual(expected);
    expect(new Set(raw).size).toBe(raw.length);
    expect(objectsIn(rest).filter((object) => raw.includes(object))).toEqual([]);
  }
});
