import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { normalize, verdictOf, type WireEvent } from '../../shared';
import { faultsOf, meaningOf, only, sourceOf } from '../responses/read';
import { ADAPTERS, chat, chunk, completion, jsonl, sse, wire } from '../responses/wire';
import { har, python, WRAPPERS } from './wrappers';

const gistsOf = (text: string | object) =>
  normalize(text).map((response) => response.error?.message ?? response.content);
const prefixed = (prefix: string, text: string) =>
  text
    .trim()
    .split('\n')
    .filter(Boolean)
    .map((line) => prefix + line);
const REQUEST = { model: 'house-1', messages: [{ role: 'user', content: '{"error":{"message":"quoted"}}' }] };

describe('Python', () => {
  test("the Google SDK's repr, with enums, bytes and text of several lines", () => {
    const text = `sdk_http_response=HttpResponse(
  headers=<dict len=11>
) candidates=[Candidate(
  content=Content(
    parts=[
      Part(
        text="""Two "lines",

  C:\\new.""",
        thought=True
      ),
      Part(
        function_call=FunctionCall(
          args={
            'time_zone': 'UTC'
          },
          name='get_time'
        ),
        thought_signature=b'\\n\\x8e\\x03'
      ),
    ],
    role='model'
  ),
  finish_reason=<FinishReason.STOP: 'STOP'>,
  index=0
)] create_time=datetime.datetime(2026, 1, 2, tzinfo=TzInfo(UTC)) model_version='gemini-2.5-flash' prompt_feedback=None usage_metadata=GenerateContentResponseUsageMetadata(
  candidates_token_count=5,
  prompt_token_count=7,
  total_token_count=12
) automatic_function_calling_history=[] parsed=None`;
    for (const form of [text, WRAPPERS.timestamps(text)]) {
      expect(only(form)).toMatchObject({
        adapter: 'gemini',
        model: 'gemini-2.5-flash',
        reasoning: 'Two "lines",\n\n  C:\\new.',
        tool_calls: [{ function: { name: 'get_time', arguments: '{"time_zone":"UTC"}' } }],
        usage: { total_tokens: 12 },
        provider_context: { parts: [{}, { thoughtSignature: 'Co4D' }] },
        findings: [],
      });
    }
  });

  test.each([
    "Message(id='msg_1', content=[TextBlock(citations=None, text='Hi', type='text')], model='m', role='assistant', stop_reason='end_turn', type='message')",
    "ParsedChatCompletion[NoneType](id='c', choices=[ParsedChoice[NoneType](finish_reason='stop', index=0, message=ParsedChatCompletionMessage[NoneType](content='Hi', parsed=None))])",
    "Response(id='resp_1', created_at=1772615640.0, error=None, object='response', output=[ResponseOutputMessage(id='m', content=[ResponseOutputText(annotations=[], text='Hi', type='output_text')], role='assistant', type='message')], status='completed')",
    "model='llama3' created_at='2026-01-01T00:00:00Z' done=True done_reason='stop' message=Message(role='assistant', content='Hi', images=None, tool_calls=None)",
    "id='a' finish_reason='COMPLETE' message=AssistantMessageResponse(role='assistant', tool_calls=None, content=[TextItem(type='text', text='Hi')])",
    "data=CompletionChunk(id='a', model='m', choices=[CompletionResponseStreamChoice(index=0, delta=DeltaMessage(role=Unset(), content='Hi'), finish_reason='stop')])",
    "{'ResponseMetadata': {'HTTPStatusCode': 200}, 'output': {'message': {'role': 'assistant', 'content': [{'text': 'Hi'}]}}, 'stopReason': 'end_turn'}",
    "{'choices': [{'finish_reason': 'stop',\n              'message': {'content': 'H'\n                                     'i'}}]}",
    "{'candidates': [{'content': {'parts': [{'text': 'Hi', 'function_call': None}]}, 'finish_reason': <FinishReason.STOP: 1>}]}",
    `got '${JSON.stringify(completion({ content: 'Hi', refusal: '', name: 'a\nb' }))}'`,
  ])('%s', (text) => {
    expect(only(text)).toMatchObject({ content: 'Hi', finish_reason: 'stop', findings: [] });
  });

  test.each([
    [
      "google.genai.errors.ClientError: 429 RESOURCE_EXHAUSTED. {'error': {'code': 429, 'message': 'No.', 'status': 'RESOURCE_EXHAUSTED'}}",
      429,
    ],
    ["openai.APIStatusError: Error code: 402 - {'code': 402, 'msg': 'No.'}", 402],
    ["openai.NotFoundError: Error code: 404 - {'detail': 'No.'}", 404],
    ['google.api_core.exceptions.ResourceExhausted: 429 No.', 429],
    ['ollama._types.ResponseError: No. (status code: 404)', 404],
    [
      'botocore.errorfactory.ValidationException: An error occurred (ValidationException) when calling the Converse operation: No.',
      undefined,
    ],
    [
      'litellm.exceptions.BadRequestError: AnthropicException - b\'{"type":"error","error":{"type":"invalid_request_error","message":"No."}}\'',
      undefined,
    ],
    [
      "openai.BadRequestError: Error code: 400 - {'error': {'message': 'No.'}}\n\nDuring handling of the above exception, another exception occurred:\n\nRuntimeError: Error code: 400 - {'error': {'message': 'No.'}}",
      400,
    ],
    [
      "httpx.HTTPStatusError: Client error '400 Bad Request' for url 'https://llm.example.test/v1/messages?key=SECRET'\n\nanthropic.BadRequestError: Error code: 400 - {'type': 'error', 'error': {'message': 'No.'}}",
      400,
    ],
  ])('a traceback that ends in %s', (ending, status) => {
    const { error } = only(
      `Traceback (most recent call last):\n  File "ask.py", line 3, in <module>\n    raise self._make_status_error(\n    client.create(model=name, messages=[{"role": "user", "content": text}])\n${ending}\n`,
    );
    expect([error?.source, error?.message, error?.status]).toEqual(['provider', 'No.', status]);
  });

  test("LiteLLM's log, in which each chunk stands in several shapes", () => {
    const lines = ['ha', 'ha', '!', ''].flatMap((content) => {
      const finish = content ? null : 'stop';
      return [
        `08:15:02 - LiteLLM:DEBUG: streaming_handler.py:1 - PROCESSED CHUNK PRE CHUNK CREATOR: ${python(chunk({ content }, finish), true)}`,
        `08:15:02 - LiteLLM:DEBUG: streaming_handler.py:2 - model_response.choices[0].delta: ${python({ content, role: 'assistant' }, true)}`,
        `08:15:02 - LiteLLM:DEBUG: streaming_handler.py:3 - returning model_response: ${python(chunk({ content, role: 'assistant', audio: null }, finish, { created: 2 }), true)}`,
      ];
    });
    expect(only(lines.join('\n'))).toMatchObject({ content: 'haha!', findings: [{ code: 'logged-twice' }] });
  });
});

