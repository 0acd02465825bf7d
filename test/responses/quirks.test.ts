import { describe, expect, test } from 'vitest';
import { faultsOf, only, sourceOf } from './read';
import { chat, chunk, completion, sse, wire } from './wire';

const call = (index: number | undefined, id: string | undefined, name: string | undefined, input: unknown) => ({
  tool_calls: [{ index, id, function: { name, arguments: input } }],
});
const more = (index: number | undefined, input: string) => call(index, undefined, undefined, input);
const INDEX = 'tool-index-irregular';
const RESENT = 'fragments-resent';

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
    ['one id for two calls', [call(0, 'a', 'f', '{"x":1}'), call(1, 'a', 'f', '{"x":1}')], 'f{"x":1} f{"x":1}', []],
    [
      'one id and one index for two calls',
      [call(0, 'a', 'f', '{"x":1}'), call(0, 'a', 'g', '{"y":2}')],
      'f{"x":1} g{"y":2}',
      [INDEX],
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

describe('text', () => {
  test.each([
    [['Hi', 'Hi there', 'Hi there!'], 'Hi there!', ['fragments-cumulative']],
    [['你好', '你好，', '你好，世界', '你好，世界'], '你好，世界', ['fragments-cumulative']],
    [['The tide ', 'turns at ', 'six.', 'The tide turns at six.'], 'The tide turns at six.', [RESENT]],
    [['ha', 'haha'], 'hahaha', []],
    [['1', '12', '123'], '112123', []],
    [['=====', '==========', '===================='], '='.repeat(35), []],
    [['no', 'no', 'no', 'no', 'no'], 'nonononono', []],
    [['Row', 'Row your', 'Row your boat', ' gently'], 'RowRow yourRow your boat gently', []],
    [['line\u2028one\u2029', '\u0085two'], 'line\u2028one\u2029\u0085two', []],
    [['\ud83d', '\ude00'], '😀', []],
  ])('%j', (fragments, content, faults) => {
    const response = only(chat(fragments));
    expect([response.content, faultsOf(response)]).toEqual([content, faults]);
  });

  test('a doubtful reading is owned up to', () => {
    expect(only(chat(['ha', 'haha'])).findings).toMatchObject([{ code: 'fragments-ambiguous', severity: 'info' }]);
  });

  test('the last chunk may hold the whole message beside its delta', () => {
    const last = {
      ...chunk({}),
      choices: [{ index: 0, delta: {}, message: { role: 'assistant', content: 'ab' }, finish_reason: 'stop' }],
    };
    expect(only(sse([chunk({ content: 'a' }), chunk({ content: 'b' }), last])).content).toBe('ab');
    expect(
      only(sse([chunk({ content: 'a' }), chunk({ content: 'b' }), completion({ content: 'ab' }), '[DONE]'])).content,
    ).toBe('ab');
  });

  test('chunks may have a message in place of a delta', () => {
    const piece = (content: string, finish_reason: string | null) => ({
      ...chunk({}),
      choices: [{ index: 0, message: { content }, finish_reason }],
    });
    expect(only(sse([piece('a', null), piece('b', 'stop')])).content).toBe('ab');
    const asBodies = [piece('a', null), piece('b', 'stop')].map((event) => ({ ...event, object: 'chat.completion' }));
    expect(only(sse(asBodies)).content).toBe('ab');
  });

  test('a stream that sends every event twice', () => {
    const response = only(chat(['a', 'b', 'b', 'c']).replace(/.+\n\n/g, '$&$&'));
    expect([response.content, faultsOf(response)]).toEqual(['abbc', [RESENT]]);
  });
});

describe('reasoning', () => {
  test.each([
    ['\n<think>\nHm.\n</think>\n\nYes.', 'Hm.', 'Yes.'],
    ['<think></think>Yes.', '', 'Yes.'],
    ['</think>\nYes.', '', 'Yes.'],
    ['Hm.\n</think>\n\nYes.', 'Hm.', 'Yes.'],
    ['Hm. </think>\nYes.', 'Hm.', 'Yes.'],
    ['<think>a</think>One.\n<think>b</think>Two.', 'ab', 'One.\nTwo.'],
    [
      '<think>a</think>It ends with </think> or `</think>`, after <think>.',
      'a',
      'It ends with </think> or `</think>`, after <think>.',
    ],
    ...[
      'Use `</think>` to close it.',
      'The tag </think> closes it.',
      'Models write <think>this</think> first.',
      'Split on "</think>".',
      '```\n</think>\n```',
      '{"tag":"x</think>"}',
      '<thinking>Mine.</thinking> Yes.',
      '<thin',
    ].map((text) => [text, '', text]),
  ])('%j', (text, reasoning, content) => {
    expect(only(completion({ content: text }))).toMatchObject({ reasoning, content });
    expect(only(chat([...text]))).toMatchObject({ reasoning, content });
  });

  test('tags in reasoning and in arguments are text', () => {
    const response = only(
      completion({ reasoning_content: 'a</think>b', content: 'c', ...call(0, 'a', 'f', '{"x":"<think>"}') }),
    );
    expect(response).toMatchObject({
      reasoning: 'a</think>b',
      content: 'c',
      tool_calls: [{ function: { arguments: '{"x":"<think>"}' } }],
    });
  });

  test('mirrored reasoning is given once and goes back in each field', () => {
    const both = (text: string) => ({
      reasoning: text,
      reasoning_details: [{ type: 'reasoning.text', index: 0, text }],
    });
    const signature = { reasoning_details: [{ type: 'reasoning.text', index: 0, signature: 'c2ln' }] };
    const heard: string[] = [];
    const response = only(chat([both('Hm'), both(', yes.'), signature, 'Yes.']), {
      onDelta: ({ text }) => heard.push(text),
    });
    expect(heard).toEqual(['Hm', ', yes.', 'Yes.']);
    expect(response.reasoning).toBe('Hm, yes.');
    expect(response.provider_context).toEqual({
      role: 'assistant',
      content: 'Yes.',
      reasoning: 'Hm, yes.',
      reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'Hm, yes.', signature: 'c2ln' }],
    });
  });

  test('the turn to send back keeps its tags', () => {
    expect(only(chat(['<think>a', '</think>b'])).provider_context).toEqual({
      role: 'assistant',
      content: '<think>a</think>b',
    });
  });
});

