import { describe, expect, test } from 'vitest';
import { normalize, verdictOf } from '../../../shared';
import { only } from '../read';
import { chunk, sse } from '../wire';

const CUT = sse([chunk({ role: 'assistant', content: 'a' })]);
const under = (prefix: string, text: string) => text.replace(/^(?=.)/gm, prefix);
const summariesOf = (text: string) => normalize(text).map((response) => [response.content, verdictOf(response)]);
const gemini = (text: string, finishReason?: string) => ({
  candidates: [{ content: { role: 'model', parts: [{ text }] }, finishReason }],
  modelVersion: 'house-1',
});

describe('[DONE]', () => {
  test.each([
    `${CUT}Error: the stream ended without [DONE]`,
    `${CUT}and I never get \`data: [DONE]\` from the server.`,
    `${under('api | ', CUT)}worker | migration [DONE]`,
    `${under('DEBUG app.client ', CUT)}DEBUG app.client still waiting for [DONE]`,
  ])('in prose or from another logger finishes nothing: %j', (text) => {
    expect(summariesOf(text)).toEqual([['a', 'cut']]);
  });

  test("under the stream's own prefix does", () => {
    expect(summariesOf(under('api | chunk ', CUT + sse(['[DONE]'])))).toEqual([['a', 'complete']]);
  });
});

describe('where a response begins', () => {
  test('a further choice may have an id of its own', () => {
    const choice = (index: number, delta: object, finish_reason?: string) => ({
      id: `id-${index}`,
      choices: [{ index, delta, finish_reason }],
    });
    const opened = [0, 1].map((index) => choice(index, { role: 'assistant' }));
    const ended = [0, 1].map((index) => choice(index, { content: `${index}` }, 'stop'));
    expect(only(sse([...opened, ...ended]))).toMatchObject({ content: '0', further_choices: [{ content: '1' }] });
  });

  test('streams without ids are parted by their finish reasons', () => {
    expect(summariesOf(sse([gemini('a'), gemini('b', 'STOP'), gemini('c', 'STOP')]))).toEqual([
      ['ab', 'complete'],
      ['c', 'complete'],
    ]);
  });

  test('a trailing chunk in the shape of a body begins none', () => {
    const trailer = { id: 'chatcmpl-1', object: 'chat.completion', choices: [], usage: null };
    expect(summariesOf(CUT + sse([chunk({}, 'stop'), trailer, '[DONE]']))).toEqual([['a', 'complete']]);
  });
});
