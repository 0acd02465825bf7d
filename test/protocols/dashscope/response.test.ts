import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalize } from '../../../shared';
import { faultsOf, only } from '../../responses/read';

const event = (message, reason = 'null', tokens = 1, more = {}, id = 'r1') => ({
  output: { choices: [{ message: { role: 'assistant', ...message }, finish_reason: reason }], ...more },
  usage: { input_tokens: 9, output_tokens: tokens },
  request_id: id,
});
const stream = (events) =>
  events.map((data, n) => `id:${n + 1}\nevent:result\n:HTTP_STATUS/200\ndata:${JSON.stringify(data)}\n\n`).join('');
const incremental = (tokens, id = 'r1') => [
  ...tokens.map((content, n) => event({ content }, 'null', n + 1, {}, id)),
  event({ content: '' }, 'stop', tokens.length, {}, id),
];
const cumulative = (tokens) => [
  ...tokens.map((_, n) => event({ content: tokens.slice(0, n + 1).join('') }, 'null', n + 1)),
  event({ content: tokens.join('') }, 'stop', tokens.length),
];
const call = (index, id, name, text) => ({ index, id, type: 'function', function: { name, arguments: text } });

test('both modes give the exact text, also as it arrives, whatever the tokens repeat', async () => {
  const tokens = fc.array(fc.constantFrom('1', '12', '你好', '\n', '\n\n', ' beans'), { minLength: 1, maxLength: 12 });
  await fc.assert(
    fc.property(tokens, fc.constantFrom(incremental, cumulative), (pieces, mode) => {
      let live = '';
      const onDelta = ({ kind, text }) => {
        live = kind === 'reclassify' ? '' : live + text;
      };
      const response = only(stream(mode(pieces)), { onDelta });
      expect(response).toMatchObject({ adapter: 'dashscope', content: pieces.join(''), finish_reason: 'stop' });
      expect(live).toBe(pieces.join(''));
    }),
  );
});

test('a cumulative stream is normal, and its last counts hold', () => {
  const response = only(stream(cumulative(['Soak', ' the', ' beans'])));
  expect(response).toMatchObject({ id: 'r1', findings: [], usage: { output_tokens: 3, total_tokens: 12 } });
});

test('a last token that equals the first is kept', () => {
  expect(only(stream([event({ content: '1' }), event({ content: '1' }, 'stop', 2)])).content).toBe('11');
});

test('a snapshot may revise its end', () => {
  const start = 'Soak the beans overnight, and';
  const texts = [start, `${start} \ufffd`, `${start} 雨`];
  const response = only(stream(texts.map((content, n) => event({ content }, n === 2 ? 'stop' : 'null', n + 5))));
  expect(response.content).toBe(texts[2]);
});

test.each([
  [
    'incremental',
    [[call(0, 'a', 'f', '')], [call(0, '', '', '{"n":')], [call(0, '', '', '1}')], [call(1, 'b', 'g', '{}')]],
  ],
  [
    'cumulative',
    [[call(0, 'a', 'f', '')], [call(0, 'a', 'f', '{"n":')], [call(0, 'a', 'f', '{"n":1}'), call(1, 'b', 'g', '{}')]],
  ],
])('%s tool calls', (_, steps) => {
  const events = steps.map((tool_calls, n) =>
    event({ content: '', tool_calls }, n === steps.length - 1 ? 'tool_calls' : 'null', n + 3),
  );
  const response = only(stream(events));
  const calls = [call(0, 'a', 'f', '{"n":1}'), call(1, 'b', 'g', '{}')].map(({ index, ...rest }) => rest);
  expect(response).toMatchObject({ tool_calls: calls, finish_reason: 'tool_calls', findings: [] });
  expect(response.provider_context.tool_calls).toEqual(calls);
});

test('a multimodal model thinks, and gets its content back as a list', () => {
  const response = only(
    stream([
      event({ content: [], reasoning_content: 'Hm' }),
      event({ content: [{ text: 'A cat' }], reasoning_content: '' }, 'null', 3),
      event({ content: [] }, 'length', 3),
    ]),
  );
  expect(response).toMatchObject({ reasoning: 'Hm', content: 'A cat', finish_reason: 'length' });
  expect(response.provider_context).toEqual({
    role: 'assistant',
    content: [{ text: 'A cat' }],
    reasoning_content: 'Hm',
  });
});

test('tools and sources that every event repeats are given once', () => {
  const more = (code) => ({
    tool_info: [{ type: 'code_interpreter', code_interpreter: { code } }],
    search_info: { search_results: [{ title: 'Beans', url: 'https://example.com' }] },
  });
  const { parts } = only(stream([event({ content: 'It' }, 'null', 1, more('')), event({}, 'stop', 1, more('1+1'))]));
  expect(parts.slice(1)).toMatchObject([
    { type: 'provider_tool', native: { code_interpreter: { code: '1+1' } } },
    { type: 'citation', title: 'Beans' },
  ]);
});

test('what the Python SDK prints for the text format', () => {
  const output = { text: 'Hi', finish_reason: 'stop', choices: null };
  const usage = { input_tokens: 9, output_tokens: 1, prompt_tokens_details: { cached_tokens: 4 } };
  expect(only({ status_code: 200, request_id: 'r', code: '', message: '', output, usage })).toMatchObject({
    content: 'Hi',
    is_finished: true,
    error: null,
    usage: { cached_input_tokens: 4 },
  });
});

test('a cut stream is not finished, and the next request is a response of its own', () => {
  const responses = normalize(stream([event({ content: 'Soak' })]) + stream(incremental(['Hi'], 'r2')));
  expect(responses.map((each) => [each.content, faultsOf(each)])).toEqual([
    ['Soak', ['stream-cut']],
    ['Hi', []],
  ]);
});

test('an error keeps the output before it', () => {
  const error = {
    code: 'DataInspectionFailed',
    message: 'Output data may contain inappropriate content.',
    request_id: 'r1',
  };
  const input = `${stream([event({ content: 'So' })])}id:2\nevent:error\n:HTTP_STATUS/400\ndata:${JSON.stringify(error)}\n\n`;
  expect(only(input)).toMatchObject({ content: 'So', finish_reason: 'error', error: { code: 'DataInspectionFailed' } });
});

const framesOf = (events) => stream(events).split(/(?<=\n\n)/);
const payment = ['Pay ', '$1', '0', '0', '0'];

test.each([0, 3])('the ids show that event %i of an incremental stream is missing or repeated', (index) => {
  const frames = framesOf(incremental(payment));
  expect(faultsOf(only(frames.toSpliced(index, 1).join('')))).toEqual(['events-missing']);
  const repeated = only(frames.toSpliced(index, 0, frames[index]).join(''));
  expect(repeated).toMatchObject({ content: 'Pay $1000', findings: [{ code: 'fragments-resent' }] });
});

test('a cumulative stream loses nothing in a gap, and an event without its id is no gap', () => {
  const whole = { content: 'Pay $1000', findings: [] };
  expect(only(framesOf(cumulative(payment)).toSpliced(2, 1).join(''))).toMatchObject(whole);
  expect(only(stream(incremental(payment)).replace('id:3\n', ''))).toMatchObject(whole);
});
