import { describe, expect, test } from 'vitest';
import { lint, lintRequest, normalize } from '../../shared';
import { DIALECTS } from '../../shared/catalog/dialects';
import { faultsOf, only, sourceOf } from '../responses/read';
import { chat, completion, sse, wire } from '../responses/wire';

const DEEPSEEK = 'https://api.deepseek.com/chat/completions';
const KIMI = 'https://api.moonshot.ai/v1/chat/completions';
const ASK = [{ role: 'user', content: 'Weather?' }];
const THOUGHTFUL = JSON.stringify(completion({ reasoning_content: 'Hm.', content: 'Fine.' }));
const PLAIN = JSON.stringify(completion({ content: 'Fine.' }));
const refusal = (message: string) => JSON.stringify({ error: { message, type: 'invalid_request_error' } });
const FIXED_TOP_P = refusal('invalid top_p: only 0.95 is allowed for this model');

const har = (url: string, body: object, status: number, text: string) =>
  JSON.stringify(
    {
      log: {
        entries: [
          {
            request: { method: 'POST', url, postData: { text: JSON.stringify(body) } },
            response: { status, content: { mimeType: 'application/json', text } },
          },
        ],
      },
    },
    null,
    2,
  );
const log = (url: string, body: object, status: number, text: string) =>
  `12:00:01 DEBUG POST ${url} body=${JSON.stringify(body)}\n12:00:02 DEBUG status=${status} body=${text}\n`;
const curl = (url: string, body: object, status: number, text: string) =>
  `$ curl -i ${url} -H 'Authorization: Bearer sk-abcdef123456' -d '${JSON.stringify(body, null, 2)}'\nHTTP/2 ${status}\n\n${text}\n`;

describe('a refusal that a rule foresees', () => {
  test.each([
    ['The `reasoning_content` in the thinking mode must be passed back to the API.', 'reasoning-not-replayed'],
    ['invalid temperature: only 1 is allowed for this model', 'refused-sampling'],
    ['parameter.enable_thinking must be set to false for non-streaming calls', 'stream-only'],
    ['Function call is missing a thought_signature in functionCall parts.', 'missing-signature'],
  ])('%s', (message, rule) => {
    const { error, findings } = only(refusal(message));
    expect(error?.message).toBe(message);
    expect(findings).toMatchObject([{ code: 'provider-error', rule, message: expect.stringContaining(rule) }]);
  });

  test('is known in the details that a gateway passes on', () => {
    const error = { message: 'Provider returned error', code: 400, metadata: { raw: FIXED_TOP_P } };
    expect(only({ error }).findings[0].rule).toBe('refused-sampling');
  });

  test('any other error names no rule', () => {
    expect(only(refusal('Insufficient balance')).findings[0]).not.toHaveProperty('rule');
  });

  test('is dialect data', () => {
    const refusals = [{ message: /^E42/, rule: 'stream-only', cause: 'Acme only streams.' }];
    const dialects = [{ ...DIALECTS[0], id: 'acme', hosts: [], refusals }];
    expect(only(refusal('E42'), { dialects }).findings[0].message).toContain('Acme only streams.');
  });
});

describe.each([
  ['a HAR file', har],
  ['a log', log],
  ['a curl session', curl],
])('the request in %s', (_, capture) => {
  test('has its findings beside the refusal, at its own text', () => {
    const text = capture(KIMI, { model: 'kimi-k2.6', messages: ASK, top_p: 0.5 }, 400, FIXED_TOP_P);
    const response = only(text);
    expect(response).toMatchObject({ dialect: 'kimi', status: 400 });
    expect(response.findings).toMatchObject([
      { code: 'provider-error', rule: 'refused-sampling' },
      { code: 'refused-sampling', rule: 'refused-sampling', severity: 'error', pointer: '/top_p' },
    ]);
    expect(sourceOf(text, response.findings[1])).toContain('top_p');
    expect(JSON.stringify(response)).not.toContain('abcdef');
  });

  test('gets only info for a refusal that did not come', () => {
    const reply = PLAIN.replace('house-1', 'kimi-k2.6');
    const response = only(capture(KIMI, { model: 'kimi-k2.6', messages: ASK, top_p: 0.5 }, 200, reply));
    expect(response.findings).toMatchObject([{ code: 'refused-sampling', severity: 'info' }]);
  });

  test('warns of thinking that was asked off and came back', () => {
    const asked = (fields: object, reply: string) =>
      faultsOf(only(capture(DEEPSEEK, { model: 'deepseek-v4-pro', messages: ASK, ...fields }, 200, reply)));
    expect(asked({ enable_thinking: false }, THOUGHTFUL)).toEqual(['thinking-not-off', 'foreign-field']);
    expect(asked({ thinking: { type: 'disabled' } }, THOUGHTFUL)).toEqual(['thinking-not-off']);
    expect(asked({ thinking: { type: 'disabled' } }, PLAIN)).toEqual([]);
    expect(asked({}, THOUGHTFUL)).toEqual([]);
  });
});

