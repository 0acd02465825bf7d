// Streams and logs that a simpler reading gets wrong without a sign.
import { describe, expect, test } from 'vitest';
import { normalize, type TextDelta, verdictOf } from '../../shared';
import { har } from '../capture/wrappers';
import { faultsOf, only } from './read';
import { chat, chunk, completion, jsonl, sse, wire } from './wire';

const CUT = sse([chunk({ role: 'assistant', content: 'a' })]);
const under = (prefix: string, text: string) => text.replace(/^(?=.)/gm, prefix);
const summariesOf = (text: string) => normalize(text).map((response) => [response.content, verdictOf(response)]);
const gemini = (text: string, finishReason?: string) => ({
  candidates: [{ content: { role: 'model', parts: [{ text }] }, finishReason }],
  modelVersion: 'house-1',
});

describe('[DONE]', () => {
  test.each([
    `${CUT}Error: the stream ended without [DONE]`,
    `${CUT}and I never get \`data: [DONE]\` from the server.`,
    `${under('api | ', CUT)}worker | migration [DONE]`,
    `${under('DEBUG app.client ', CUT)}DEBUG app.client still waiting for [DONE]`,
  ])('in prose or from another logger finishes nothing: %j', (text) => {
    expect(summariesOf(text)).toEqual([['a', 'cut']]);
  });

  test("under the stream's own prefix does", () => {
    expect(summariesOf(under('api | chunk ', CUT + sse(['[DONE]'])))).toEqual([['a', 'complete']]);
  });
});

describe('errors', () => {
  test.each([
    ['a code beside empty choices', { code: 10013, message: 'Audit failed', choices: [], model: 'm' }, 'Audit failed'],
    ['plain text', 'Internal Server Error', 'Internal Server Error'],
    ["a host's own section", chunk({}, 'stop', { x_groq: { error: 'over_capacity' } }), 'over_capacity'],
  ])('in mid-stream as %s', (_, event, message) => {
    expect(only(CUT + sse([event, '[DONE]']))).toMatchObject({ content: 'a', error: { message } });
  });

  test.each([
    { object: 'chat.completion', choices: null, status: '435', msg: 'No' },
    { id: '', object: '', model: '', choices: null, usage: null, code: 500, msg: 'No', success: false },
    { errors: [], message: 'No', success: false },
  ])('in a body that is otherwise empty: %j', (body) => expect(only(body).error?.message).toBe('No'));

  test('"no error" is none', () => {
    expect(only(completion({ content: 'a' }, 'stop', { error: { code: 0, message: 'no error' } })).error).toBeNull();
  });

  test.each(['gemini', 'ollama-chat'] as const)('after a body of %s belong to the next request', (adapter) => {
    const text = jsonl([wire(adapter, { text: ['a'] }).body, { error: { code: 429, message: 'Quota' } }]);
    expect(summariesOf(text)).toEqual([
      ['a', 'complete'],
      ['', 'provider-error'],
    ]);
  });

  test('go to the stream of the request or container that logged them', () => {
    const opener = (id: string) => under(`req=${id} `, sse([chunk({ role: 'assistant', content: id }, null, { id })]));
    const end = under('req=b ', sse([chunk({}, 'stop', { id: 'b' })]));
    expect(summariesOf(`${opener('a')}${opener('b')}req=a data: {"error":"Overloaded"}\n${end}`)).toEqual([
      ['a', 'provider-error'],
      ['b', 'complete'],
    ]);
  });
});

