import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { normalize } from '../../shared';
import { readWireCalls, recordingLine, redact } from '../../shared/ide';
import { ADAPTERS, chat, completion, jsonl, wire } from '../responses/wire';
import { seeded } from '../seeded';
import { folderWith } from '../server/cli/folder';

const PRIVATE = /hush|Zelda|秘|密|5550123/i;
const URL = 'https://api.openai.com/v1/chat/completions';
const request = {
  model: 'house-1',
  user: 'hush',
  messages: [{ role: 'user', name: 'Zelda', content: 'Call Zelda on 5550123' }],
};

const outline = (input: string | Uint8Array) =>
  normalize(input).map(({ id, adapter, model, finish_reason, usage, tool_calls, findings }) => ({
    ...{ id, adapter, model, finish_reason, usage },
    tools: tool_calls.map((call) => [call.id, call.function.name]),
    codes: findings.map(({ code }) => code),
  }));

/** Checks what holds for every input. */
function redacted(input: string | Uint8Array) {
  const result = redact(Buffer.from(input));
  if ('refusal' in result) throw new Error(result.refusal);
  const text = Buffer.from(result.bytes).toString();
  expect(result.warning).toBeUndefined();
  expect(outline(text)).toEqual(outline(input));
  expect(text + JSON.stringify(normalize(text))).not.toMatch(PRIVATE);
  return text;
}

test('keeps the diagnoses of any protocol, wherever fragments end and the stream is cut', async () => {
  const sliced = (text: string, size: number) => text.match(new RegExp(`.{1,${size}}`, 'gsu')) ?? [];
  await fc.assert(
    fc.property(fc.constantFrom(...ADAPTERS), fc.integer({ min: 1, max: 9 }), fc.nat(6), (adapter, size, lost) => {
      const { stream, body } = wire(adapter, {
        reasoning: sliced('hush, 秘密', size),
        text: sliced('Dear "Zelda",\nhush 😀', size),
        calls: [
          { name: 'lookup', fragments: sliced('{"name":"Zelda\\n","id":5550123,"type":"hush","a":[true,null]}', size) },
        ],
      });
      redacted(JSON.stringify(body, null, 2));
      redacted(
        stream
          .split('\n')
          .slice(0, -lost - 1)
          .join('\n'),
      );
    }),
    seeded(40),
  );
});

test.each([
  ['a think tag in pieces', chat(['<th', 'ink>hush</th', 'ink>', 'Zelda'])],
  ['leaked tool markup', chat(['<tool_', 'call>{"name": "hush"}'])],
  ['cumulative fragments', chat(['hush now', 'hush now, Zelda', 'hush now, Zelda dear'])],
  ['different fragments of one length', chat(['hush1', 'hush2', 'hush3', 'hush4', 'hush5', 'hush6'])],
  ['an event that breaks off in its text', chat(['Zelda', 'hush hush']).replace(/(?<=hush hus).*/, '')],
  ['escapes', JSON.stringify(completion({ content: '秘密' })).replace('秘密', '\\u79d8\\u5bc6')],
  [
    'a capture in a string',
    jsonl([{ level: 'info', phone: 5550123, msg: `Zelda got ${JSON.stringify(completion({ content: 'hush' }))}` }]),
  ],
  [
    "Python's syntax",
    `{'id': 'a', 'object': 'chat.completion', 'choices': [{'message': {'content': "Zelda's hush", 'refusal': None}, 'finish_reason': 'stop'}]}`,
  ],
  ['wrapped lines', JSON.stringify(completion({ content: 'hush Zelda '.repeat(20) })).replace(/.{80}/g, '$&\n')],
  ['a prompt that looks like a record', JSON.stringify(completion({ content: '{"id": "hush", "type": "Zelda"}' }))],
  [
    'what the request is checked for',
    jsonl([
      {
        model: 'gpt-4o',
        response_format: { type: 'json_object' },
        messages: [
          {
            role: 'user',
            content: [
              { type: 'text', text: 'hush in JSON' },
              { type: 'image_url', image_url: { url: 'data:image/webp;base64,hush' } },
            ],
          },
        ],
      },
      completion({ content: '{}' }),
    ]),
  ],
  ['a compressed file', gzipSync(chat(['hush']))],
  ['UTF-16', Buffer.from(`\ufeff${chat(['hush'])}`, 'utf16le')],
])('%s', (_, input) => {
  redacted(input);
});

test('a log keeps its times, URL and request ids', () => {
  const lines = [
    `POST ${URL}?key=hush1 for zelda@hush.example`,
    `headers={'Authorization': 'Bearer sk-hush2', 'x-id': 'hush3'} Cookie: a=hush4`,
    JSON.stringify(request),
    JSON.stringify(completion({ content: 'hush' })),
  ];
  const text = redacted(lines.map((line) => `2027-01-04 12:00:01 DEBUG request_id=a1-b2 ${line}\r\n`).join(''));
  expect(text).toContain(`2027-01-04 12:00:01 DEBUG request_id=a1-b2 POST ${URL}?key=`);
  expect(text).toContain('"role":"user","name":"xxxxx","content":"xxxx xxxxx xx 1111111"');
});

