import { describe, expect, test } from 'vitest';
import { normalize } from '../../../shared';
import { assistant, chat, findingsOf, historyAt, loopStep, MARK, rejected, run, TOOLS, user } from '../har';

const FIRST = loopStep(0, [0, 2000]);
const missWith = (request: object = {}) => loopStep(1, [0, 2100], request);

test('a sound loop is quiet, although its cache mark moves', () => {
  expect(
    run([FIRST, loopStep(1, [2000, 100]), loopStep(2, [2100, 100])]).map(({ findings, step }) => [
      findings,
      step?.cache,
      step?.change,
    ]),
  ).toEqual([
    [[], { state: 'written' }, undefined],
    [[], { state: 'hit' }, undefined],
    [[], { state: 'hit' }, undefined],
  ]);
});

describe('cache-prefix-changed', () => {
  test.each([
    [{ tools: TOOLS.toReversed(), system: 'Also changed.' }, '/tools/0', /tools differ.*"fares"/],
    [{ tools: TOOLS.slice(0, 1) }, '/tools/0', /tools differ.*"fares"/],
    [{ tools: [...TOOLS, { name: 'piers', input_schema: { type: 'object' } }] }, '/tools/2', /"piers"/],
    [{ system: 'It is 10:01. Answer on ferries.' }, '/system', /system prompt differs/],
    [{ system: undefined }, '', /system prompt .* is missing/],
    [{ output_config: { effort: 'low' } }, '/output_config/effort', /thinking setting/],
    [{ messages: [user('Low tide?'), ...historyAt(1).slice(1)] }, '/messages/0', /message at/],
    [{ tool_choice: { type: 'auto' } }, '/tool_choice', /tool choice/],
  ])('names the first change in %j', (request, pointer, message) => {
    const { findings, step } = run([FIRST, missWith(request)])[1];
    expect(findings).toMatchObject([
      { code: 'cache-prefix-changed', severity: 'warning', pointer, message: expect.stringMatching(message) },
    ]);
    expect(findings[0].message).toContain(
      '2,000 tokens again that it could have taken from its cache, which cost about $0.0069',
    );
    expect(step?.cache).toEqual({ state: 'changed', lost_tokens: 2000, lost_cost: 0.0069 });
  });

  test('looks past a call that failed', () => {
    const changed = missWith({ system: 'New.' });
    expect(findingsOf([FIRST, rejected(changed, 'Overloaded', 529), changed])[2]).toEqual([
      'warning cache-prefix-changed',
    ]);
  });

  test('is not given for a change that cost no cache', () => {
    expect(findingsOf([FIRST, loopStep(1, [2000, 100], { system: 'New.' })])[1]).toEqual([]);
  });

  test('does not blame a change after the last cache mark', () => {
    const request = (time: string, step: number) => ({
      system: [
        { type: 'text', text: 'Answer on ferries.', ...MARK },
        { type: 'text', text: time },
      ],
      messages: historyAt(step, {}),
    });
    const [, second] = run([loopStep(0, [0, 2000], request('10:01', 0)), loopStep(1, [0, 2000], request('10:02', 1))]);
    expect([second.findings, second.step?.cache?.state]).toEqual([[], 'missed']);
  });

  test('with automatic caching, is a warning only once the cache has worked', () => {
    const step = (index: number, system: string, cached_tokens: number) => {
      const history = Array.from({ length: index }, () => [assistant('Six.'), user('Next?')]).flat();
      const usage = {
        prompt_tokens: 3000 + 10 * index,
        completion_tokens: 2,
        prompt_tokens_details: { cached_tokens },
      };
      return chat([{ role: 'system', content: system }, user('Tide?'), ...history], { content: 'Six.' }, {}, { usage });
    };
    expect(findingsOf([step(0, 'A', 0), step(1, 'B', 0), step(2, 'B', 2944), step(3, 'C', 0)])).toEqual([
      [],
      ['info cache-prefix-changed'],
      [],
      ['warning cache-prefix-changed'],
    ]);
  });
});

describe('other causes', () => {
  test('an expired cache is not blamed on a change', () => {
    expect(findingsOf([FIRST, { ...missWith({ system: 'New.' }), at: 600 }])[1]).toEqual(['info cache-expired']);
  });

  test('a cache that lives an hour has not expired after ten minutes', () => {
    const first = loopStep(0, [0, 2000], {
      messages: historyAt(0, { cache_control: { type: 'ephemeral', ttl: '1h' } }),
    });
    const codeAt = (at: number) => run([first, { ...missWith({ system: 'New.' }), at }])[1].findings[0].code;
    expect([codeAt(600), codeAt(4000)]).toEqual(['cache-prefix-changed', 'cache-expired']);
  });

  test('a prompt that is too short is not blamed on a change', () => {
    const [, { findings }] = run([loopStep(0, [0, 0]), loopStep(1, [0, 0], { system: 'New.' })]);
    expect(findings).toMatchObject([{ code: 'cache-too-short', severity: 'info' }]);
  });

  test('a miss without a cause is marked, and is no finding', () => {
    expect(run([FIRST, missWith()])[1]).toMatchObject({ findings: [], step: { cache: { state: 'missed' } } });
  });
});

test.each([
  ['a little shorter is a miss', 49_000, 'missed'],
  ['much shorter was compacted', 9000, 'written'],
])('in a transcript, a prompt that is written anew and %s', (_, written, state) => {
  const lines = [0, 1].map((step) => {
    const message = loopStep(step, [0, step ? written : 50_000]).response;
    return `${JSON.stringify({ type: 'assistant', sessionId: 's', uuid: `u${step}`, parentUuid: null, message })}\n`;
  });
  expect(normalize(lines.join(''))[1].step?.cache?.state).toBe(state);
});
