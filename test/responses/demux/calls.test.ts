import { describe, expect, test } from 'vitest';
import { normalize, verdictOf } from '../../../shared';
import { chunk, jsonl, sse, wire } from '../wire';

const POST = 'INFO POST https://llm.example.test/v1/chat/completions\n';
const REFUSAL = jsonl([{ error: { message: 'Slow down', code: 429 } }]);
const { events, body } = wire('openai-completions', { text: ['a', 'b'] });
const summariesOf = (text: string) => normalize(text).map((response) => [response.content, verdictOf(response)]);
const gemini = (text: string, finishReason?: string, responseId?: string) => ({
  candidates: [{ content: { role: 'model', parts: [{ text }] }, finishReason }],
  modelVersion: 'house-1',
  responseId,
});

describe('an error', () => {
  test.each([
    ['complete', events],
    ['cut', events.slice(0, -1)],
  ])('of the next request leaves a reply %s', (verdict, seen) => {
    expect(summariesOf(POST + sse(seen) + POST + REFUSAL)).toEqual([
      ['ab', verdict],
      ['', 'provider-error'],
    ]);
  });

  test('with no request before it is part of the stream', () => {
    expect(summariesOf(POST + sse(events.slice(0, -1)) + REFUSAL)).toEqual([['ab', 'provider-error']]);
  });

  test('does not join a stream across another reply', () => {
    const verdicts = normalize(sse(events) + jsonl([{ ...body, id: 'r2' }]) + REFUSAL).map(verdictOf);
    expect(verdicts).toEqual(['complete', 'complete', 'provider-error']);
  });
});

describe('a finished reply is not joined by', () => {
  const finished = sse([gemini('a', undefined, 'r1'), gemini('b', 'STOP', 'r1')]);

  test('a stream without ids', () => {
    expect(summariesOf(finished + sse([gemini('c'), gemini('d', 'STOP')]))).toEqual([
      ['ab', 'complete'],
      ['cd', 'complete'],
    ]);
  });

  test('a blocked prompt', () => {
    expect(summariesOf(finished + sse([{ promptFeedback: { blockReason: 'SAFETY' } }]))).toEqual([
      ['ab', 'complete'],
      ['', 'filtered'],
    ]);
  });
});

test('a retry after a timeout does not join its truncated attempt', () => {
  const { events: lines, stream } = wire('ollama-chat', { text: ['a', 'b', 'c'] });
  expect(summariesOf(`${jsonl(lines.slice(0, 2))}httpx.ReadTimeout: timed out\n${stream}`)).toEqual([
    ['ab', 'cut'],
    ['abc', 'complete'],
  ]);
});

test('interleaved streams without ids never read as one healthy reply', () => {
  const [first, second] = ['ab', 'xy'].map((text) =>
    [{ role: 'assistant' }, { content: text[0] }, { content: text[1] }, {}].map((delta, index) =>
      chunk(delta, index === 3 ? 'stop' : null, { id: undefined }),
    ),
  );
  const responses = normalize(sse(first.flatMap((event, index) => [event, second[index]])));
  expect(responses.flatMap(({ findings }) => findings.map(({ code }) => code))).toContain('streams-interleaved');
  expect(responses.map(verdictOf)).not.toContain('complete');
});
