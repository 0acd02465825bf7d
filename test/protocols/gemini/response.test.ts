import { describe, expect, test } from 'vitest';
import { only } from '../../responses/read';
import { sse, wire } from '../../responses/wire';

const typesOf = (input: string | object) => only(input).parts.map(({ type }) => type);

describe('Gemini', () => {
  const parts = (list: object[], finishReason?: string) => ({
    candidates: [{ content: { parts: list }, finishReason }],
    responseId: 'r',
  });
  const partial = (...partialArgs: object[]) => parts([{ functionCall: { partialArgs, willContinue: true } }]);
  const partialCall = [
    parts([{ functionCall: { name: 'f', willContinue: true }, thoughtSignature: 'c2ln' }]),
    partial({ jsonPath: '$.to.name', stringValue: 'A"', willContinue: true }),
    partial({ jsonPath: '$.to.name', stringValue: 'b' }, { jsonPath: '$.to.age', numberValue: 3 }),
    partial(
      { jsonPath: '$.list[0].on', boolValue: false },
      { jsonPath: '$.list[1].on', nullValue: null },
      { jsonPath: "$['a.b']", stringValue: 'c' },
    ),
  ];

  test('partialArgs build the arguments', () => {
    const response = only(sse([...partialCall, parts([{ functionCall: {} }], 'STOP')]));
    const args = { to: { name: 'A"b', age: 3 }, list: [{ on: false }, { on: null }], 'a.b': 'c' };
    expect(response.tool_calls[0].function.arguments).toBe(JSON.stringify(args));
    expect(response.provider_context).toEqual({
      role: 'model',
      parts: [{ functionCall: { name: 'f', args }, thoughtSignature: 'c2ln' }],
    });
  });

  test('cut partialArgs stay open', () => {
    expect(only(sse(partialCall.slice(0, 2))).tool_calls[0].function.arguments).toBe('{"to":{"name":"A\\"');
  });

  test('a blocked prompt is filtered, and no error', () => {
    expect(only({ promptFeedback: { blockReason: 'OTHER' } })).toMatchObject({
      finish_reason: 'content_filter',
      native_finish_reason: 'OTHER',
      error: null,
      is_finished: true,
    });
  });

  test('a JSON array is one stream, also when it is cut', () => {
    const text = JSON.stringify(wire('gemini', { text: ['a', 'b', 'c'] }).events, null, 2);
    expect(only(text)).toMatchObject({ content: 'abc', findings: [] });
    expect(only(text.slice(0, text.indexOf('"c"') - 20))).toMatchObject({
      content: 'ab',
      findings: [{ code: 'stream-cut' }],
    });
  });

  test('a lone chunk without a finish reason is unfinished', () => {
    expect(only(parts([{ text: 'a' }])).is_finished).toBe(false);
  });

  test('media and code are parts', () => {
    expect(
      typesOf(
        parts(
          [
            { inlineData: { mimeType: 'image/png', data: 'AAAA' } },
            { executableCode: { code: '1' } },
            { hologram: {} },
          ],
          'STOP',
        ),
      ),
    ).toEqual(['media', 'provider_tool', 'unknown']);
  });
});

test('a continuation is a pause with its token, and a retirement date is named', () => {
  const candidate = { content: { parts: [{ text: 'Half' }] }, finishReason: 'CONTINUATION', continuationToken: 'dG9r' };
  const response = only({ candidates: [candidate], modelStatus: { retirementTime: '2027-06-01T00:00:00Z' } });
  expect(response.findings.map(({ code }) => code)).toEqual(['turn-paused', 'model-retiring']);
  expect(response.parts.at(-1)).toMatchObject({ type: 'notice', native: { continuationToken: 'dG9r' } });
});
