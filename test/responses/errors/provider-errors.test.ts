import { describe, expect, test } from 'vitest';
import { normalize, verdictOf } from '../../../shared';
import { faultsOf, only } from '../read';
import { chunk, completion, jsonl, sse, wire } from '../wire';

const CUT = sse([chunk({ role: 'assistant', content: 'a' })]);
const under = (prefix: string, text: string) => text.replace(/^(?=.)/gm, prefix);
const summariesOf = (text: string) => normalize(text).map((response) => [response.content, verdictOf(response)]);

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

describe('errors in unusual shapes', () => {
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
