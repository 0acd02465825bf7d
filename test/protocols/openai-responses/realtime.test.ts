import { expect, test } from 'vitest';
import { faultsOf, only } from '../../responses/read';
import { jsonl } from '../../responses/wire';

const head = { id: 'resp_1', object: 'realtime.response' };
const item = {
  id: 'i',
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_audio', transcript: 'Hi there' }],
};
const usage = { input_tokens: 5, output_tokens: 2, input_token_details: { cached_tokens: 3 } };
const turn = (status, status_details = null) =>
  only(
    jsonl([
      { type: 'response.created', response: { ...head, status: 'in_progress' } },
      ...['Hi', ' there'].map((delta) => ({ type: 'response.output_audio_transcript.delta', item_id: 'i', delta })),
      { type: 'response.output_audio.delta', item_id: 'i', delta: 'AAAA' },
      { type: 'response.done', response: { ...head, status, status_details, output: [item], usage } },
    ]),
  );

test('the transcript of a Realtime turn is its answer', () => {
  const response = turn('completed');
  expect(response).toMatchObject({ content: 'Hi there', finish_reason: 'stop', usage: { cached_input_tokens: 3 } });
  expect(response.parts.map(({ type }) => type)).toEqual(['text', 'media']);
  expect(faultsOf(response)).toEqual([]);
});

test('`status_details` says why it ended', () => {
  expect(turn('incomplete', { reason: 'max_output_tokens' }).finish_reason).toBe('length');
  expect(turn('cancelled', { reason: 'turn_detected' }).findings[0].message).toContain('began to speak');
  expect(turn('failed', { error: { code: 'insufficient_quota', message: 'No quota.' } }).error?.message).toBe(
    'No quota.',
  );
});