describe('tool calls', () => {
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

describe('reasoning', () => {
  const flag = { extra_content: { google: { thought: true } } };
  const block = (thinking: string, signature?: string) => ({
    thinking_blocks: [{ type: 'thinking', thinking, signature }],
  });

  test.each([
    [[{ content: '<thought>H', ...flag }, { content: 'm', ...flag }, '</thought>Yes'], 'Hm', 'Yes'],
    [['<thought>Mine</thought>Yes'], '', '<thought>Mine</thought>Yes'],
    [[{ content: 'Yes', ...flag }], '', 'Yes'],
    [['[TH', 'INK]Hm[/', 'THINK]Yes'], 'Hm', 'Yes'],
    [['◁think▷Hm◁/think▷Yes'], 'Hm', 'Yes'],
    [['They said "hi"', '</think>Yes'], 'They said "hi"', 'Yes'],
    [['Hm. ', '</think> Yes'], 'Hm.', 'Yes'],
    [[{ reasoning_content: 'Hm' }, 'Strip up to</think> first'], 'Hm', 'Strip up to</think> first'],
    [[{ reasoning_content: 'Hm' }, '<think>Hm</think>', 'Yes'], 'Hm', 'Yes'],
    [[{ reasoning_content: { text: 'Hm' } }, 'Yes'], 'Hm', 'Yes'],
    [[block('H'), block('m'), block('Hm', 'c2ln'), 'Yes'], 'Hm', 'Yes'],
  ])('%j, whole and live', (deltas, reasoning, content) => {
    const told = { text: '', reasoning: '' };
    const onDelta = ({ kind, text }: TextDelta) => {
      if (kind === 'reclassify') Object.assign(told, { text: '', reasoning: told.text.trimEnd() });
      else told[kind] += text;
    };
    expect(only(chat(deltas), { onDelta })).toMatchObject({ reasoning, content });
    expect(told).toEqual({ reasoning, text: content });
  });

  test('startsInThinking yields to a host that parts the thinking itself', () => {
    const response = only(chat([{ reasoning_content: 'Hm' }, 'Yes']), { startsInThinking: true });
    expect(response).toMatchObject({ reasoning: 'Hm', content: 'Yes' });
  });
});

describe('token counts', () => {
  const counts = { prompt_tokens: 3, completion_tokens: 2, total_tokens: 5 };
  test.each([
    [counts, { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 }],
    [counts, {}],
    [{ prompt_tokens: 3 }, { completion_tokens: 2 }],
  ])('%j, then %j', (first, last) => {
    const { usage } = only(sse([chunk({ content: 'a' }, null, { usage: first }), chunk({}, 'stop', { usage: last })]));
    expect(usage).toEqual({ input_tokens: 3, output_tokens: 2, total_tokens: 5 });
  });

  test('signed thinking may stand only in the total', () => {
    const usage = { ...counts, total_tokens: 50 };
    const signed = completion({ content: 'a', extra_content: { google: { thought_signature: 'c2ln' } } }, 'stop', {
      usage,
    });
    expect(only(signed)).toMatchObject({ usage: { output_tokens: 47, reasoning_tokens: 45 }, findings: [] });
    expect(faultsOf(only(completion({ content: 'a' }, 'stop', { usage })))).toEqual(['usage-inconsistent']);
  });
});

describe('lost events', () => {
  const rest = sse([chunk({ content: 'c' }, 'stop')]);
  test.each([
    ['left out by hand', `${CUT}...\n${rest}`, 'events-elided'],
    [
      'shortened to nearly nothing',
      under('INFO chunk ', `${CUT}{"i\n${rest}`).replaceAll('data: ', ''),
      'event-damaged',
    ],
    [
      'with a name and no data',
      wire('anthropic-messages', { text: ['a', 'b', 'c'] }).stream.replace(/data: .*"b".*\n/, ''),
      'event-damaged',
    ],
  ])('%s', (_, text, code) => {
    const response = only(text);
    expect([response.content, faultsOf(response)]).toEqual(['ac', [code]]);
  });
});

test('a name that is logged twice is no lost event', () => {
  const doubled = wire('anthropic-messages', { text: ['a', 'b'] }).stream.replace(/^event: .*\n/gm, '$&$&');
  expect(summariesOf(doubled)).toEqual([['ab', 'complete']]);
});

describe('where a response begins', () => {
  test('a further choice may have an id of its own', () => {
    const choice = (index: number, delta: object, finish_reason?: string) => ({
      id: `id-${index}`,
      choices: [{ index, delta, finish_reason }],
    });
    const opened = [0, 1].map((index) => choice(index, { role: 'assistant' }));
    const ended = [0, 1].map((index) => choice(index, { content: `${index}` }, 'stop'));
    expect(only(sse([...opened, ...ended]))).toMatchObject({ content: '0', further_choices: [{ content: '1' }] });
  });

  test('streams without ids are parted by their finish reasons', () => {
    expect(summariesOf(sse([gemini('a'), gemini('b', 'STOP'), gemini('c', 'STOP')]))).toEqual([
      ['ab', 'complete'],
      ['c', 'complete'],
    ]);
  });

  test('a trailing chunk in the shape of a body begins none', () => {
    const trailer = { id: 'chatcmpl-1', object: 'chat.completion', choices: [], usage: null };
    expect(summariesOf(CUT + sse([chunk({}, 'stop'), trailer, '[DONE]']))).toEqual([['a', 'complete']]);
  });
});

describe('forms', () => {
  const body = completion({ content: "it's é" });
  const json = JSON.stringify(body);
  const pretty = JSON.stringify(body, null, 2).split('\n');
  const bytewise = [...Buffer.from(json)].map((byte) =>
    byte === 34 || byte > 126 ? `\\x${byte.toString(16)}` : String.fromCharCode(byte),
  );
  test.each([
    ["nginx's escapes", `10.0.0.1 200 "${bytewise.join('')}"`],
    ['a YAML string', `body:\n  string: '${json.replaceAll("'", "''")}'`],
    ['a diff', pretty.map((line) => `+${line}`).join('\n')],
    ['a box', pretty.map((line) => `│ ${line.padEnd(50)} │`).join('\n')],
    ['a margin', pretty.map((line) => `${line}   app.py:12`).join('\n')],
    ['a record beside its request', JSON.stringify({ messages: [], responseBody: json })],
    ['one choice alone', `Choice(finish_reason='stop', index=0, message=Message(content="it's é", role='assistant'))`],
  ])('%s', (_, text) => expect(summariesOf(text)).toEqual([["it's é", 'complete']]));
});

describe('exchanges', () => {
  const URL = 'https://llm.example.test/v1/chat/completions';
  const BODY = JSON.stringify(completion({ content: 'a' }));
  const REQUEST = { model: 'm', messages: [{ role: 'user', content: 'Hi' }] };
  const statusesOf = (text: string) => normalize(text).map((response) => [verdictOf(response), response.status]);

  test("a refusal that Python's SDK tells of three times is one", () => {
    const text = `INFO:httpx:HTTP Request: POST ${URL} "HTTP/1.1 400 Bad Request"
httpx.HTTPStatusError: Client error '400 Bad Request' for url '${URL}'
openai.BadRequestError: Error code: 400 - {'error': {'message': 'No'}}`;
    expect(only(text).error).toMatchObject({ message: 'No', status: 400 });
  });

  test("Node's SDK logs a retry, and a body that is then printed whole", () => {
    const text = `[log_1] post ${URL} failed with status 429 in 4ms - retrying
[log_2] post ${URL} succeeded with status 200 in 2ms
[log_2] response parsed { body: { id: 'chatcmpl-1', object: 'chat.completion', choices: [ [Object] ] } }
${BODY}`;
    expect(statusesOf(text)).toEqual([
      ['provider-error', 429],
      ['complete', 200],
    ]);
  });

  test("another service's failure, and its embeddings, are not the reply's", () => {
    const traced = `HTTP Request: POST https://traces.example.test/runs "HTTP/1.1 403 Forbidden"\n${BODY}`;
    expect(statusesOf(traced)).toEqual([['complete', undefined]]);
    const embeddings = { object: 'list', data: [], usage: { prompt_tokens: 4, total_tokens: 4 } };
    const { stream } = wire('openai-completions', { text: ['a'] });
    expect(only(stream + jsonl([embeddings])).usage?.total_tokens).toBe(13);
  });

  test('a request after a failed connection begins a response, even without ids', () => {
    const { stream } = wire('ollama-chat', { text: ['a', 'b'] });
    expect(summariesOf(`${stream.split('\n')[0]}\nWARN connection reset\n${jsonl([REQUEST])}${stream}`)).toEqual([
      ['a', 'cut'],
      ['ab', 'complete'],
    ]);
  });

  test('an error goes to the stream with its prefix', () => {
    const [a, b] = ['a', 'b'].map((id) => wire('anthropic-messages', { text: [id] }, id).events);
    const failure = { type: 'error', error: { message: 'Overloaded' } };
    const [first, second] = ['[3f9a] ', '[77b0] '].map((prefix) => (events) => under(prefix, jsonl(events)));
    expect(summariesOf(first(a.slice(0, 3)) + second(b.slice(0, 3)) + first([failure]) + second(b.slice(3)))).toEqual([
      ['a', 'provider-error'],
      ['b', 'complete'],
    ]);
  });

  test.each([
    [{ request: REQUEST, response: {}, status: '{"code":3,"message":"No"}' }, 'No'],
    [{ request: REQUEST, response: {}, status: 'Internal error' }, 'Internal error'],
    [{ key: '1', status: { code: 3, message: 'No' } }, 'No'],
    [{ custom_id: '1', response: { status_code: 500, body: {} }, error: null }, 'HTTP 500'],
  ])('a failed row of a batch: %j', (row, message) => expect(only(row).error?.message).toBe(message));

  test('an archived call without a body is cut', () => {
    expect(statusesOf(JSON.stringify(har({ url: URL, request: REQUEST })))).toEqual([['cut', 200]]);
  });

  test("a host's guardrail is a filter", () => {
    const { body } = wire('anthropic-messages', { text: ['Sorry.'] });
    expect(only({ ...body, 'amazon-bedrock-guardrailAction': 'INTERVENED' }).finish_reason).toBe('content_filter');
  });
});

describe('a retry with no new id', () => {
  const ROLE = { role: 'assistant' };
  const [hello, world] = [{ content: 'Hello' }, { content: ' world' }];
  const codesOf = (deltas: object[], id?: string) =>
    faultsOf(only(sse([...deltas.map((delta) => chunk(delta)), chunk({}, 'stop')].map((event) => ({ ...event, id })))));

  test.each([
    [[ROLE, hello, world, ROLE, hello, world]],
    [[{ ...ROLE, ...hello }, world, { ...ROLE, ...hello }, world]],
    [[ROLE, { reasoning: 'So' }, world, ROLE, { content: '\n' }, { reasoning: 'So' }, hello]],
  ])('is not shown as healthy: %j', (deltas) => {
    for (const id of ['same', undefined]) expect(codesOf(deltas, id)).toEqual(['stream-restarted']);
  });

  test.each([
    ['a keep-alive', [ROLE, hello, world, ROLE, { content: '!' }, hello]],
    ['a role on every delta', [hello, world, hello].map((delta) => ({ ...ROLE, ...delta }))],
    ['an answer that begins as its reasoning', [ROLE, { reasoning: 'Hello' }, { reasoning: '.' }, ROLE, hello]],
  ])('is not seen in %s', (_, deltas) => expect(codesOf(deltas, 'same')).toEqual([]));
});