describe('Node', () => {
  test('says what console.log collapsed, and how to print it', () => {
    const response = only(inspect(completion({ content: 'Hi' })));
    expect(faultsOf(response)).toEqual(['data-collapsed']);
    expect(response.findings[0].message).toMatch(/message.*JSON\.stringify/);
    expect(faultsOf(only(inspect(completion({ content: 'x'.repeat(10_001) }), { depth: null })))).toEqual([
      'data-collapsed',
    ]);
  });

  test('what was collapsed may not matter', () => {
    const body = completion({ content: 'Hi' }, 'stop', { prompt_filter_results: [{ a: { b: { c: {} } } }] });
    expect(only(inspect(body, { depth: 3 }))).toMatchObject({
      content: 'Hi',
      findings: [],
    });
  });

  test('a thrown error is told once', () => {
    const error = { message: 'No.', type: 'invalid_request_error' };
    const thrown = Object.assign(new Error('400 No.'), {
      name: 'BadRequestError',
      status: 400,
      headers: new Headers({ 'set-cookie': 'SECRET' }),
      error,
    });
    expect(only(inspect(thrown).replace(/^Error/, 'BadRequestError')).error).toMatchObject({
      message: 'No.',
      status: 400,
    });
  });
});

describe('text from the web, and files', () => {
  const clean = chat(['He said “go”, ', 'it’s "fine".']);

  test('typographic quotes around text that has its own', () => {
    const text = JSON.stringify(completion({ content: '他说“好的”, 就走了' }), null, 2).replace(/"([^"]*)"/g, '“$1”');
    expect(only(text)).toMatchObject({ content: '他说“好的”, 就走了', findings: [{ code: 'quotes-repaired' }] });
  });

  test('comments, trailing commas, ellipses and no-break spaces', () => {
    const text =
      '{\n\u00a0\u00a0"choices": [ // one\n  {"message": {"content": "Hi",}, "logprobs": {...}, "finish_reason": "stop"},\n  ...\n  ],\n  ...\n}';
    expect(only(text)).toMatchObject({ content: 'Hi', findings: [{ code: 'data-elided' }] });
  });

  test('a terminal that wraps lines', () => {
    const response = only(clean.replace(/.{61}/g, '$&\n'));
    expect([response.content, faultsOf(response)]).toEqual([only(clean).content, ['lines-joined']]);
  });

  test.each([
    ['escapes without quotes', JSON.stringify(clean).slice(1, -1)],
    [
      'inline code',
      prefixed('', clean)
        .map((line) => `- \`${line}\``)
        .join('\n'),
    ],
    ['old Mac line ends', clean.replaceAll('\n', '\r')],
    ['UTF-16LE', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${clean}`, 'utf16le').swap16()],
    [
      'a progress meter',
      `  % Total    % Received\n\r  0     0    0     0 --:--:--     0${clean}\r100  1234    0  1234 --:--:--`,
    ],
  ])('%s', (_, input) => {
    expect(meaningOf(only(input))).toEqual(meaningOf(only(clean)));
  });

  test.each([
    ['', /is empty/],
    [Buffer.from(clean, 'utf16le'), /needs a BOM/],
    [JSON.stringify(REQUEST), /1 request/],
    ['<!DOCTYPE html><p>Sign in</p>', /HTML/],
    ['{"object":"list","data":[]}', /keys are `object` and `data`/],
    ['{"level":"info","msg":"up"}', /1 object/],
    ['{"msg":"up"}\n{"msg":"down"}', /2 objects/],
  ])('no response in %j', (input, seen) => {
    expect(only(input)).toMatchObject({
      error: { source: 'input', message: expect.stringMatching(seen) },
      findings: [{ code: 'no-response' }],
    });
  });
});

describe('many responses', () => {
  test.each(ADAPTERS)('a conversation in %s', (adapter) => {
    const [one, two] = ['One', 'Two'].map((text) => wire(adapter, { text: [text, '.'] }, text));
    expect(gistsOf(one.stream + two.stream + two.stream)).toEqual(['One.', 'Two.', 'Two.']);
    expect(gistsOf(jsonl([one.body, two.body, two.body]))).toEqual(['One.', 'Two.', 'Two.']);
    expect(gistsOf([one.body, two.body])).toEqual(['One.', 'Two.']);
  });

  test.each(ADAPTERS)('a cut stream and its retry in %s', (adapter) => {
    const [cut, whole] = ['a', 'b'].map((id) => wire(adapter, { text: ['One', ' two', ' three'] }, id).stream);
    const text = `HTTP/2 200\n\n${cut.slice(0, cut.indexOf(' two'))}\nHTTP/2 200\n\n${whole}`;
    expect(normalize(text).map((response) => [response.content, faultsOf(response)])).toEqual([
      ['One', ['stream-cut']],
      ['One two three', []],
    ]);
  });

  test.each(ADAPTERS)('interleaved streams in %s, told apart by id or by prefix', (adapter) => {
    const [a, b] = ['a', 'b'].map((id) => prefixed(`req=${id}7 `, wire(adapter, { text: [id, '1', id] }, id).stream));
    const text = WRAPPERS.timestamps(
      a.flatMap((line, index) => (index % 3 ? [b[index], line] : [line, b[index]])).join('\n'),
    );
    expect(
      normalize(text)
        .map((response) => [response.content, verdictOf(response)])
        .sort(),
    ).toEqual([
      ['a1a', 'complete'],
      ['b1b', 'complete'],
    ]);
  });

  test('interleaved streams that nothing tells apart are not passed off as healthy', () => {
    const [a, b] = ['a', 'b'].map((id) => wire('anthropic-messages', { text: [id] }, id).events);
    const responses = normalize(sse(a.flatMap((event, index) => [event, b[index]])));
    expect(responses.map((response) => faultsOf(response).includes('streams-interleaved'))).toEqual([true, true]);
  });

  test('an id that changes in mid-reply, and an opener without output', () => {
    const events = [
      chunk({ role: 'assistant' }, null, { id: 'x' }),
      chunk({ role: 'assistant', content: 'a' }),
      chunk({ content: 'b' }, null, { id: 'y' }),
      chunk({ role: 'assistant' }, 'stop', { id: 'z' }),
    ];
    const heard: WireEvent[] = [];
    expect(only(sse(events), { onEvent: (event) => heard.push(event) })).toMatchObject({
      content: 'ab',
      is_finished: true,
    });
    expect(new Set(heard.map(({ response }) => response))).toEqual(new Set([0]));
  });

  test('a logger with two handlers', () => {
    const text = prefixed('DEBUG:app:', chat(['a', 'a', 'b']))
      .flatMap((line) => [line, line])
      .join('\n');
    expect(only(text)).toMatchObject({ content: 'aab', findings: [{ code: 'logged-twice' }] });
  });

  test("the vendors' batch files", () => {
    const error = { message: 'No.', code: 'bad' };
    const body = (adapter: (typeof ADAPTERS)[number]) => wire(adapter, { text: ['Hi'] }).body;
    const openai = jsonl([
      { custom_id: 'a', response: { status_code: 200, body: body('openai-completions') }, error: null },
      { custom_id: 'b', response: { status_code: 400, body: { error } }, error: null },
      { custom_id: 'c', response: null, error },
    ]);
    expect(normalize(openai).map(({ status, range }) => [status, range.start.line])).toEqual([
      [200, 0],
      [400, 1],
      [undefined, 2],
    ]);
    const anthropic = jsonl([
      { custom_id: 'a', result: { type: 'succeeded', message: body('anthropic-messages') } },
      { custom_id: 'b', result: { type: 'errored', error: { type: 'error', error } } },
      { custom_id: 'c', result: { type: 'expired' } },
    ]);
    expect(gistsOf(anthropic)).toEqual(['Hi', 'No.', 'expired']);
    const request = { contents: [{ role: 'user', parts: [{ text: 'Hi?' }] }] };
    expect(
      gistsOf(
        jsonl([
          { key: 'a', response: body('gemini') },
          { key: 'b', error },
          { status: '', request, response: { ...body('gemini'), responseId: 'r2' } },
        ]),
      ),
    ).toEqual(['Hi', 'No.', 'Hi']);
    expect(
      gistsOf(
        jsonl([
          { recordId: 'a', modelInput: REQUEST, modelOutput: body('anthropic-messages') },
          { recordId: 'b', modelInput: REQUEST, error: { errorCode: 400, errorMessage: 'No.' } },
        ]),
      ),
    ).toEqual(['Hi', 'No.']);
  });

  test("an SDK's debug log gives each attempt its status", () => {
    const attempt = (status: string) => [
      `DEBUG:openai._base_client:Request options: ${python({ method: 'post', url: '/chat/completions', json_data: REQUEST })}`,
      'DEBUG:openai._base_client:Sending HTTP Request: POST https://llm.example.test/v1/chat/completions',
      `INFO:httpx:HTTP Request: POST https://llm.example.test/v1/chat/completions "HTTP/1.1 ${status}"`,
      'INFO:httpx:HTTP Request: GET https://example.test/robots.txt "HTTP/1.1 404 Not Found"',
      '',
      'INFO:app:thinking about it',
    ];
    const text = [
      ...attempt('429 Too Many Requests'),
      ...attempt('200 OK'),
      python(completion({ content: 'Hi' }), true),
    ].join('\n');
    expect(normalize(text)).toMatchObject([
      { status: 429, error: { message: 'HTTP 429 Too Many Requests' } },
      { status: 200, content: 'Hi' },
    ]);
  });

  test("a program's own errors are not the provider's", () => {
    const records = [
      { level: 'error', msg: 'db', error: 'refused' },
      { level: 50, err: { type: 'Error', message: 'x', stack: 'at' } },
      { message: 'retrying' },
      { level: 'info', status: 404, msg: 'GET /x' },
    ];
    expect(
      only(
        jsonl(records) + sse([chunk({ role: 'assistant', content: 'a' })]) + jsonl(records) + sse([chunk({}, 'stop')]),
      ),
    ).toMatchObject({ content: 'a', findings: [] });
  });

  test('in a HAR file, only calls to a model count', () => {
    const archive = har(
      { url: 'https://app.example.test/login', status: 401, text: '{"error":"who?"}' },
      { url: 'https://llm.example.test/v1/chat/completions', status: 502, text: '<h1>Bad gateway</h1>' },
      { url: 'https://app.example.test/ask', status: 400, text: '{"message":"No."}', request: REQUEST },
      { url: 'https://llm.example.test/v1/chat/completions', text: chat(['Hi']) },
    );
    expect(gistsOf(archive)).toEqual(['Bad gateway', 'No.', 'Hi']);
  });
});

