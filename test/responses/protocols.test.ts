import { EventStreamCodec } from '@smithy/eventstream-codec';
import { describe, expect, test } from 'vitest';
import { createNormalizer, normalize } from '../../shared';
import { pythonBytes } from '../capture/wrappers';
import { faultsOf, meaningOf, only } from './read';
import { chunk, completion, jsonl, sse, wire } from './wire';

const typesOf = (input: string | object) => only(input).parts.map(({ type }) => type);
const SCRIPT = { reasoning: ['Hm.'], text: ['On ', 'it.'], calls: [{ name: 'f', fragments: ['{"a_b":', '1}'] }] };

describe('Chat Completions', () => {
  const choice = (index: number, content: string, finish_reason: string | null = null) => ({
    ...chunk({}),
    choices: [{ index, delta: { content }, finish_reason }],
  });

  test('several choices stay apart', () => {
    const response = only(sse([choice(1, 'B'), choice(0, 'A'), choice(1, 'b', 'length'), choice(0, 'a', 'stop')]));
    expect(response).toMatchObject({
      content: 'Aa',
      finish_reason: 'stop',
      further_choices: [{ content: 'Bb', finish_reason: 'length' }],
    });
  });

  test('an index that counts tokens from 0 is one choice', () => {
    const letters = [...'abcdefghijklm'];
    const response = only(sse(letters.map((letter, index) => choice(index, letter, letter === 'm' ? 'stop' : null))));
    expect(response).toMatchObject({ content: letters.join(''), further_choices: [], is_finished: true });
  });

  test('a legacy function call', () => {
    const stream = sse([
      chunk({ function_call: { name: 'f', arguments: '{"a"' } }),
      chunk({ function_call: { arguments: ':1}' } }, 'function_call'),
    ]);
    const function_call = { name: 'f', arguments: '{"a":1}' };
    expect(only(stream)).toMatchObject({
      tool_calls: [{ id: null, function: function_call }],
      finish_reason: 'tool_calls',
      provider_context: { function_call },
      findings: [],
    });
  });

  test('text completions, streamed and whole', () => {
    const text = (id: string, text: string, finish_reason: string | null) => ({
      id,
      object: 'text_completion',
      choices: [{ index: 0, text, finish_reason }],
    });
    expect(only(sse([text('a', 'Once', null), text('a', ' more', 'stop'), '[DONE]'])).content).toBe('Once more');
    expect(
      normalize(jsonl([text('a', 'One', 'stop'), text('b', 'Two', 'stop')])).map(({ content }) => content),
    ).toEqual(['One', 'Two']);
  });

  test('a custom call takes free text', () => {
    const response = only(
      completion({ tool_calls: [{ id: 'a', type: 'custom', custom: { name: 'sql', input: 'SELECT 1' } }] }),
    );
    expect(response).toMatchObject({
      tool_calls: [{ function: { name: 'sql', arguments: 'SELECT 1' } }],
      finish_reason: 'tool_calls',
      findings: [],
    });
  });

  test('media, citations and unknown parts are kept', () => {
    const message = {
      audio: { id: 'a', data: 'AAAA', transcript: 'Hello' },
      images: [{ image_url: { url: 'data:image/png;base64,AAAA' } }],
      content: [{ type: 'text', text: 'See.' }, { type: 'hologram' }],
      annotations: [{ type: 'url_citation', url_citation: { url: 'https://example.test', title: 'T' } }],
    };
    expect(only(completion(message)).parts).toMatchObject([
      { type: 'media', transcript: 'Hello' },
      { type: 'media', mime_type: 'image/png' },
      { type: 'text' },
      { type: 'unknown', name: 'hologram' },
      { type: 'citation', url: 'https://example.test', title: 'T' },
    ]);
  });

  test('the keys of an SDK that respells them', () => {
    const delta = { toolCalls: [{ index: 0, id: 'a', function: { name: 'f', arguments: { aB: 1 } } }] };
    const event = {
      data: {
        id: 'x',
        choices: [{ index: 0, delta, finishReason: 'tool_calls' }],
        usage: { promptTokens: 3, completionTokens: 1 },
      },
    };
    expect(only(event)).toMatchObject({
      tool_calls: [{ function: { arguments: '{"aB":1}' } }],
      usage: { total_tokens: 4 },
      is_finished: true,
    });
  });
});

