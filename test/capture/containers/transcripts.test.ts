import { describe, expect, test } from 'vitest';
import { normalize } from '../../../shared';
import { faultsOf, only } from '../../responses/read';
import { jsonl } from '../../responses/wire';

const QUOTED_ERROR = '{"error":{"message":"Overloaded","type":"overloaded_error"}}';

describe('Claude Code', () => {
  const line = (id: string, block: object, output_tokens: number) => ({
    parentUuid: null,
    sessionId: 's1',
    type: 'assistant',
    uuid: JSON.stringify(block),
    message: { id, type: 'message', role: 'assistant', content: [block], usage: { input_tokens: 50, output_tokens } },
  });
  const text = line('m1', { type: 'text', text: 'Looking.' }, 2);
  const call = line('m1', { type: 'tool_use', id: 't1', name: 'Read', input: {} }, 9);
  const result = {
    parentUuid: 'u',
    type: 'user',
    message: { content: [{ type: 'tool_result', content: QUOTED_ERROR }] },
  };

  test('the lines of a message are one reply, also when a resumed session repeats them', () => {
    expect(only(jsonl([text, call, result, text, { ...call, uuid: 'new' }]))).toMatchObject({
      content: 'Looking.',
      tool_calls: [{ id: 't1' }],
      usage: { input_tokens: 50, output_tokens: 9 },
      error: null,
    });
  });

  test("a subagent's nested reply counts once", () => {
    const nested = line('m2', { type: 'text', text: 'Found.' }, 3);
    const progress = { parentUuid: 'u', type: 'progress', data: { message: nested, normalizedMessages: [nested] } };
    expect(normalize(jsonl([text, progress, progress])).map(({ content }) => content)).toEqual(['Looking.', 'Found.']);
  });

  test('a truncated line is reported', () => {
    expect(normalize(jsonl([text, call]).slice(0, -30)).map(faultsOf)).toEqual([[], ['not-read']]);
  });
});

describe('a Codex rollout', () => {
  const record = (type: string, payload: object) => ({ timestamp: '2027-01-04T10:00:00Z', type, payload });
  const head = [record('session_meta', { id: 's1' }), record('turn_context', { model: 'gpt-5.3-codex' })];
  const call = record('response_item', { type: 'function_call', name: 'ls', arguments: '{}', call_id: 'c1' });
  const result = record('response_item', { type: 'function_call_output', call_id: 'c1', output: QUOTED_ERROR });
  const content = [{ type: 'output_text', text: 'Done.' }];
  const answer = record('response_item', { type: 'message', role: 'assistant', content });
  const count = (total: number, last?: number) =>
    record('event_msg', {
      type: 'token_count',
      info: { total_token_usage: { input_tokens: total }, last_token_usage: last && { input_tokens: last } },
    });

  test.each([
    ['before the result', [call, count(10, 10), result, answer, count(30, 20)]],
    ['after the result', [call, result, count(10, 10), answer, count(30, 20)]],
    ['twice', [call, count(10, 10), result, count(10, 10), answer, count(30, 20), count(30, 20)]],
    ['only as a total', [call, count(10), result, answer, count(30)]],
  ])('with its token counts %s', (_, records) => {
    expect(normalize(jsonl([...head, ...records]))).toMatchObject([
      { model: 'gpt-5.3-codex', finish_reason: 'tool_calls', usage: { input_tokens: 10 }, findings: [] },
      { content: 'Done.', finish_reason: 'stop', usage: { input_tokens: 20 }, findings: [] },
    ]);
  });

  test('an aborted reply is truncated', () => {
    const aborted = record('event_msg', { type: 'turn_aborted' });
    expect(faultsOf(only(jsonl([...head, answer, aborted])))).toEqual(['stream-cut']);
  });
});

describe('codex exec', () => {
  const head = [{ type: 'thread.started', thread_id: 't1' }, { type: 'turn.started' }];
  const item = (fields: object) => ({ type: 'item.completed', item: fields });
  const notice = { type: 'error', message: 'Reconnecting... 1/5' };

  test('a turn is one reply, whatever its commands printed', () => {
    const events = [
      notice,
      item({ type: 'command_execution', aggregated_output: QUOTED_ERROR }),
      item({ type: 'agent_message', text: 'Done.' }),
      { type: 'turn.completed', usage: { input_tokens: 9, output_tokens: 2 } },
    ];
    const expected = { content: 'Done.', finish_reason: 'stop', usage: { total_tokens: 11 }, error: null };
    expect(only(jsonl([...head, ...events]))).toMatchObject(expected);
  });

  test('a failed turn has its error', () => {
    const failed = { type: 'turn.failed', error: { message: 'Quota exceeded.' } };
    expect(only(jsonl([...head, notice, failed])).error?.message).toBe('Quota exceeded.');
    expect(only(jsonl([...head, notice])).error?.message).toBe(notice.message);
  });
});
