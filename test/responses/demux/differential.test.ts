// Compares `normalize` with a plain fold over damaged logs: the text is exact, or there is a warning.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalize } from '../../../shared';
import { WRAPPERS } from '../../capture/wrappers';
import { seeded } from '../../seeded';
import { faultsOf } from '../read';
import { type Adapter, jsonl, sse, wire } from '../wire';

const TEXT_OF = {
  'openai-completions': (event) => event.choices[0].delta.content,
  'openai-responses': (event) => event.delta,
  'anthropic-messages': (event) => event.delta?.text,
  gemini: (event) => event.candidates[0].content.parts[0].text,
  'bedrock-converse': (event) => event.contentBlockDelta?.delta.text,
  'cohere-chat': (event) => event.delta?.message?.content?.text,
  'ollama-chat': (event) => event.message.content,
};
const fold = (adapter: Adapter, events: unknown[]) => events.map((event) => TEXT_OF[adapter](event) ?? '').join('');

const POST = 'POST https://llm.example.test/v1/chat/completions\n';
const TIMEOUT = 'httpx.ReadTimeout: timed out\n';
const REFUSAL = jsonl([{ error: { message: 'Slow down', code: 429 } }]);

const eachLine = (rewrite: (line: string, index: number) => string) => (text: string) =>
  text.split('\n').filter(Boolean).map(rewrite).join('\n');
const lettersOf = (index: number) => [...`${index * 7919 + 100_003}`].map((digit) => 'qwrtzpsdgh'[digit]).join('');
const LOGS = {
  plain: (text: string) => text,
  'an id of letters': eachLine((line, index) => `[${lettersOf(index)}] ${line}`),
  'records with an id': eachLine((msg, index) => JSON.stringify({ id: lettersOf(index), level: 'debug', msg })),
  ...WRAPPERS,
  // Thread names that take turns by line would claim that the events are of two calls.
  timestamps: (text: string) => WRAPPERS.timestamps(text).replaceAll('[pool-1]', '[pool-0]'),
};

// Few tokens, so that many repeat. The first one names the call.
const tokens = fc.array(fc.constantFrom('0', '0', '1', ' ha', ' ha', '\n', '雨'), { minLength: 1, maxLength: 8 });
const scenes = fc
  .record({
    adapter: fc.constantFrom(...(Object.keys(TEXT_OF) as Adapter[])),
    log: fc.constantFrom(...Object.keys(LOGS)),
    hasIds: fc.boolean(),
    ours: tokens,
    theirs: tokens,
    place: fc.nat(100),
  })
  .map((scene) => {
    const { adapter, hasIds, ours, theirs, place } = scene;
    // The other protocols have their id in the first event, or none at all.
    const isAnonymous = !hasIds && (adapter === 'gemini' || adapter === 'openai-completions');
    const eventsOf = (name: string, text: string[]) =>
      wire(adapter, { text: [name, ...text] }, name).events.map((event) =>
        isAnonymous ? { ...event, id: undefined, responseId: undefined } : event,
      );
    const first = eventsOf('Pay', ours);
    return { ...scene, first, second: eventsOf('Send', theirs), at: place % first.length };
  });

const written = (adapter: Adapter, events) => (/ollama|bedrock/.test(adapter) ? jsonl(events) : sse(events));

/** @param calls The events that each response may consist of, in order. */
function expectExactOrWarned({ adapter, log }, text: string, calls: unknown[][]) {
  const responses = normalize(LOGS[log](text));
  const texts = calls.map((events) => fold(adapter, events));
  const healthy = responses.filter((response) => faultsOf(response).length === 0).map(({ content }) => content);
  if (healthy.length === responses.length) expect(healthy.toSorted()).toEqual(texts.toSorted());
  else expect(texts).toEqual(expect.arrayContaining(healthy));
}

const holds = async <T>(arbitrary: fc.Arbitrary<T>, check: (value: T) => void) =>
  await fc.assert(fc.property(arbitrary, check), seeded(100));

test('calls in a row are exact, with no warning', () =>
  holds(scenes, ({ adapter, log, first, second }) => {
    const responses = normalize(LOGS[log](written(adapter, first) + written(adapter, second)));
    expect(responses.map((response) => [response.content, faultsOf(response)])).toEqual([
      [fold(adapter, first), []],
      [fold(adapter, second), []],
    ]);
  }));

test('the error of the next request changes no reply', () =>
  holds(scenes, ({ adapter, log, first }) => {
    const responses = normalize(LOGS[log](POST + written(adapter, first) + POST + REFUSAL));
    expect(responses.map(({ content, error }) => [content, error?.message])).toEqual([
      [fold(adapter, first), undefined],
      ['', 'Slow down'],
    ]);
  }));

test('every event from some point on is repeated', () =>
  holds(fc.tuple(scenes, fc.integer({ min: 2, max: 3 }), fc.boolean()), ([scene, times, isWhole]) => {
    const { adapter, first, at } = scene;
    const events = first.flatMap((event, index) => Array(isWhole || index >= at ? times : 1).fill(event));
    expectExactOrWarned(scene, written(adapter, events), [first]);
  }));

// Only sequence numbers show such damage to a token. Elsewhere, the events that arrived are the reply.
test('one event is dropped or repeated', () =>
  holds(fc.tuple(scenes, fc.constantFrom(0, 2)), ([scene, times]) => {
    const { adapter, first, at } = scene;
    const events = first.toSpliced(at, 1, ...Array(times).fill(first[at]));
    const isShown = adapter === 'openai-responses' || (adapter === 'gemini' && at === first.length - 1);
    expectExactOrWarned(scene, written(adapter, events), [isShown ? first : events]);
  }));

test('a retry follows a timeout', () =>
  holds(fc.tuple(scenes, fc.constantFrom('', POST)), ([scene, request]) => {
    const { adapter, first, second, at } = scene;
    const attempt = first.slice(0, at);
    const text = request + written(adapter, attempt) + TIMEOUT + request + written(adapter, second);
    expectExactOrWarned(
      scene,
      text,
      attempt.length === 0 || fold(adapter, attempt) === '' ? [second] : [attempt, second],
    );
  }));

// With neither ids nor an opening event, such a log equals one of two calls in a row.
const separable = scenes.filter(({ adapter, hasIds }) => adapter !== 'ollama-chat' && (hasIds || adapter !== 'gemini'));

test('two streams are interleaved', () =>
  holds(fc.tuple(separable, fc.array(fc.boolean(), { minLength: 20, maxLength: 20 })), ([scene, turns]) => {
    const { adapter, first, second } = scene;
    const queues = [[...first], [...second]];
    const mixed = turns.flatMap((turn) => queues[Number(turn)].splice(0, 1));
    expectExactOrWarned(scene, written(adapter, [...mixed, ...queues.flat()]), [first, second]);
  }));