describe.each([
  ['a HAR file', har],
  ['a log', log],
  ['a curl session', curl],
])('a refused schema in %s', (_, capture) => {
  const OPENAI = 'https://api.openai.com/v1/responses';
  const object = (properties: object) => ({ type: 'object', properties, required: Object.keys(properties) });
  const schema = { ...object({ port: object({}), seat: object({}) }), additionalProperties: false };
  const body = {
    model: 'gpt-6-luna',
    input: 'Book it.',
    tools: [{ type: 'function', name: 'book', strict: true, parameters: schema }],
  };
  const OPEN = refusal(
    "In context=('properties', 'seat'), 'additionalProperties' is required to be supplied and to be false.",
  );
  const pointer = '/tools/0/parameters/properties/seat';

  test('is marked where the error says, by the rule that found it', () => {
    const text = capture(OPENAI, body, 400, OPEN);
    const { findings } = only(text);
    expect(findings).toMatchObject([
      { code: 'provider-error', rule: 'invalid-schema', pointer, message: expect.stringContaining('before the call') },
      { code: 'invalid-schema', pointer },
      { code: 'invalid-schema', pointer: '/tools/0/parameters/properties/port' },
    ]);
    expect(sourceOf(text, findings[1])).toContain('seat');
  });

  test('is marked behind an unknown gateway too, where no rule could find it', () => {
    const text = capture('https://llm.example.test/v1/responses', body, 400, OPEN);
    const { findings } = only(text);
    expect(findings).toMatchObject([{ code: 'provider-error' }, { code: 'refusal-cause', pointer }]);
    expect(JSON.stringify(findings)).not.toMatch(/rule|invalid-schema/);
    expect(sourceOf(text, findings[1])).toContain('seat');
  });

  test.each([OPEN, FIXED_TOP_P])('names no rule if none fired: %s', (error) => {
    const { findings } = only(capture(OPENAI, { ...body, tools: [] }, 400, error));
    expect(findings).toHaveLength(1);
    expect(JSON.stringify(findings)).not.toContain('rule');
  });
});

test('a disputed fact is an error once the provider confirms it, and info once it does not', () => {
  const url = 'https://api.mistral.ai/v1/chat/completions';
  const body = { model: 'mistral-large-latest', messages: ASK, seed: 1, user: 'a' };
  const severities = (status: number, text: string) =>
    only(log(url, body, status, text)).findings.map(({ code, severity, pointer }) => `${severity} ${code} ${pointer}`);
  expect(severities(422, refusal("extra_forbidden at ['body', 'seed']"))).toEqual([
    'error provider-error /seed',
    'error refused-field /seed',
    'warning refused-field /user',
  ]);
  expect(severities(200, PLAIN)).toEqual(['info refused-field /user', 'info refused-field /seed']);
});

test('an error without its request gets the remedy, and no claim that a rule found it', () => {
  const [{ rule, message }] = only(refusal('messages: text content blocks must be non-empty')).findings;
  expect(rule).toBe('invalid-message');
  expect(message).toMatch(/Remove the block\. The rule `invalid-message` checks requests for this kind of problem\.$/);
});

test('an empty pair of think tags is no thinking', () => {
  const body = { model: 'house-1', messages: ASK, chat_template_kwargs: { enable_thinking: false } };
  const replied = (text: string) => faultsOf(only(log('http://localhost:8000/v1/chat/completions', body, 200, text)));
  expect(replied(JSON.stringify(completion({ content: '<think>\n\n</think>\n\nFine.' })))).toEqual([]);
  expect(replied(THOUGHTFUL)).toEqual(['thinking-not-off']);
});

test('with two requests in flight, neither reply is held against the other request', () => {
  const request = (content: string, type: string) =>
    `POST ${DEEPSEEK} ${JSON.stringify({ model: 'deepseek-v4-pro', messages: [{ role: 'user', content }], thinking: { type } })}\n`;
  const replies = chat([{ reasoning_content: 'Hm' }, 'One'], 'stop', 'a') + chat(['Two'], 'stop', 'b');
  expect(normalize(request('1', 'enabled') + request('2', 'disabled') + replies).map(faultsOf)).toEqual([[], []]);
});

test("the two parts of a body in the Python SDK's debug log are merged", () => {
  const debugLog = (extras: string) => `\
DEBUG:openai._base_client:Request options: {'method': 'post', 'url': '/chat/completions', 'files': None, 'json_data': {'messages': [{'role': 'user', 'content': 'Hi'}], 'model': 'deepseek-v4-pro', 'temperature': 0.2}, 'extra_json': ${extras}}
DEBUG:openai._base_client:Sending HTTP Request: POST ${DEEPSEEK}
${PLAIN}`;
  expect(faultsOf(only(debugLog("{'thinking': {'type': 'disabled'}}")))).toEqual([]);
  expect(lintRequest(debugLog("{'thinking': {'type': 'disabled'}}"))).toEqual([]);
  const text = debugLog("{'enable_thinking': False}");
  const stray = only(text).findings.find(({ code }) => code === 'foreign-field');
  expect(stray && sourceOf(text, stray)).toBe("'enable_thinking': False");
});

