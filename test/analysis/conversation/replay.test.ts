import { describe, expect, test } from 'vitest';
import {
  assistant,
  blocksOf,
  type Call,
  chat,
  findingsOf,
  historyAt,
  loopStep,
  rejected,
  run,
  toolCall,
  user,
} from '../har';

const replayOf = (calls: Call[]) =>
  run(calls)
    .at(-1)
    ?.findings.find(({ code }) => code === 'replay-altered');

describe('signed thinking', () => {
  const [thinking, redacted, call] = blocksOf(0);
  const FIRST = loopStep(0, [0, 2000]);
  const sending = (blocks: object[], ...later: object[]) => {
    const [question, , result] = historyAt(1);
    return loopStep(1, [2000, 100], { messages: [question, assistant(blocks), result, ...later] });
  };

  test.each([
    ['trimmed', [{ ...thinking, thinking: 'Plan 0.' }, redacted, call], /reasoning .* is shorter/],
    ['changed', [{ ...thinking, thinking: 'Another plan.' }, redacted, call], /reasoning .* differs/],
    ['dropped', [call], /missing reasoning/],
    ['without its redacted block', [thinking, call], /missing a signature or an encrypted block/],
    ['with a cut signature', [{ ...thinking, signature: 'c2ln' }, redacted, call], /signature .* is shorter/],
    ['reordered', [redacted, thinking, call], /another order/],
  ])('%s', (_, blocks, message) => {
    const calls = [FIRST, sending(blocks)];
    expect(replayOf(calls)).toMatchObject({
      severity: 'warning',
      pointer: '/messages/1',
      message: expect.stringMatching(message),
      related: [{ range: run(calls)[0].range }],
    });
  });

  test('is quiet when only the keys have another order', () => {
    const blocks = blocksOf(0).map((block) => Object.fromEntries(Object.entries(block).reverse()));
    expect(findingsOf([FIRST, sending(blocks)])).toEqual([[], []]);
  });

  test('may be dropped once the user has spoken again', () => {
    expect(replayOf([FIRST, sending([call], assistant('At 06:40.'), user('Thanks.'))])).toBeUndefined();
  });

  test('explains a rejection, but not an overload', () => {
    const altered = sending([thinking, call]);
    expect(replayOf([FIRST, rejected(altered, '`thinking` blocks cannot be modified')])?.message).toContain(
      'probably why',
    );
    expect(replayOf([FIRST, rejected(altered, 'Overloaded', 529)])?.message).not.toContain('probably why');
  });

  test('is not held against a reply that it did not come from', () => {
    expect(replayOf([FIRST, sending(blocksOf(7))])).toBeUndefined();
  });
});

describe('Chat Completions', () => {
  const calls = [toolCall('call_0001', 'tides')];
  const REPLY = { reasoning_content: 'Look up the tide first.', tool_calls: calls };
  const loop = (url: string, model: string, turn: { tool_calls: { id: string }[]; reasoning_content?: string }) => {
    const request = { model, tools: [{ type: 'function', function: { name: 'tides' } }] };
    const result = { role: 'tool', tool_call_id: turn.tool_calls[0].id, content: '06:40' };
    return [
      chat([user('Tide?')], REPLY, request, { model }),
      chat([user('Tide?'), { role: 'assistant', ...turn }, result], { content: '06:40' }, request, { model }),
    ].map((call) => ({ ...call, url }));
  };
  const DEEPSEEK = ['https://api.deepseek.com/chat/completions', 'deepseek-flash'] as const;
  const OTHER = ['https://llm.example/v1/chat/completions', 'ferry-1'] as const;

  test.each([
    [DEEPSEEK, REPLY, undefined],
    [DEEPSEEK, { ...REPLY, reasoning_content: 'Look up' }, 'warning'],
    [DEEPSEEK, { ...REPLY, reasoning_content: '' }, 'warning'],
    [OTHER, { tool_calls: calls }, 'info'],
    [OTHER, { ...REPLY, tool_calls: [toolCall('ours_1', 'tides')] }, 'info'],
  ])('%j with %j', ([url, model], turn, severity) => {
    expect(replayOf(loop(url, model, turn))?.severity).toBe(severity);
  });

  test('replaces the rule that only sees that reasoning is missing', () => {
    expect(findingsOf(loop(...DEEPSEEK, { tool_calls: calls }))[1]).toEqual(['warning replay-altered']);
  });
});

describe('Gemini', () => {
  const url = 'https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent';
  const question = { role: 'user', parts: [{ text: 'Tide?' }] };
  const turn = (thoughtSignature: string) => ({
    role: 'model',
    parts: [{ functionCall: { name: 'tides', args: {} }, thoughtSignature }],
  });
  const response = { candidates: [{ content: turn('c2ln+bmF0/dXJlAA=='), finishReason: 'STOP' }] };
  const result = { role: 'user', parts: [{ functionResponse: { name: 'tides', response: {} } }] };
  const severityOf = (signature: string) =>
    replayOf(
      [[question], [question, turn(signature), result]].map((contents) => ({ url, request: { contents }, response })),
    )?.severity;

  test('takes a signature in either base64 alphabet', () => {
    expect(severityOf('c2ln-bmF0_dXJlAA')).toBeUndefined();
  });

  test.each(['c2ln+bmF0', ''])('warns of the signature "%s"', (signature) => {
    expect(severityOf(signature)).toBe('warning');
  });
});