describe('Responses', () => {
  const body = (...output: object[]) => ({ id: 'resp_1', object: 'response', status: 'completed', output });

  test('a shell call is for the client unless the provider ran it', () => {
    const shell = { type: 'shell_call', call_id: 'a', action: { commands: ['ls'] } };
    expect(only(body(shell))).toMatchObject({
      tool_calls: [{ id: 'a', function: { name: 'shell', arguments: '{"commands":["ls"]}' } }],
      finish_reason: 'tool_calls',
    });
    expect(typesOf(body(shell, { type: 'shell_call_output', call_id: 'a' }))).toEqual([
      'provider_tool',
      'provider_tool',
    ]);
  });

  test('every item is a part, and goes back as it came', () => {
    const output = [
      { type: 'reasoning', id: 'rs', summary: [], encrypted_content: 'c2ln' },
      { type: 'web_search_call', id: 'ws' },
      { type: 'image_generation_call', id: 'ig', result: 'AAAA' },
      { type: 'hologram' },
      {
        type: 'message',
        id: 'm',
        role: 'assistant',
        phase: 'commentary',
        content: [
          { type: 'output_text', text: 'a', annotations: [{ type: 'url_citation', url: 'u' }] },
          { type: 'refusal', refusal: 'No.' },
        ],
      },
    ];
    expect(typesOf(body(...output))).toEqual([
      'reasoning',
      'provider_tool',
      'media',
      'unknown',
      'text',
      'citation',
      'refusal',
    ]);
    expect(only(body(...output))).toMatchObject({ content: 'a', provider_context: output });
  });
});

describe('Anthropic Messages', () => {
  test("a provider's tool, redacted thinking and an unknown block go back whole", () => {
    const [start] = wire('anthropic-messages', {}).events;
    const stream = sse([
      start,
      { type: 'content_block_start', index: 0, content_block: { type: 'redacted_thinking', data: 'c2ln' } },
      {
        type: 'content_block_start',
        index: 1,
        content_block: { type: 'server_tool_use', id: 's', name: 'web_search', input: {} },
      },
      { type: 'content_block_delta', index: 1, delta: { type: 'input_json_delta', partial_json: '{"q":"x"}' } },
      { type: 'content_block_start', index: 2, content_block: { type: 'hologram', size: 3 } },
      { type: 'message_delta', delta: { stop_reason: 'pause_turn' } },
    ]);
    expect(typesOf(stream)).toEqual(['reasoning', 'provider_tool', 'unknown']);
    expect(only(stream)).toMatchObject({
      finish_reason: 'other',
      tool_calls: [],
      findings: [{ code: 'turn-paused' }],
      provider_context: { content: [{ data: 'c2ln' }, { input: { q: 'x' } }, { size: 3 }] },
    });
  });

  test("the events that the SDK's helper adds are passed over", () => {
    const { events, body, stream } = wire('anthropic-messages', SCRIPT);
    const withHelpers = events.flatMap((event) =>
      event.type === 'message_stop'
        ? [{ ...event, message: body }]
        : event.type === 'content_block_delta'
          ? [event, { type: 'text', text: 'x', snapshot: '{"error":"x"}' }]
          : [event],
    );
    expect(meaningOf(only(sse(withHelpers)))).toEqual(meaningOf(only(stream)));
  });
});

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