test.each([
  ['INFO Cookie: session_id=9f8e7d6c; sessionid=k2j3h4g5', /9f8e7d6c|k2j3h4g5/],
  ['INFO password=letmein pin=4821 otp code=493021 status=divorced id=alice', /letmein|4821|493021|divorced|alice/],
  ['{"password":123456,"zip":94110,"auth":{"code":"4/0AeaYSHC9","id_tokens":"abcdef"}}', /123456|94110|0Aea|abcdef/],
  ['{"access_tokens":"3f9a8b7c","session_id":"9f8e7d6c","refresh_tokens":778899}', /3f9a8b7c|9f8e7d6c|778899/],
  ['{"user":{"id":"alice.smith","role":"user","code":"493021","status":"HIV-positive"}}', /alice|493021|positive/],
  ['{"id":"alice.smith","type":"patient","category":"oncology","date":"1984-02-03"}', /alice|patient|oncology|1984/],
  ['{"balances":{"alice_smith":52300},"car":{"model":"Civic"},"blood_type":"ABneg"}', /alice|52300|Civic|ABneg/],
  ["INFO saved {'id': 'alice', 'reason': 'divorce'} User(id='robert', language='Welsh')", /alice|divorce|robert|Welsh/],
  ['{"error":{"id":"alice"},"errors":[{"code":"4/0AeaYSHC9"}]}', /alice|0Aea/],
  ['INFO { account: { id: "alice", robert: 52300 } }', /alice|robert|52300/],
  ['{"msg":"{\\"id\\":\\"alice\\",\\"error\\":null}"}', /alice/],
])("an application's own fields are private: %s", (line, values) => {
  expect(redacted(`${line}\n${JSON.stringify(completion({ content: 'hush' }))}\n`)).not.toMatch(values);
});

test.each([
  { metadata: { id: 'hush', Zelda_smith: 1, summary: 'hush', model: 'hush', role: 'user', content: 'a' } },
  { metadata: { customer: { id: 'hush', type: 'hush' }, message: 'hush' } },
  { customer: { id: 'hush', Zelda: true }, status: 'hush', summary: 'hush', code: '5550123', access_tokens: 'hush' },
  { output: { id: 'hush', type: 'hush' } },
  { messages: [{ role: 'tool', content: { id: 'hush', Zelda: 1 } }] },
])('so are they inside a call: %j', (own) => {
  const [call] = readWireCalls(Buffer.from(JSON.stringify({ ...completion({ content: 'hush' }), customer: own })));
  const text = redacted(
    recordingLine({ ...call, url: URL, request: Buffer.from(JSON.stringify({ ...request, ...own })) }),
  );
  expect(JSON.parse(JSON.parse(text).request.postData.text).model).toBe('house-1');
});

test('numbers that spell the text are replaced, and stay numbers', () => {
  const body = JSON.stringify(completion({ content: 'hush' })).replace(
    '"finish_reason"',
    '"score":1.5e-07,"logprobs":{"content":[{"token":"hush","bytes":[104,117,115,104]}]},$&',
  );
  expect(JSON.parse(redacted(body)).choices[0].logprobs.content[0].bytes).not.toEqual([104, 117, 115, 104]);
});

test("a reply keeps its fields under any key of a log's record", () => {
  const reply = completion({ content: 'xxxx' });
  const text = redacted(jsonl([{ level: 'info', request_id: 'a1', id: 'hush', packet: reply }]));
  expect(JSON.parse(text)).toMatchObject({ level: 'info', request_id: 'a1', packet: reply });
});

test("a provider's error keeps its own words", () => {
  const message =
    "Invalid value 'Zelda' near: Call Zelda on 5550123. Key sk-hush1234567890abcdefghij of org-hush is fine.";
  const text = redacted(jsonl([request, { error: { message, type: 'invalid_request_error' } }]));
  expect(text).toMatch(/Invalid value '\w+' near: .* is fine\./);
});

test('a cassette becomes a HAR file, with its compressed and binary bodies', () => {
  const events = wire('bedrock-converse', { text: ['hush'] }).stream;
  const binary = Buffer.concat(readWireCalls(Buffer.from(events))[0].chunks.map(({ bytes }) => bytes));
  const interactions = [gzipSync(chat(['hush'], 'length')), binary].map((string) => ({
    request: {
      body: JSON.stringify(request),
      headers: { authorization: ['hush'] },
      method: 'POST',
      uri: `${URL}?key=hush`,
    },
    response: {
      body: { string },
      headers: { 'x-request-id': ['req_7'], 'set-cookie': ['hush'] },
      status: { code: 200 },
    },
  }));
  const { entries } = JSON.parse(redacted(stringify({ interactions }, { version: '1.1', directives: false }))).log;
  expect(entries[0].response.headers).toContainEqual({ name: 'x-request-id', value: 'req_7' });
});

test('a recording keeps its chunk borders and its ending', () => {
  const [call] = readWireCalls(Buffer.from(chat(['秘密', 'hush']).split('\n\n').slice(0, 3).join('\n\n')));
  const line = recordingLine({ ...call, url: URL, ending: 'upstream-broke', failure: 'It broke' });
  expect(JSON.parse(redacted(line))._recording).toEqual(JSON.parse(line)._recording);
});

test('the command prints the copy, warns of a lost diagnosis, and refuses too much', () => {
  const [call] = readWireCalls(Buffer.from(chat(['hush'])));
  const { run } = folderWith({
    a: chat(['hush']),
    cut: `${recordingLine(call)}{"_recording":{"ver`,
    bomb: gzipSync(Buffer.alloc(33 << 20)),
  });
  expect(run('redact a')).toMatchObject({ status: 0, stdout: chat(['xxxx']), stderr: '' });
  expect(run('redact -', chat(['hush']))).toMatchObject({ status: 0, stdout: chat(['xxxx']) });
  expect(run('redact cut')).toMatchObject({ status: 1, stderr: expect.stringContaining('not-read') });
  expect(run('redact bomb')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('limit of 32 MB'),
  });
});
