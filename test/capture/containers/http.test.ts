import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { createNormalizer, normalize } from '../../../shared';
import { faultsOf, meaningOf, only, sourceOf } from '../../responses/read';
import { ADAPTERS, chat, completion, wire } from '../../responses/wire';

const URL = 'https://api.openai.com/v1/chat/completions';
const TEXT = ['6 times', ' 7 is', ' 42, and that is "all": 雨'];

const entry = (content: object, fields = {}) => ({
  request: { method: 'POST', url: URL },
  response: { status: 200, content: { mimeType: 'text/event-stream', ...content }, ...fields },
});
const har = (...entries: object[]) => JSON.stringify({ log: { version: '1.2', entries } }, null, 2);
const vcrpy = (body: unknown, headers = {}) =>
  stringify(
    {
      interactions: [
        {
          request: { body: null, headers: { 'X-Stainless-Timeout': ['600'] }, method: 'POST', uri: URL },
          response: { body: { string: body }, headers, status: { code: 200, message: 'OK' } },
        },
      ],
      version: 1,
    },
    { version: '1.1', indentSeq: false, lineWidth: 40, blockQuote: false },
  );

const FORMS = {
  HAR: (text: string) => har(entry({ text })),
  'HAR with base64': (text: string) => har(entry({ text: Buffer.from(text).toString('base64'), encoding: 'base64' })),
  'folded vcrpy': vcrpy,
  'vcrpy with CRLF, a BOM and a title': (text: string) => `\ufeff# Mine\n${vcrpy(text)}`.replaceAll('\n', '\r\n'),
  'vcrpy with a gzip body': (text: string) => vcrpy(gzipSync(text)),
  'vcrpy in gzip': (text: string) => gzipSync(vcrpy(text)),
  nock: (text: string) =>
    JSON.stringify([
      { scope: 'https://a.example', path: '/', status: 200, response: [gzipSync(text).toString('hex')] },
    ]),
};

describe.each(Object.entries(FORMS))('%s', (_, record) => {
  test.each(ADAPTERS)('reads %s as its body alone, in any chunks', (adapter) => {
    const body = wire(adapter, { text: TEXT }).stream;
    const file = Buffer.from(record(body));
    const normalizer = createNormalizer();
    for (let at = 0; at < file.length; at += 7) normalizer.push(file.subarray(at, at + 7));
    expect(meaningOf(only(file))).toEqual(meaningOf(only(body)));
    expect(normalizer.end()).toEqual(normalize(file));
  });
});

test.each([
  ['go-vcr-folded.yaml', "I'll look in the pantry for you."],
  ['nock-eventstream-after-error.json', 'Soak the beans overnight.'],
  ['ruby-vcr-binary.yml', 'Soak the beans overnight. 🫘'],
  ['vcrpy-folded-sse.yaml', 'Soak the beans overnight.'],
])('%s', (name, content) => {
  const last = normalize(readFileSync(join(__dirname, 'fixtures', name))).at(-1);
  expect(last).toMatchObject({ content, is_finished: true });
});

test('a quoted body may go on at any indentation, as PyYAML allows', () => {
  const body = JSON.stringify(completion({ content: "It's 42." }), null, 1).replaceAll("'", "''");
  expect(only(vcrpy('BODY').replace('BODY', `'${body}\n\n'`))).toMatchObject({ content: "It's 42.", findings: [] });
});

test('a range points into the file', () => {
  const file = har(entry({ text: JSON.stringify(completion({ content: 'Hi' })) }));
  expect(sourceOf(file, only(file))).toMatch(/^\{\\"id\\".*\}$/);
});

test('a header is never the cause of a cut', () => {
  const cut = only(vcrpy(chat(TEXT).split('\n\n').slice(0, 2).join('\n\n')));
  expect(faultsOf(cut)).toEqual(['stream-cut']);
  expect(cut.findings[0].message).not.toContain('Timeout');
});

test('the received messages of a WebSocket are read', () => {
  const events = wire('openai-responses', { text: TEXT }).events.map((event) => JSON.stringify(event));
  const _webSocketMessages = events.map((data) => ({ type: 'receive', opcode: 1, data }));
  expect(only(har({ ...entry({}, { status: 101 }), _webSocketMessages })).content).toBe(TEXT.join(''));
});

describe('nothing vanishes', () => {
  const good = entry({ text: chat(TEXT) });
  const brotli = { text: brotliCompressSync(chat(TEXT)).toString('base64'), encoding: 'base64' };

  test.each([
    ['was not saved', har(good, entry({}))],
    ['format is unsupported', har(good, entry({ text: '{"answer":"Hi"}' }))],
    [
      'Replicate',
      har(good, entry({ text: '{"model":"a/b","status":"succeeded","output":["Hi"],"logs":"","urls":{}}' })),
    ],
    ['encoding "br"', har(good, entry(brotli, { headers: [{ name: 'Content-Encoding', value: 'br' }] }))],
    ['truncated or damaged', har(good, good).replace(/"response"(?![\s\S]*"response")[\s\S]*/, '')],
    ['binary or compressed', Buffer.concat([Buffer.from(`${chat(TEXT)}7:content;265:`), gzipSync(chat(TEXT))])],
  ])('%s', (cause, file) => {
    const [first, ...rest] = normalize(file);
    expect(first.content).toBe(TEXT.join(''));
    expect(rest.map(faultsOf)).toEqual([['not-read']]);
    expect(rest[0].error?.message).toContain(cause);
  });

  test('at another URL, a known API counts and a download does not', () => {
    const elsewhere = (content: object) => ({ ...entry(content), request: { url: 'https://a.example/run' } });
    const file = har(good, elsewhere({ text: '{"generated_text":"Hi"}' }), elsewhere(brotli));
    expect(normalize(file).map(faultsOf)).toEqual([[], ['not-read']]);
  });

  test('text in another encoding is not taken for binary data', () => {
    const gbk = Buffer.from('c7ebc7f3bfaacabc'.repeat(8), 'hex');
    expect(faultsOf(only(Buffer.concat([gbk, Buffer.from(`\n${chat(TEXT)}`)])))).toEqual([]);
  });

  test('decompression stops at its limit', () => {
    // A transcript's lines without a reply are skipped, which keeps this quick.
    const line = `{"parentUuid":null,"type":"user","text":"${'a'.repeat(2 ** 20)}"}\n`;
    const bomb = Buffer.concat(Array(256).fill(gzipSync(line)));
    expect(only(bomb).error?.message).toContain('limit of 256 MB');
  }, 120_000);
});

test('a cassette may write its status as a plain number', () => {
  const cassette = `interactions:
- request:
    method: POST
    uri: https://api.openai.com/v1/chat/completions
  response:
    status: 404
    headers: {}
    body: '{"error": {"message": "No such model."}}'
`;
  expect(normalize(cassette)).toMatchObject([{ error: { source: 'provider', status: 404 } }]);
});
