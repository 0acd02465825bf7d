import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWorkerApi } from '../../client/worker/api';
import { chat, har, user } from '../analysis/har';
import { loop, mixedRun } from './agent-run';
import { chunk, closer, manyResponses, opener, stream, toolCall } from './logs';

function read(input: string, earlier?: string) {
  const worker = createWorkerApi();
  worker.push(earlier ?? '', {});
  const { landmark } = worker.updateResults(false);
  worker.push(input, {});
  const update = worker.updateResults(false, landmark);
  const rows = (filter = {}) => worker.query('responses', { text: '', offset: 0, ...filter }).rows;
  const text = (what, response = 0) => Buffer.from(worker.contentOf({ what, response }).bytes).toString();
  return { ...update, worker, query: worker.query, rows, text };
}

const outline = (rows) =>
  rows.map((row) => (row.heading ? `#${row.heading.conversation ?? 'single'}` : row.index)).join(' ');

describe('the list', () => {
  test('groups interleaved calls by conversation, with single calls last', () => {
    const rows = read(mixedRun()).rows();
    expect(outline(rows)).toBe('#1 0 1 4 5 7 8 9 10 11 12 13 14 #2 2 6 #single 3');
    expect(rows[0].heading).toMatchObject({ count: 12, misses: 1, cost: expect.stringMatching(/^~\$0\.\d+$/) });
    expect(rows[8]).toMatchObject({ index: 10, number: 8, isCacheMiss: true });
  });

  test('has no heading for one group, or for a group that the filter empties', () => {
    expect(outline(read(manyResponses(3)).rows())).toBe('0 1 2');
    expect(outline(read(mixedRun()).rows({ onlyMisses: true }))).toBe('#1 10');
  });

  test('never selects a response that the filter hides', () => {
    const { query } = read(mixedRun());
    expect(query('selection', { text: '', chosen: 6 }).shown).toEqual({ response: 6, position: 15 });
    expect(query('selection', { text: 'Pong', chosen: 6 }).shown).toEqual({ response: 3, position: 1 });
    expect(query('selection', { text: 'nowhere', chosen: 6 }).shown).toBeUndefined();
  });

  test.each(['insufficient_quota', 'billing_error', '1113'])('finds the error code %s', (text) => {
    const errors = [{ code: 'insufficient_quota' }, { type: 'billing_error' }, { code: 1113 }];
    const log = errors.map((error) => `status=429 ${JSON.stringify({ error: { message: 'No.', ...error } })}\n`);
    expect(read(log.join('')).rows({ text })).toHaveLength(1);
  });
});

describe('the chart', () => {
  test('has each step of the conversation, and marks the miss with what it cost', () => {
    const chart = read(mixedRun()).query('chart', { response: 4 });
    expect(chart).toMatchObject({ current: 2, peak: 7, stepsPerBar: 1, marks: [{ bar: 7, index: 10 }] });
    expect(chart.bars).toHaveLength(12);
    expect(chart.bars[1].tokens).toEqual({ cached: 20_000, written: 500, input: 5, output: 50 });
    expect(chart.bars[7].lostCost).toBeCloseTo((23_000 * (3.75 - 0.3)) / 1e6);
  });

  test('of a long log stays small, and keeps its costliest step and its faults', () => {
    const log = manyResponses(3000).replace(/(chatcmpl-1234"[^\n]*"completion_tokens":)50/, '$19000');
    const { bars, peak, marks } = read(log).query('chart', { response: 0 });
    expect(bars).toHaveLength(300);
    expect(bars[peak].index).toBe(1234);
    expect(marks.map(({ index }) => index % 10)).toEqual(Array(300).fill(9));
  });

  test('is left out without token counts', () => {
    expect(read(mixedRun()).query('chart', { response: 2 })).toBeUndefined();
  });
});

describe('a request', () => {
  test('comes back as it was sent, whatever it shares with others', async () => {
    const long = fc.string({ unit: 'grapheme', maxLength: 5 }).map((text) => `${text}} `.repeat(150));
    await fc.assert(
      fc.property(fc.array(long, { minLength: 1, maxLength: 5 }), (texts) => {
        const calls = texts.map((_, step) =>
          chat(texts.slice(0, step + 1).map(user), { content: 'Yes' }, {}, { id: `c${step}` }),
        );
        const { text } = read(har(calls));
        for (const [index, { request }] of calls.entries()) expect(JSON.parse(text('request', index))).toEqual(request);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  test.each([
    'api_key',
    'authorization_token',
    'GITHUB_TOKEN',
    'vertex_credentials',
    'aws_secret_access_key',
    'Authorization',
    'x-api-key',
  ])('hides its %s', (name) => {
    const secret = 'Zq81mTr4Lw09xVb7Kp23';
    const { query, text } = read(har([chat([user('Hi')], { content: 'Yes' }, { extra: { [name]: secret } })]));
    expect(JSON.parse(text('request')).extra).toEqual({ [name]: 'REDACTED' });
    expect(query('request', { response: 0 }).text).toBe(text('request'));
    expect(JSON.parse(text('json')).request).not.toHaveProperty('body');
  });

  test('keeps signatures and what only has the name of a key', () => {
    const extra = { signature: 'Zq81mTr4Lw09xVb7Kp23', sort_key: 'created_at', stop_token: '</s>' };
    expect(JSON.parse(read(har([chat([user('Hi')], { content: 'Yes' }, { extra })])).text('request')).extra).toEqual(
      extra,
    );
  });

  test('is compared at the changed character, not at a cache mark that has moved', () => {
    const calls = loop(3, 2).map(({ request: { system, ...rest }, ...call }) => ({
      ...call,
      request: { ...rest, system },
    }));
    const { worker, text, query } = read(har(calls));
    const { previous, position } = worker.firstChangeOf(2);
    expect(previous).toBe(1);
    expect(text('request', 2).split('\n')[position.line].slice(position.character)).toBe('Friday."');
    const canCompare = (response) => query('response', { response, batches: 1 }).hasPreviousRequest;
    expect([0, 1].map(canCompare)).toEqual([false, true]);
  });
});

describe('a log counts as replaced', () => {
  const log = manyResponses(3);

  test.each([
    ['emptied', ''],
    ['cut at its end', manyResponses(2)],
    ['cut at its start', log.slice(manyResponses(1).length)],
    ['rotated and longer', manyResponses(5).replaceAll('chatcmpl', 'other')],
  ])('when it was %s', (_, next) => {
    expect(read(next, log).isReplaced).toBe(true);
  });

  test('never while it only grows, wherever it was cut', () => {
    const whole = `${manyResponses(1)}status=429 {"error":{"message":"Slow down."}}\n{"model":"m","message":{"role":"assistant","content":"Hi"},"done":true}\n${stream(['Last.'])}`;
    for (let end = 0; end < whole.length; end += 23)
      expect(read(whole, whole.slice(0, end)).isReplaced, whole.slice(0, end).slice(-60)).toBe(false);
  });
});

test('the usage points at the event with the token counts', () => {
  const { usageRange } = read(stream(['Hi'])).query('response', { response: 0, batches: 1 });
  expect([usageRange.start.line, usageRange.end.line]).toEqual([4, 4]);
});

test('the turn of a cut reply comes with a warning', () => {
  const warningOf = (input) => read(input).worker.contentOf({ what: 'turn', response: 0, index: 0 }).warning;
  const start = opener() + chunk(toolCall('{"id":'));
  expect(warningOf(start)).toContain('incomplete');
  expect(warningOf(start + closer('length'))).toContain('incomplete');
  expect(warningOf(stream(['Whole.']))).toBeUndefined();
});