describe('places and times', () => {
  test.each(['timestamps', 'docker records', 'one record', 'Python lines', 'HAR', 'colours', 'windows'])(
    'a part points into: %s',
    (name) => {
      const text = WRAPPERS[name](chat([{ reasoning: 'first' }, 'second']));
      const [reasoning, answer] = only(text).parts.map((part) => sourceOf(text, part));
      expect(reasoning).toMatch(/^(?!.*second).*first/s);
      expect(answer).toMatch(/^(?!.*first).*second/s);
    },
  );

  test.each(['timestamps', 'docker records', 'logfmt', 'colours'])('events have their times under: %s', (name) => {
    const events: WireEvent[] = [];
    normalize(WRAPPERS[name](chat([{ reasoning: 'a' }, 'b'])), { onEvent: (event) => events.push(event) });
    expect(events.map(({ kind, time = 0 }) => [kind, Math.round(time - (events[0].time ?? 0))])).toEqual([
      ['other', 0],
      ['reasoning', 74],
      ['text', 148],
      ['finish', 222],
      ['finish', 296],
    ]);
  });
});

test('no credential reaches a result or an event', () => {
  const command = `$ curl 'https://me:SECRET@llm.example.test/v1/messages?key=SECRET' -H 'Authorization: Bearer SECRET' -d '${JSON.stringify(REQUEST)}'\n`;
  const cut = chat(['a', 'b']).slice(0, -200);
  const inputs = [
    command,
    `${command}HTTP/1.1 401 Unauthorized\nset-cookie: SECRET\n\n${command}`,
    `${command}${cut}curl: (56) Recv failure from https://llm.example.test/?key=SECRET`,
    prefixed('token=SECRET ', cut).join('\n'),
    JSON.stringify(har({ url: 'https://llm.example.test/v1/messages?key=SECRET', status: 500 })),
    'openai.APIConnectionError: no route to https://llm.example.test/?key=SECRET\nApiError: 403 for https://llm.example.test/?key=SECRET',
    'HTTP/1.1 502 Bad Gateway\n\nupstream failed Authorization: Token SECRET',
    'HTTP/1.1 502 Bad Gateway\n\nno route to https://gw.example.test/sk-SECRET/v1',
    'openai.APIStatusError: Error code: 401 - bad header Authorization: Bearer sk-SECRET',
    'httpx.HTTPStatusError: 401 for /v1/models?key=SECRET',
    'FetchError: 400 Error fetching from wss://me:SECRET@llm.example.test/x?key=SECRET',
    'HTTP/1.1 401 Unauthorized\n\nexport OPENAI_API_KEY SECRET',
    'HTTP/1.1 500 Oops\n\nme@laptop:~$ http POST llm.example.test SECRET',
    '< HTTP/2 401\n< content-length: 0\n<\nrun.py --api-key SECRET',
    '{"error":"Post \\"https://llm.example.test/v1?key=SECRET\\": context deadline exceeded"}',
    JSON.stringify({ error: { message: "Consumer 'api_key:AIzaSECRET12' has been suspended." } }),
    JSON.stringify({ error: { message: 'No', metadata: { raw: '{"Authorization": "Bearer sk-SECRET"}' } } }),
    `${cut}curl: (56) Failure with proxy socks5://me:SECRET@proxy:1080`,
  ];
  for (const input of inputs) {
    const events: WireEvent[] = [];
    expect(JSON.stringify([normalize(input, { onEvent: (event) => events.push(event) }), events])).not.toContain(
      'SECRET',
    );
  }
});

test("a provider's message is verbatim, with its links", () => {
  const message = 'Your api key: ****abcd is invalid. See https://llm.example.test/keys/?project=12#limits.';
  expect(only({ error: { message } }).error?.message).toBe(message);
});
