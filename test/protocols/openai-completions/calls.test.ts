import { describe, expect, test } from 'vitest';
import { normalize, type TextDelta } from '../../../shared';
import { faultsOf, only } from '../../responses/read';
import { chat, chunk, completion, sse, wire } from '../../responses/wire';

const call = (index: number | undefined, id: string | undefined, name: string | undefined, input: unknown) => ({
  tool_calls: [{ index, id, function: { name, arguments: input } }],
});
const more = (index: number | undefined, input: string) => call(index, undefined, undefined, input);
const INDEX = 'tool-index-irregular';
const RESENT = 'fragments-resent';

const CUT = sse([chunk({ role: 'assistant', content: 'a' })]);

describe('tool calls', () => {
  test.each([
    ['a shifted index', [call(1, 'a', 'f', '{"x":'), more(1, '1}'), call(2, 'b', 'g', '{}')], 'f{"x":1} g{}', [INDEX]],
    ['an index that counts fragments', [call(0, 'a', 'f', ''), more(1, '{"x":'), more(2, '1}')], 'f{"x":1}', [INDEX]],
    [
      'a second call opened at 0 and continued at 1',
      [call(0, 'a', 'f', '{}'), call(0, 'b', 'g', ''), more(1, '{"y":2}')],
      'f{} g{"y":2}',
      [INDEX],
    ],
    [
      'calls opened at 0 and 1 and all continued at 0',
      [call(0, 'a', 'f', ''), more(0, '{"x":1}'), call(1, 'b', 'g', ''), more(0, '{"y":'), more(0, '2}')],
      'f{"x":1} g{"y":2}',
      [INDEX],
    ],
    [
      'no index and no id',
      [call(undefined, '', 'f', '{"x":1}'), call(undefined, '', 'f', '{"x":2}')],
      'f{"x":1} f{"x":2}',
      [INDEX],
    ],
    [
      'one id for two calls',
      [call(0, 'a', 'f', '{"x":1}'), call(1, 'a', 'f', '{"x":1}')],
      'f{"x":1} f{"x":1}',
      ['tool-call-repeated'],
    ],
    [
      'one id and one index for two calls',
      [call(0, 'a', 'f', '{"x":1}'), call(0, 'a', 'g', '{"y":2}')],
      'f{"x":1} g{"y":2}',
      [INDEX, 'tool-id-duplicate'],
    ],
    [
      'a new id on every fragment',
      [call(0, 'a', 'f', '{"x"'), call(0, 'b', '', ':1'), call(0, 'c', 'f', '}')],
      'f{"x":1}',
      ['item-id-changed', RESENT],
    ],
    [
      'empty ids and names on later fragments',
      [call(0, 'a', 'f', ''), call(0, '', '', '{"x":'), call(0, '', '', '1}')],
      'f{"x":1}',
      [],
    ],
    ['a name in pieces', [call(0, 'a', 'get_', ''), call(0, undefined, 'tide', ''), more(0, '{}')], 'get_tide{}', []],
    ['a name after the arguments', [call(0, 'a', undefined, '{"x":1}'), call(0, undefined, 'f', '')], 'f{"x":1}', []],
    [
      'arguments sent again whole',
      [call(0, 'a', 'f', '{"x":'), more(0, '1}'), more(0, '{"x":1}')],
      'f{"x":1}',
      [RESENT],
    ],
    [
      'arguments sent again with other spacing',
      [call(0, 'a', 'f', '{"x": '), more(0, '1}'), call(0, 'a', 'f', '{"x":1}')],
      'f{"x":1}',
      [RESENT, RESENT],
    ],
    [
      'a whole call sent twice',
      [call(0, 'a', 'f', '{"x":1}'), call(0, 'a', 'f', '{"x":1}')],
      'f{"x":1}',
      [RESENT, RESENT],
    ],
    [
      'a placeholder before the arguments',
      [call(0, 'a', 'f', '{}'), more(0, '{"x":'), more(0, '1}')],
      'f{"x":1}',
      [RESENT],
    ],
    ['a placeholder after them', [call(0, 'a', 'f', '{"x":1}'), more(0, '{}')], 'f{"x":1}', [RESENT]],
    [
      'an empty object before the arguments',
      [call(0, 'a', 'f', {}), more(0, '{"x":1}')],
      'f{"x":1}',
      ['arguments-not-text', RESENT],
    ],
    ['null for no arguments', [call(0, 'a', 'f', 'null')], 'f{}', []],
    [
      'fragments that repeat',
      [call(0, 'a', 'f', '{"x":"'), more(0, 'ab'), more(0, 'ab'), more(0, '"}')],
      'f{"x":"abab"}',
      [],
    ],
    [
      'a name on a fragment that opens a nested object',
      [call(0, 'a', 'f', '{"x":'), call(0, 'a', 'f', '{"y":1}'), call(0, 'a', 'f', '}')],
      'f{"x":{"y":1}}',
      [RESENT],
    ],
    [
      'two values in one call',
      [call(0, 'a', 'f', '{"x":1}'), more(0, '{"x":2}')],
      'f{"x":1}{"x":2}',
      ['arguments-invalid'],
    ],
  ])('%s', (_, deltas, calls, faults) => {
    const response = only(chat(deltas, 'tool_calls'));
    expect(response.tool_calls.map((call) => call.function.name + call.function.arguments).join(' ')).toBe(calls);
    expect(faultsOf(response).sort()).toEqual(faults.sort());
  });

  test.each([
    ['{"a":1,}', 7, 'arguments-invalid'],
    ["{'a':1}", 1, 'arguments-invalid'],
    ['{"a":"x\ny"}', 5, 'arguments-invalid'],
    ['{"a":"cut', 9, 'arguments-cut'],
    ['{"a":tru', 8, 'arguments-cut'],
    ['{"a":[1,', 8, 'arguments-cut'],
  ])('the arguments %j stay as sent, and break at %i', (text, offset, code) => {
    const response = only(completion(call(0, 'a', 'f', text), 'tool_calls'));
    expect(response.parts).toMatchObject([{ call: { function: { arguments: text } }, break_at: offset }]);
    expect(faultsOf(response)).toEqual([code]);
  });

  test.each(['anthropic-messages', 'gemini', 'bedrock-converse', 'ollama-chat'] as const)(
    '%s keeps the digits of an object',
    (adapter) => {
      const { body } = wire(adapter, { calls: [{ name: 'f', fragments: ['{"x":"NUMBERS"}'] }] });
      const numbers = '{"2":18734509128374651231,"1":1.10,"e":1E+400}';
      const response = only(JSON.stringify(body, null, 2).replace('"NUMBERS"', numbers));
      expect(response.tool_calls[0].function.arguments).toBe(`{"x":${numbers}}`);
      expect(response.findings).toMatchObject([{ code: 'integer-too-long', severity: 'info' }]);
    },
  );

  test('an object in a body that is cut is never completed', () => {
    const text = JSON.stringify(
      wire('anthropic-messages', { text: ['Sure.'], calls: [{ name: 'f', fragments: ['{"a":[1,"two"]}'] }] }).body,
    );
    const response = only(text.slice(0, text.indexOf('wo"')));
    expect(response).toMatchObject({
      content: 'Sure.',
      is_finished: false,
      tool_calls: [{ function: { arguments: '{"a":[1,"t' } }],
    });
  });
});

