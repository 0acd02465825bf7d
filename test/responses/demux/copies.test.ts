import { describe, expect, test } from 'vitest';
import { normalize, type TextDelta } from '../../../shared';
import { faultsOf, only } from '../read';
import { chunk, completion, jsonl, sse, wire } from '../wire';

const PAY = ['Pay', ' $', '1', '0', '0', '0', ' by', ' May', ' ', '1', '1', '.'];
const { events } = wire('openai-completions', { text: PAY });
const times = <T>(count: number, list: T[]) => list.flatMap((item) => Array<T>(count).fill(item));
const logged = (list: unknown[], prefix = 'DEBUG app.llm chunk ') => jsonl(list).replace(/^(?=.)/gm, prefix);
const outcomeOf = (text: string) => {
  const { content, findings } = only(text);
  return [content, findings.map(({ code }) => code)];
};

describe('true repeats are kept', () => {
  test('in records that each have an id of letters', () => {
    const ids = ['qwxz', 'mnop', 'Kzty', 'vvhr'];
    const records = events.map((event, index) => ({ id: ids[index % 4] + 'xyzw'[index >> 2], event }));
    expect(outcomeOf(jsonl(records))).toEqual([PAY.join(''), []]);
  });

  test('when every token comes twice, but the stream opens and ends once', () => {
    const doubled = wire('openai-completions', { text: [...'aabbccdd'] });
    expect(outcomeOf(logged(doubled.events))).toEqual(['aabbccdd', []]);
  });

  test('in equal bodies, which may answer two calls', () => {
    const body = completion({ content: 'Yes' });
    expect(normalize(logged([body, body]))).toHaveLength(2);
  });
});

describe('copies are dropped', () => {
  test.each([2, 3, 4])('when every event is logged %i times', (count) => {
    expect(outcomeOf(logged(times(count, events)))).toEqual([PAY.join(''), ['logged-twice']]);
  });

  test('when two statements log every event', () => {
    const lines = events.map((event) => logged([event], 'INFO received ') + logged([event], 'INFO forwarded '));
    expect(outcomeOf(lines.join(''))).toEqual([PAY.join(''), ['logged-twice']]);
  });

  test('in the one reply of a log that has them', () => {
    const second = wire('openai-completions', { text: PAY }, 'r2').events;
    const responses = normalize(logged([...events, ...times(2, second)]));
    expect(responses.map(({ content, findings }) => [content, findings.length])).toEqual([
      [PAY.join(''), 0],
      [PAY.join(''), 1],
    ]);
  });

  test('with a warning when the wire itself has them', () => {
    expect(outcomeOf(sse(times(2, events)))).toEqual([PAY.join(''), ['fragments-resent']]);
  });
});

describe('when only a part of a reply is doubled', () => {
  test('from its middle on, all is kept, with a warning', () => {
    const response = only(logged([...events.slice(0, 7), ...times(2, events.slice(7))]));
    expect([response.content, faultsOf(response)]).toEqual(['Pay $1000 by by May May  1111..', ['events-repeated']]);
  });

  test('up to its middle, what was dropped comes back, in the deltas too', () => {
    const log = logged([...times(2, events.slice(0, 3)), ...events.slice(3, -1), chunk({}, 'stop', { id: 'r1' })]);
    let shown = '';
    const onDelta = ({ kind, from, text }: TextDelta) => {
      shown = kind === 'reclassify' && from === 'text' ? '' : shown + text;
    };
    const response = only(log, { onDelta });
    expect([response.content, faultsOf(response)]).toEqual(['PayPay $ $1000 by May 11.', ['events-repeated']]);
    expect(shown).toBe(response.content);
  });
});
