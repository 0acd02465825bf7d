import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWorkerApi } from '../../client/worker/api';
import { chunk, closer, manyResponses, opener, stamped, stream, toolCall, words } from './logs';

function read(input: string, mayGrow = false) {
  const worker = createWorkerApi();
  worker.push(input, {});
  const { totals } = worker.updateResults(mayGrow);
  const view = (batches = 1) => worker.query('response', { response: 0, batches });
  const events = (filter = {}) => worker.query('events', { response: 0, text: '', offset: 0, ...filter });
  const content = (subject) => Buffer.from(worker.contentOf({ response: 0, ...subject }).bytes).toString();
  return { worker, totals, view, events, content };
}

const blockOf = (delta) => read(stream([delta])).view().blocks[0];

describe('JSON', () => {
  test('only gains white space', async () => {
    await fc.assert(
      fc.property(fc.dictionary(fc.string(), fc.jsonValue(), { minKeys: 1 }), (value) => {
        const { json } = blockOf(toolCall(JSON.stringify(value)));
        expect(json).toEqual({ text: JSON.stringify(value, null, 2), isClipped: false });
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test('keeps every digit, in arguments, answers and the normalized response', () => {
    const text = '{"id":12345678901234567890123,"price":1.10}';
    const expected = '{\n  "id": 12345678901234567890123,\n  "price": 1.10\n}';
    expect(blockOf(toolCall(text)).json.text).toBe(expected);
    expect(blockOf(text).json.text).toBe(expected);
    expect(read(stream([text])).content({ what: 'json' })).toContain('"id": 12345678901234567890123');
  });

  test('keeps every digit in a turn that holds its arguments as an object', () => {
    const ids = ['12345678901234567890123', '12345678901234567890124'];
    const calls = ids.map((id, index) => `{"type":"tool_use","id":"t${index}","name":"f","input":{"id":${id}}}`);
    const body = `{"type":"message","role":"assistant","stop_reason":"tool_use","content":[${calls}]}`;
    expect(
      read(body)
        .content({ what: 'turn', index: 0 })
        .match(/\d{16,}/g),
    ).toEqual(ids);
  });

  test.each([
    ['{"a":"cut', '{\n  "a": "cut', ''],
    ['{"a":[1,', '{\n  "a": [\n    1,', ''],
    ['{"a":1 "b":2}', '{\n  "a": 1', '"b":2}'],
    ["{'a':1}", '{', "'a':1}"],
    ['{} and more', '{}', 'and more'],
  ])('%s is indented up to its break', (broken, text, after) => {
    expect(blockOf(toolCall(broken)).json).toMatchObject({ text, syntaxError: { after } });
  });

  test('of any depth is an excerpt', () => {
    const { json } = blockOf(toolCall('['.repeat(500_000) + ']'.repeat(500_000)));
    expect([json.text.length, json.isClipped]).toEqual([40_000, true]);
  });

  test('shows a break that lies beyond the excerpt', () => {
    const { json } = blockOf(toolCall(`{"text":"${'x'.repeat(100_000)}","n":1 oops}`));
    expect(json).toMatchObject({
      isClipped: true,
      syntaxError: { before: expect.stringMatching(/"n":1 $/), after: 'oops}' },
    });
  });
});

describe('Markdown', () => {
  test('links only to the web, and shows an image as a link', () => {
    const [{ children }] = blockOf('![x](https://example.test/x.png)[y](command:z)<b>').markdown;
    expect(children).toEqual([
      { tag: 'a', attributes: { href: 'https://example.test/x.png' }, children: ['Image: x'] },
      '[y](command:z)',
      '<b>',
    ]);
  });

  test('is no JSON because it starts with a bracket', () => {
    expect(blockOf('[1] says so.')).toMatchObject({ markdown: [{ children: ['[1] says so.'] }] });
  });

  test.each(['>'.repeat(50_000), '- '.repeat(20_000), '*a '.repeat(30_000)])(
    'gives way to exact text: %.8s',
    (text) => {
      const { exact, markdown } = blockOf(text);
      expect(exact.text).toBe(text.slice(0, 100_000));
      expect(JSON.stringify(markdown ?? []).length).toBeLessThan(2_000_000);
    },
  );
});

describe('a response', () => {
  test('has its answer whole, and then its citations', () => {
    const citation = {
      type: 'web_search_result_location',
      title: 'Tides',
      url: 'https://example.test',
      cited_text: 'q',
    };
    const content = [
      { type: 'text', text: 'Low **tide' },
      { type: 'text', text: ' is at six**', citations: [citation] },
      { type: 'text', text: '.' },
    ];
    const { view } = read(JSON.stringify({ type: 'message', role: 'assistant', content, stop_reason: 'end_turn' }));
    expect(view().blocks).toMatchObject([
      { type: 'answer', exact: { text: 'Low **tide is at six**.' } },
      { type: 'citations', citations: [{ label: 'Tides', href: 'https://example.test' }] },
    ]);
  });

  test('offers an answer that a tool call splits as one text', () => {
    const content = [
      { type: 'text', text: 'Looking. ' },
      { type: 'server_tool_use', id: 's', name: 'web_search', input: {} },
      { type: 'text', text: 'Found.' },
    ];
    const split = read(JSON.stringify({ type: 'message', role: 'assistant', content, stop_reason: 'end_turn' }));
    expect([split.view().isAnswerSplit, split.content({ what: 'answer' })]).toEqual([true, 'Looking. Found.']);
    expect(read(stream(['One', ' piece.'])).view().isAnswerSplit).toBe(false);
  });

  test('finds no fault in what need not be JSON', () => {
    const output = [{ type: 'custom_tool_call', call_id: 'c', name: 'sql', input: 'SELECT 1' }];
    const [call] = read(JSON.stringify({ object: 'response', status: 'completed', output })).view().blocks;
    expect(call).toHaveProperty('json', { text: 'SELECT 1', isClipped: false, isProse: true });
    expect(read(stream([])).worker.query('event', { response: 0, event: 2 }).json).toMatchObject({ isProse: true });
  });

  test('is small to show however large it is, and whole to copy', () => {
    const answer = words(500_000).join('');
    const { view, content, worker } = read(stream([answer]));
    expect(JSON.stringify([view(), worker.query('json', { response: 0 })]).length).toBeLessThan(400_000);
    expect(content({ what: 'block', index: 0 })).toBe(answer);
  });

  test('gives many parts in batches', () => {
    const { view } = read(stream(Array.from({ length: 120 }, (_, index) => toolCall('{}', index))));
    expect([1, 2, 3].map((batches) => [view(batches).blocks.length, view(batches).hasMoreBlocks])).toEqual([
      [50, true],
      [100, true],
      [120, false],
    ]);
  });
});

describe('events', () => {
  test('of a lone body, or at the very end of the input, are listed', () => {
    expect(read('{"object":"chat.completion","choices":[{"message":{"content":"Hi"}}]}').events().total).toBe(1);
    const cut = read(opener() + chunk({ content: 'Hi' }).slice(0, -30)).events();
    expect(cut.rows.map(({ kind }) => kind)).toEqual(['other', 'damaged']);
  });

  test('show the text that they add, or else what is new in them', () => {
    const { rows } = read(stream(['Two\nlines 你好'])).events();
    expect(rows[1]).toMatchObject({ kind: 'text', added: 'Two↵lines 你好' });
    expect(rows[2].preview).toMatch(/^…"delta":\{\},"finish_reason":"stop"/);
  });

  test('are filtered by plain text, and come in pages', () => {
    const { events } = read(stream([...words(1000), 'a.c', 'abc']));
    expect(events({ text: 'A.C' }).rows.map(({ added }) => added)).toEqual(['a.c']);
    expect(events({ kind: 'text', offset: 999 })).toMatchObject({ total: 1002, rows: [{ index: 1000 }, {}, {}] });
  });

  test('keep one damaged event in sight on the strip of a long stream', () => {
    const half = words(5000)
      .map((content) => chunk({ content }))
      .join('');
    const { timeline, eventCount } = read(
      `${opener()}${half}data: {"id":"chatcmpl-1","cho\n\n${half}${closer()}`,
    ).view();
    expect(timeline.runs.map(({ kind }) => kind)).toEqual(['text', 'damaged', 'text', 'finish']);
    expect(timeline.runs.reduce((sum, { length }) => sum + length, 0)).toBe(eventCount);
    expect(timeline.marks).toMatchObject([{ event: 5001 }]);
  });

  test('have a timing only with timestamps', () => {
    expect(read(stream(['a', 'b'])).view().timeline.timing).toBeUndefined();
    expect(read(stamped(stream(['a', 'b']), [0, 3, 8, 8, 8])).view().timeline.timing).toEqual({
      firstToken: 3000,
      rate: { perSecond: 10, unit: 'tokens' },
      stalls: [{ event: 2, duration: 5000 }],
      stallCount: 1,
    });
  });
});

describe('a reading', () => {
  test('counts verdicts and tokens', () => {
    expect(read(manyResponses(20)).totals).toMatchObject({
      responses: 20,
      verdicts: { complete: 18, limit: 2 },
      usage: { input_tokens: 2400, output_tokens: 1000 },
    });
  });

  test('ends the same wherever the input paused', () => {
    const log = stream([{ reasoning_content: 'Hmm' }, 'Hello', toolCall('{"a":1}')]);
    const whole = read(log);
    for (let pause = 0; pause < log.length; pause += 7) {
      const { worker, view, events } = read(log.slice(0, pause), true);
      worker.push(log.slice(pause));
      worker.updateResults(false);
      expect([view(), events()]).toEqual([whole.view(), whole.events()]);
    }
  });

  test('answers from the old input until the new one is settled', () => {
    const { worker, view } = read(stream(['Old']));
    worker.push(stream(['New']), {});
    expect(view().blocks).toMatchObject([{ exact: { text: 'Old' } }]);
    worker.updateResults(false);
    expect(view().blocks).toMatchObject([{ exact: { text: 'New' } }]);
  });
});