describe('Responses streams', () => {
  const { events } = wire('openai-responses', {
    text: ['a', 'b', 'c'],
    calls: [{ name: 'f', fragments: ['{"x":', '1}'] }],
  });
  const without = (type: RegExp) => events.filter((event) => !type.test(`${event.type}`));
  let count = 0;

  test.each([
    [
      'new ids on every event',
      JSON.parse(JSON.stringify(events).replace(/"(msg|fc)_r1\d?"/g, () => `"id${count++}"`)),
      ['item-id-changed'],
    ],
    [
      'swapped deltas',
      [...events.slice(0, 2), events[3], events[2], ...events.slice(4)],
      ['events-irregular', 'snapshot-differs'],
    ],
    ['a delta before its item', [events[0], events[2], events[1], ...events.slice(3)], ['events-irregular']],
    ['a delta after the end', [...events.slice(0, 4), ...events.slice(5), events[4]], ['events-irregular']],
    ['a lost delta', events.toSpliced(3, 1), ['snapshot-differs']],
    ['no deltas', without(/delta/), []],
    ['no item events', without(/output_item/), []],
    ['only the final snapshot', without(/output_item|delta/), []],
    ['one index for all items', events.map((event) => ({ ...event, output_index: 0 })), []],
    ['no opening event', events.slice(1), ['head-missing']],
  ])('%s', (_, changed, faults) => {
    const response = only(sse(changed));
    expect(response).toMatchObject({
      content: 'abc',
      tool_calls: [{ id: 'call_0', function: { name: 'f', arguments: '{"x":1}' } }],
    });
    expect(faultsOf(response)).toEqual(faults);
  });
});

