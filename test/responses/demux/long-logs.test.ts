import { expect, test } from 'vitest';
import { createNormalizer, normalize } from '../../../shared';
import { chunk, completion, jsonl } from '../wire';

const bodies = (count: number, from = 0) =>
  Array.from({ length: count }, (_, at) => completion({ content: `${from + at}` }, 'stop', { id: `r${from + at}` }));

test('`take` gives the first results of a long log, and `end` the rest', () => {
  const log = jsonl(bodies(1600));
  const normalizer = createNormalizer();
  normalizer.push(log);
  const taken = normalizer.take();
  expect(taken.length).toBeGreaterThan(500);
  expect(normalizer.take()).toEqual([]);
  expect([...taken, ...normalizer.end()]).toEqual(normalize(log));
  expect(taken[0]).toEqual(normalize(jsonl(bodies(1)))[0]);
});

test('a slow stream goes on after thousands of other responses', () => {
  const log = [chunk({ role: 'assistant', content: 'a' }), ...bodies(2000), chunk({ content: 'b' }, 'stop')];
  const responses = normalize(jsonl(log));
  expect(responses).toHaveLength(2001);
  expect(responses[0]).toMatchObject({ content: 'ab', is_finished: true, findings: [] });
});

test('a truncated stream does not hold back the others for ever', () => {
  const normalizer = createNormalizer();
  normalizer.push(jsonl([chunk({ role: 'assistant', content: 'a' }), ...bodies(11_000)]));
  expect(normalizer.take()[0]).toMatchObject({ content: 'a', is_finished: false });
});

test('deltas name the index of their response throughout', () => {
  const texts: string[] = [];
  const onDelta = ({ response, text }) => {
    texts[response] = text;
  };
  expect(normalize(jsonl(bodies(1600)), { onDelta }).map(({ content }) => content)).toEqual(texts);
});

test('every response keeps its request, in one record or in many', () => {
  const request = { model: 'deepseek-chat', messages: [{ role: 'user', content: 'Hi' }] };
  const calls = bodies(1100).map((response) => ({
    url: 'https://api.deepseek.com/chat/completions',
    request,
    response,
  }));
  for (const log of [jsonl(calls), JSON.stringify({ calls })])
    expect(normalize(log).map(({ dialect }) => dialect)).toEqual(calls.map(() => 'deepseek'));
});