test('the workspace applies to a captured request', () => {
  const text = log(
    'https://llm.corp.example/v1/chat/completions',
    { model: 'kimi-k2.6', messages: ASK, top_p: 0.5 },
    400,
    FIXED_TOP_P,
  );
  const gateways = [{ url: 'https://llm.corp.example', dialect: 'kimi' }];
  expect(faultsOf(only(text))).toEqual(['provider-error']);
  expect(faultsOf(only(text, { workspace: { gateways } }))).toEqual(['provider-error', 'refused-sampling']);
  const rules = { 'refused-sampling': 'off' } as const;
  expect(faultsOf(only(text, { workspace: { gateways, rules } }))).toEqual(['provider-error']);
});

describe('a tool loop with the provider_context lints clean, and without its reasoning does not', () => {
  const script = { reasoning: ['Ask ', 'the tool.'], calls: [{ name: 'weather', fragments: ['{"city"', ':"Wuxi"}'] }] };
  const without = (key: string) => (value: unknown) =>
    JSON.parse(JSON.stringify(value, (name, member) => (name === key ? undefined : member)));
  const chatLoop = (model: string) => (turn: unknown, id: unknown) => ({
    model,
    tools: [{ type: 'function', function: { name: 'weather', parameters: { type: 'object' } } }],
    messages: [...ASK, turn, { role: 'tool', tool_call_id: id, content: 'Rain' }],
  });
  const chatCall = { tool_calls: [{ index: 0, id: 'call_0', function: { name: 'weather', arguments: '{}' } }] };
  const signedCall = { functionCall: { name: 'weather', args: {} }, thoughtSignature: 'c2ln' };

  test.each([
    {
      url: DEEPSEEK,
      reply: wire('openai-completions', script).stream,
      request: chatLoop('deepseek-v4-pro'),
      strip: without('reasoning_content'),
      rule: 'reasoning-not-replayed',
    },
    {
      url: KIMI,
      reply: wire('openai-completions', script).stream,
      request: chatLoop('kimi-k2.6'),
      strip: without('reasoning_content'),
      rule: 'reasoning-not-replayed',
    },
    {
      url: 'https://api.minimax.io/v1/chat/completions',
      reply: chat(['<think>Ask ', 'the tool.</think>', chatCall], 'tool_calls'),
      request: chatLoop('MiniMax-M2.7'),
      strip: (turn: object) => ({ ...turn, content: '' }),
      rule: 'reasoning-not-replayed',
    },
    {
      url: 'https://api.minimax.io/v1/chat/completions',
      reply: chat([{ reasoning_details: [{ type: 'reasoning.text', text: 'Ask.' }] }, chatCall], 'tool_calls'),
      request: (turn: unknown, id: unknown) => ({ ...chatLoop('MiniMax-M2.7')(turn, id), reasoning_split: true }),
      strip: without('reasoning_details'),
      rule: 'reasoning-not-replayed',
    },
    {
      url: 'https://api.anthropic.com/v1/messages',
      reply: wire('anthropic-messages', script).stream,
      request: (turn: unknown, id: unknown) => ({
        model: 'claude-haiku-4-5',
        max_tokens: 4096,
        thinking: { type: 'enabled', budget_tokens: 2048 },
        messages: [
          ...ASK,
          turn,
          { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: 'Rain' }] },
        ],
      }),
      strip: without('signature'),
      rule: 'missing-signature',
    },
    {
      url: 'https://generativelanguage.googleapis.com/v1beta/models/gemini-3-flash-preview:generateContent',
      reply: sse([{ candidates: [{ content: { role: 'model', parts: [signedCall] }, finishReason: 'STOP' }] }]),
      request: (turn: unknown) => ({
        contents: [
          { role: 'user', parts: [{ text: 'Weather?' }] },
          turn,
          { role: 'user', parts: [{ functionResponse: { name: 'weather', response: { sky: 'Rain' } } }] },
        ],
      }),
      strip: without('thoughtSignature'),
      rule: 'missing-signature',
    },
    {
      url: 'https://api.openai.com/v1/responses',
      reply: wire('openai-responses', script).stream,
      request: (items: { type: string }[], id: unknown) => ({
        model: 'gpt-5.2',
        input: [
          ...ASK,
          ...items,
          items.length > 1 ? { type: 'function_call_output', call_id: id, output: 'Rain' } : ASK[0],
        ],
      }),
      strip: (items: unknown[]) => items.slice(0, 1),
      rule: 'orphaned-reasoning',
    },
  ])('$url', ({ url, reply, request, strip, rule }) => {
    const { provider_context: turn, tool_calls } = only(reply);
    const codesFor = (sent: unknown) =>
      lint(JSON.stringify(request(sent as never, tool_calls[0].id)), { filename: 'request.json', url }).map(
        ({ code }) => code,
      );
    expect(codesFor(turn)).toEqual([]);
    expect(codesFor(strip(turn as never))).toEqual([rule]);
  });
});