describe('diagnoses', () => {
  const usage = (counts: object) => ({
    usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15, ...counts },
  });

  test.each([
    ['limit-reached', completion({ content: 'Half' }, 'length')],
    ['thinking-used-limit', completion({ content: '', reasoning_content: 'Hm' }, 'length')],
    [
      'thinking-used-limit',
      completion({ content: '' }, 'length', usage({ completion_tokens_details: { reasoning_tokens: 5 } })),
    ],
    ['content-filtered', completion({ content: '' }, 'content_filter')],
    ['content-refused', completion({ content: null, refusal: 'No.' })],
    ['reply-empty', completion({ content: ' \n' })],
    ['reply-empty', completion({ content: '<think>Hm' })],
    ['tool-call-missing', completion({ content: 'I will call it.' }, 'tool_calls')],
    ['finish-unusual', completion({ content: 'Half' }, 'abort')],
    ['provider-error', completion({ content: 'Half' }, 'error')],
    ['usage-inconsistent', completion({ content: 'a' }, 'stop', usage({ total_tokens: 12 }))],
    [
      'usage-inconsistent',
      completion({ content: 'a' }, 'stop', usage({ prompt_tokens_details: { cached_tokens: 11 } })),
    ],
    [
      'usage-inconsistent',
      completion({ content: 'a' }, 'stop', usage({ completion_tokens_details: { reasoning_tokens: 6 } })),
    ],
    ['response-pending', { id: 'resp_1', object: 'response', status: 'queued', output: [] }],
    ...[
      '<tool_call>{"name":"f"}</tool_call>',
      '<|tool_calls_section_begin|>',
      '[TOOL_CALLS]f{}',
      '<function=f>{}',
      '<minimax:tool_call>',
      '<｜tool▁calls▁begin｜>',
    ].map((content) => ['tool-markup-leaked', completion({ content })]),
  ])('%s', (code, body) => {
    expect(faultsOf(only(body))).toEqual([code]);
  });

  test('markup that the answer quotes is no leak', () => {
    expect(
      faultsOf(only(completion({ content: 'Qwen writes `<tool_call>`, as in\n```\n<tool_call>{}</tool_call>\n```' }))),
    ).toEqual([]);
  });

  test('a damaged event is pointed at, and reading goes on', () => {
    const text = chat(['a', 'b', 'c']).replace('"b"},"finish_reason":null}]}', '"b');
    const response = only(text);
    expect(response).toMatchObject({ content: 'ac', is_finished: true, findings: [{ code: 'event-damaged' }] });
    expect(sourceOf(text, response.findings[0])).toMatch(/^\{"id".*"content":"b$/);
  });

  test.each([
    ['inside a string', (text: string) => text.replace('"b"},"finish_reason":null}]}', '"b').replaceAll('\n', '')],
    ['after a bracket', (text: string) => text.replace(/\{"index":0,"delta":\{"content":"b".*/, '')],
    ['at its start', (text: string) => text.replace(/.*"content":"b"/, 'tent":"b"')],
    ['by other text', (text: string) => text.replace(/\{.*"b".*/, '<html>')],
  ])('an event is damaged %s', (_, harm) => {
    const response = only(harm(chat(['a', 'b', 'c'])));
    expect([response.content, faultsOf(response)]).toEqual(['ac', ['event-damaged']]);
  });

  test('wherever a capture starts inside its second event, the head is reported missing', () => {
    const text = chat(['a', 'b', 'c']);
    const start = text.indexOf('{', text.indexOf('\n'));
    for (let at = start + 1; at < text.indexOf('\n', start); at++) {
      const response = only(text.slice(at));
      expect([response.content, faultsOf(response)], text.slice(at, at + 20)).toEqual(['bc', ['head-missing']]);
    }
  });
});

describe('errors', () => {
  test.each([
    [
      { error: { message: 'No.', type: 'invalid_request_error', code: 'bad', param: 'x' } },
      { message: 'No.', type: 'invalid_request_error', code: 'bad' },
    ],
    [{ type: 'error', error: { type: 'overloaded_error', message: 'No.' } }, { type: 'overloaded_error' }],
    [
      [{ error: { code: 429, message: 'No.', status: 'RESOURCE_EXHAUSTED' } }],
      { code: 429, status: 429, type: 'RESOURCE_EXHAUSTED' },
    ],
    [{ type: 'error', code: 'server_error', message: 'No.', sequence_number: 2 }, { code: 'server_error' }],
    [{ error: 'No.' }, {}],
    [{ statusCode: 400, error: 'Bad Request', message: 'No.' }, { status: 400 }],
    [{ error: true, message: 'No.' }, {}],
    [{ code: 'InvalidApiKey', message: 'No.', request_id: 'r' }, { code: 'InvalidApiKey' }],
    [{ code: 20015, message: 'No.', data: null }, { code: 20015 }],
    [{ error_code: 17, error_msg: 'No.' }, { code: 17 }],
    [{ detail: [{ loc: ['body', 'model'], msg: 'No.', type: 'missing' }] }, {}],
    [{ detail: { error: { message: 'No.' } } }, {}],
    [{ detail: { error: 'No.' } }, {}],
    [{ object: 'error', message: { detail: [{ msg: 'No.' }] } }, {}],
    [{ title: 'Forbidden', status: 403, detail: 'No.' }, { status: 403 }],
    [{ success: false, result: null, errors: [{ code: 7003, message: 'No.' }] }, { code: 7003 }],
    [{ base_resp: { status_code: 1004, status_msg: 'No.' } }, { code: 1004 }],
    [{ throttlingException: { message: 'No.' } }, { type: 'throttlingException' }],
    [{ __type: 'AccessDeniedException', Message: 'No.' }, { type: 'AccessDeniedException' }],
    [{ Response: { Error: { Code: 'AuthFailure', Message: 'No.' }, RequestId: 'r' } }, { code: 'AuthFailure' }],
    [{ timestamp: '2026-01-01T00:00:00Z', status: 500, error: 'No.', path: '/v1' }, { status: 500 }],
    [
      { id: 'x', choices: [{ index: 0, message: { content: '' }, error: { code: 502, message: 'No.' } }] },
      { code: 502 },
    ],
  ])('%j', (body, error) => {
    const response = only(JSON.stringify(body));
    expect(response).toMatchObject({
      error: { source: 'provider', message: 'No.', ...error },
      finish_reason: 'error',
      is_finished: true,
    });
    expect(faultsOf(response)).toEqual(['provider-error']);
  });

  test.each([
    { error: null },
    { error: '' },
    { error: {} },
    { error: 0 },
    { error: { code: 0, message: '', type: '' } },
    { code: 0, msg: 'success' },
    { message: '' },
  ])('%j is no error', (fields) => {
    expect(only(completion({ content: 'a' }, 'stop', fields))).toMatchObject({ error: null, findings: [] });
    expect(only(fields).error?.source).toBe('input');
  });

  test.each([
    ['data: {"error":{"message":"No."}}\n\n'],
    ['event: error\ndata: {"message":"No."}\n\n'],
    ['event: error\ndata: No.\n\n'],
    ['error: {"code":500,"message":"No."}\n\n'],
    ['{"error":"No."}'],
  ])('%j ends a stream and keeps its output', (ending) => {
    const response = only(sse([chunk({ role: 'assistant', content: 'Half' })]) + ending);
    expect(response).toMatchObject({ content: 'Half', error: { message: 'No.' }, is_finished: true });
  });

  test.each([
    [
      'HTTP/1.1 502 Bad Gateway\r\nserver: nginx\r\n\r\n<html>\r\n<head><title>502 Bad Gateway</title></head>',
      '502 Bad Gateway',
    ],
    ['HTTP/2 503\nretry-after: 3\n\n', 'HTTP 503'],
    [
      '< HTTP/1.1 504 Gateway Timeout\n< set-cookie: a=SECRET\n<\n* Closing connection\nupstream request timeout',
      'upstream request timeout',
    ],
    ['HTTP/1.1 100 Continue\n\nHTTP/1.1 500 Oops\n\n{"trace":"abc"}', 'HTTP 500 Oops'],
  ])('a failing status without a readable body: %j', (text, message) => {
    expect(only(text)).toMatchObject({ error: { source: 'provider', message }, is_finished: true });
  });

  test('the caller may give the status', () => {
    expect(only('', { status: 401 }).error).toEqual({ source: 'provider', message: 'HTTP 401', status: 401 });
    expect(only('Too many requests', { status: 429 }).error?.message).toBe('Too many requests');
    expect(only(completion({ content: 'a' }), { status: 200 })).toMatchObject({ status: 200, error: null });
    expect(only(completion({ content: 'a' }), { status: 500 })).toMatchObject({ content: 'a', error: { status: 500 } });
  });
});
