import { expect, test } from 'vitest';
import { messagesOf } from '../../../shared';
import { faultsOf, meaningOf, only } from '../../responses/read';
import { jsonl } from '../../responses/wire';

const usage = { total_tokens: 60, total_input_tokens: 9, total_output_tokens: 11, total_thought_tokens: 40 };
const head = { id: 'v1_a', object: 'interaction', model: 'gemini-4-neon' };
const body = (steps, status = 'completed', more = {}) => ({ ...head, status, usage, steps, ...more });
const text = (value) => ({ type: 'text', text: value });
const step = (index, start, ...deltas) => [
  { event_type: 'step.start', index, step: start },
  ...deltas.map((delta) => ({ event_type: 'step.delta', index, delta })),
  { event_type: 'step.stop', index },
];
const events = (status, ...steps) => [
  { event_type: 'interaction.created', interaction: { ...head, status: 'in_progress' } },
  { event_type: 'interaction.status_update', interaction_id: 'v1_a', status: 'in_progress' },
  ...steps.flat(),
  { event_type: 'interaction.completed', interaction: { id: 'v1_a', status, usage } },
];

const STEPS = [
  { type: 'thought', signature: 'SIG', summary: [text('Hm.')] },
  { type: 'model_output', content: [text('Let me look.')] },
  { type: 'function_call', id: 'c1', name: 'delete_rows', arguments: { id: 7 } },
];
const STREAM = events(
  'requires_action',
  step(
    0,
    { type: 'thought' },
    { type: 'thought_summary', content: text('Hm.') },
    { type: 'thought_signature', signature: 'SIG' },
  ),
  step(1, { type: 'model_output', content: [text('Let me')] }, text(' look.')),
  step(
    2,
    { ...STEPS[2], arguments: {} },
    ...['{"id"', ':7}'].map((piece) => ({ type: 'arguments_delta', arguments: piece })),
  ),
);

test('a body, whose steps go back as they came', () => {
  const response = only(body(STEPS, 'requires_action'));
  expect(meaningOf(response)).toMatchObject({
    adapter: 'gemini-interactions',
    content: 'Let me look.',
    reasoning: 'Hm.',
    calls: [['c1', 'delete_rows', '{"id":7}']],
    finish: 'tool_calls',
    usage: { input_tokens: 9, output_tokens: 51, reasoning_tokens: 40 },
    faults: [],
  });
  expect(messagesOf(response)).toEqual(STEPS);
});

test('a stream gives what its body gives', () => {
  expect(meaningOf(only(jsonl(STREAM)))).toEqual(meaningOf(only(body(STEPS, 'requires_action'))));
});

test('the format before May 2026', () => {
  const content = (index, start, delta) => [
    { event_type: 'content.start', index, content: start },
    { event_type: 'content.delta', index, delta },
    { event_type: 'content.stop', index },
  ];
  const stream = [
    { event_type: 'interaction.start', interaction: head },
    ...content(0, { type: 'text' }, text('Let me look.')),
    ...content(1, { type: 'function_call', id: 'c1' }, STEPS[2]),
    { event_type: 'interaction.complete', interaction: { ...head, status: 'requires_action', usage } },
  ];
  const expected = meaningOf(only(body(STEPS.slice(1), 'requires_action')));
  expect(meaningOf(only(jsonl(stream)))).toEqual(expected);
  expect(meaningOf(only(body(undefined, 'requires_action', { outputs: [text('Let me look.'), STEPS[2]] })))).toEqual(
    expected,
  );
});

test.each([
  ['its end', STREAM.slice(0, -1), 'stream-cut'],
  ['its head', STREAM.slice(2), 'head-missing'],
  ['a step', STREAM.filter(({ index }) => index !== 1), 'events-missing'],
  ["a call's arguments", STREAM.filter((event) => event.index !== 2 || event.step), 'events-missing'],
])('a stream without %s', (_, stream, code) => {
  const response = only(jsonl(stream));
  expect(faultsOf(response)).toContain(code);
  expect(response.tool_calls[0].function.arguments).not.toBe('{}');
});

test.each([
  ['incomplete', 'length', 'limit-reached'],
  ['in_progress', null, 'response-pending'],
  ['cancelled', 'other', 'finish-unusual'],
  ['requires_continuation', 'other', 'turn-paused'],
  ['failed', 'error', 'provider-error'],
])('the status %s', (status, finish_reason, code) => {
  expect(only(body([STEPS[1]], status))).toMatchObject({ finish_reason, findings: [{ code }] });
});

test('an error event keeps the output before it', () => {
  const error = { event_type: 'error', error: { code: 'gateway_timeout', message: 'Deadline expired.' } };
  expect(only(jsonl([...STREAM.slice(0, 9), error]))).toMatchObject({
    content: 'Let me look.',
    error: { message: 'Deadline expired.' },
  });
});

test('the input of a stored interaction is not output, and a call that an agent ran is not for the client', () => {
  const result = { type: 'function_result', call_id: 'c1', result: 'done' };
  const input = { type: 'user_input', content: [text('Hi')] };
  const response = only(body([STEPS[1], input, STEPS[2], result, { type: 'model_output', content: [text('Done.')] }]));
  expect(response).toMatchObject({ content: 'Done.', tool_calls: [], finish_reason: 'stop' });
  expect(response.parts.map(({ type }) => type)).toEqual(['provider_tool', 'provider_tool', 'text']);
});