describe('tool calls in unusual shapes', () => {
  const piece = (index: unknown, id: string | undefined, name: string | undefined, text: string) => ({
    tool_calls: [{ index, id, function: { name, arguments: text } }],
  });
  const more = (index: unknown, text: string) => piece(index, undefined, undefined, text);
  const callsIn = (input: string | object) =>
    only(input).tool_calls.map(({ function: call }) => call.name + call.arguments);

  test.each([
    ['one id for all', [piece(0, 'a', 'now', ''), piece(1, 'a', 'sky', '{"y":2}')], ['now{}', 'sky{"y":2}']],
    ['no id', [piece(0, '', 'now', ''), piece(0, '', 'sky', '{"y":2}')], ['now{}', 'sky{"y":2}']],
    ['a name in pieces', [piece(0, 'a', 'get_', ''), piece(0, '', 'sky', '{}')], ['get_sky{}']],
    [
      'indexes as text',
      [piece('0', 'a', 'f', ''), piece('1', 'b', 'g', ''), more('0', '{"x":1}'), more('1', '{"y":2}')],
      ['f{"x":1}', 'g{"y":2}'],
    ],
    [
      'a new id each time',
      [piece(0, 'a', 'f', ''), piece(0, 'b', 'f', '{"x"'), piece(0, 'c', 'f', ':1}')],
      ['f{"x":1}'],
    ],
    ['a new index too', [piece(0, 'a', 'f', ''), piece(1, 'b', '', '{"x"'), piece(2, 'c', '', ':1}')], ['f{"x":1}']],
    [
      'arguments sent again in another order',
      [piece(0, 'a', 'f', '{"b":1,'), more(0, '"a":2}'), piece(0, 'a', 'f', '{"a":2,"b":1}')],
      ['f{"a":2,"b":1}'],
    ],
  ])('with %s', (_, deltas, calls) => expect(callsIn(chat(deltas, 'tool_calls'))).toEqual(calls));

  test('beside an empty list, as a blank, or only in the closing message', () => {
    expect(callsIn(completion({ tool_calls: [], function_call: { name: 'f', arguments: '{}' } }))).toEqual(['f{}']);
    expect(callsIn(completion({ content: 'a', ...piece(0, '', '', '') }))).toEqual([]);
    const closing = { index: 0, delta: {}, finish_reason: 'tool_calls', message: piece(0, 'a', 'f', '{}') };
    expect(callsIn(CUT + sse([chunk({}, null, { choices: [closing] })]))).toEqual(['f{}']);
  });

  test('arguments that were encoded twice get a warning', () => {
    expect(faultsOf(only(completion(piece(0, 'a', 'f', '"{\\"x\\":1}"'))))).toEqual(['arguments-not-object']);
  });

  test('onDelta takes back a placeholder', () => {
    let told = '';
    const onDelta = ({ kind, text }: TextDelta) => {
      told = kind === 'reclassify' ? '' : told + text;
    };
    normalize(chat([piece(0, 'a', 'f', '{}'), more(0, '{"a":'), more(0, '1}')], 'tool_calls'), { onDelta });
    expect(told).toBe('{"a":1}');
  });
});
