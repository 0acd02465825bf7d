import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createNormalizer, normalize } from '../../../shared';
import { sourceOf } from '../../responses/read';
import { assistant, type Call, chat, har, historyAt, loopStep, rejected, run, toolCall, user } from '../har';

const stepsOf = (calls: Call[]) =>
  run(calls).map(({ step }) => [step?.conversation, step?.relation, step?.previous].join(' ').trim());
const say = (history: string[], content: string) =>
  chat(
    history.map((text, index) => (index % 2 ? assistant(text) : user(text))),
    { content },
  );

test('interleaved conversations are told apart', () => {
  const calls = [
    say(['Tide?'], 'Six.'),
    say(['Fare?'], 'Two.'),
    say(['Fare?', 'Two.', 'Child?'], 'One.'),
    say(['Tide?', 'Six.', 'Next?'], 'Ten.'),
  ];
  expect(stepsOf(calls)).toEqual(['#1 start', '#2 start', '#2 next 1', '#1 next 0']);
});

test('a retry and a branch stay in their conversation', () => {
  const second = say(['Tide?', 'Six.', 'Next?'], 'Ten.');
  const calls = [
    say(['Tide?'], 'Six.'),
    rejected(second, 'Overloaded', 529),
    second,
    say(['Tide?', 'Six.', 'Low?'], 'Noon.'),
  ];
  expect(stepsOf(calls)).toEqual(['#1 start', '#1 next 0', '#1 retry 1', '#1 branch 0']);
});

test('of several replies to one history, the replayed one is the predecessor', () => {
  const calls = [say(['Tide?'], 'Six.'), say(['Tide?'], 'At six.'), say(['Tide?', 'Six.', 'Next?'], 'Ten.')];
  expect(stepsOf(calls).at(-1)).toBe('#1 next 0');
});

test('a second run with the same opening is another conversation', () => {
  const once = [say(['Tide?'], 'Six.'), say(['Tide?', 'Six.', 'Next?'], 'Ten.')];
  expect(stepsOf([...once, ...once])).toEqual(['#1 start', '#1 next 0', '#3 start', '#3 next 2']);
});

test('a shortened history is followed by its ids, and the change is placed', () => {
  const messages = [user('Summary so far.'), ...historyAt(2).slice(3)];
  const calls = [loopStep(0, [0, 0]), loopStep(1, [0, 0]), loopStep(2, [0, 0], { messages })];
  const { step } = run(calls)[2];
  expect(step).toMatchObject({ conversation: '#1', previous: 1, change: { part: 'message', pointer: '/messages/0' } });
  expect(sourceOf(har(calls), step?.change as never)).toBe(
    '{\\"role\\":\\"user\\",\\"content\\":\\"Summary so far.\\"}',
  );
});

test('a link joins calls that share no history', () => {
  const call = (id: string, input: string, previous_response_id?: string): Call => ({
    url: 'https://api.openai.com/v1/responses',
    request: { model: 'gpt-4.1', input, previous_response_id },
    response: { id, object: 'response', model: 'gpt-4.1', status: 'completed', output: [] },
  });
  const calls = [call('r1', 'Tide?'), call('r2', 'Fare?'), call('r3', 'Next?', 'r1'), call('r4', 'Next?', 'r2')];
  expect(stepsOf(calls)).toEqual(['#1 start', '#2 start', '#1 next 0', '#2 next 1']);
  expect(run(calls)[2].step?.change).toBeUndefined();
});

test('a subagent belongs to the conversation that gave it its task', () => {
  const prompt = 'Find the first ferry from the north pier.';
  const start = chat([user('Plan my day.')], { tool_calls: [toolCall('call_0001', 'task', { prompt })] });
  expect(
    run([start, say([prompt], 'Six.'), say([prompt, 'Six.', 'Sure?'], 'Yes.')]).map(({ step }) => step),
  ).toMatchObject([
    { conversation: '#1' },
    { conversation: '#1', agent: '#2', parent: 0, relation: 'start' },
    { conversation: '#1', agent: '#2', previous: 1 },
  ]);
});

test('a response without a request has no step', () => {
  expect(normalize(say(['Tide?'], 'Six.').response)[0]).not.toHaveProperty('step');
});

test('a request’s body is in the results only on demand, and without credentials', () => {
  const calls = [chat([user('Tide?')], { content: 'Six.' }, { api_key: 'sk-a1B2c3D4e5F6g7H8' })];
  expect(JSON.stringify(run(calls))).not.toContain('Tide?');
  const { body = '' } = run(calls, { requests: true })[0].request ?? {};
  expect(JSON.parse(body)).toEqual({ ...calls[0].request, api_key: 'REDACTED' });
});

test('snapshots of a growing log change no result', async () => {
  const calls = [0, 1, 2, 3].map((step) => loopStep(step, [0, 2000], { system: `It is 10:0${step}.` }));
  const log = calls
    .map(({ url, request, response }) => `POST ${url} ${JSON.stringify(request)}\n${JSON.stringify(response)}\n`)
    .join('');
  const whole = normalize(log);
  const property = fc.property(fc.array(fc.nat(log.length), { maxLength: 8 }), (cuts) => {
    const normalizer = createNormalizer();
    for (const [index, start] of [0, ...cuts.sort((a, b) => a - b)].entries()) {
      normalizer.push(log.slice(start, cuts[index]));
      normalizer.snapshot();
    }
    expect(normalizer.end()).toEqual(whole);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a conversation is followed past the results that were taken', () => {
  const others = Array.from({ length: 300 }, (_, index) => say([`Pier ${index}?`], 'Closed.'));
  const normalizer = createNormalizer();
  normalizer.push(har([say(['Tide?'], 'Six.'), ...others, say(['Tide?', 'Six.', 'Next?'], 'Ten.')]));
  expect(normalizer.take().length).toBeGreaterThan(0);
  expect(normalizer.end().at(-1)?.step).toEqual({ conversation: '#1', index: 301, previous: 0, relation: 'next' });
});