describe('Bedrock Converse', () => {
  const codec = new EventStreamCodec(
    (bytes) => Buffer.from(bytes).toString(),
    (text) => Buffer.from(text),
  );
  const frame = (event: object, header = ':event-type') => {
    const [[value, payload]] = Object.entries(event);
    return codec.encode({
      headers: { [header]: { type: 'string', value } },
      body: Buffer.from(JSON.stringify(payload)),
    });
  };
  const { events, stream } = wire('bedrock-converse', SCRIPT);
  const frames = events.map((event) => frame(event));
  const clean = meaningOf(only(stream));

  test('the binary event stream, whole, byte by byte and as Python prints it', () => {
    const bytes = Buffer.concat(frames);
    const normalizer = createNormalizer();
    for (const byte of bytes) normalizer.push(Uint8Array.of(byte));
    expect(normalizer.end()).toEqual(normalize(bytes));
    expect(meaningOf(only(bytes))).toEqual(clean);
    expect(meaningOf(only(frames.map(pythonBytes).join('\n')))).toEqual(clean);
  });

  test.each([2, 30])('a frame that is damaged at byte %i loses only itself', (offset) => {
    const damaged = frames.map((bytes, index) => (index === 4 ? bytes.with(offset, 0xff) : bytes));
    const response = only(Buffer.concat(damaged));
    expect([response.content, response.is_finished, faultsOf(response)]).toEqual(['it.', true, ['event-damaged']]);
  });

  test('a cut frame, and an exception', () => {
    expect(faultsOf(only(Buffer.concat(frames.slice(0, 6)).subarray(0, -9)))).toEqual(['stream-cut']);
    const failed = Buffer.concat([
      ...frames.slice(0, 6),
      frame({ modelStreamErrorException: { message: 'No.' } }, ':exception-type'),
    ]);
    expect(only(failed)).toMatchObject({
      content: 'On it.',
      error: { message: 'No.', type: 'modelStreamErrorException' },
    });
  });

  test("InvokeModel wraps another protocol's events in base64", () => {
    const inner = wire('anthropic-messages', SCRIPT);
    const chunks = inner.events.map((event) =>
      frame({ chunk: { bytes: Buffer.from(JSON.stringify(event)).toString('base64') } }),
    );
    expect(meaningOf(only(Buffer.concat(chunks)))).toEqual(meaningOf(only(inner.stream)));
  });

  test('a gateway may name the events in SSE', () => {
    const named = events
      .flatMap(Object.entries)
      .map(([name, payload]) => `event: ${name}\ndata: ${JSON.stringify(payload)}\n\n`);
    expect(meaningOf(only(named.join('')))).toEqual(clean);
  });
});

test("Cohere's first API", () => {
  const body = {
    generation_id: 'g',
    text: 'Hi there',
    finish_reason: 'COMPLETE',
    chat_history: [],
    meta: { tokens: { input_tokens: 2, output_tokens: 1 } },
  };
  const events = [
    { event_type: 'stream-start', generation_id: 'g' },
    ...['Hi', ' there'].map((text) => ({ event_type: 'text-generation', text })),
    { event_type: 'stream-end', finish_reason: 'COMPLETE', response: body },
  ];
  const expected = {
    adapter: 'cohere-chat',
    id: 'g',
    content: 'Hi there',
    finish_reason: 'stop',
    usage: { total_tokens: 3 },
    findings: [],
  };
  expect(only(body)).toMatchObject(expected);
  expect(only(jsonl(events))).toMatchObject(expected);
});

test("Ollama's /api/generate", () => {
  const lines = [
    { thinking: 'Hm.', response: '' },
    { response: 'Hi' },
    { response: '', done: true, done_reason: 'length', eval_count: 2 },
  ];
  const response = only(jsonl(lines.map((line) => ({ model: 'm', done: false, ...line }))));
  expect(response).toMatchObject({
    adapter: 'ollama-chat',
    reasoning: 'Hm.',
    content: 'Hi',
    finish_reason: 'length',
    usage: { output_tokens: 2 },
  });
});
