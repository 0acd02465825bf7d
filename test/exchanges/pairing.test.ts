import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type NormalizedResponse, normalize } from '../../shared';
import { ExchangeReader } from '../../shared/exchanges/reader';
import { har } from '../capture/wrappers';
import { chat, completion, jsonl } from '../responses/wire';
import { seeded } from '../seeded';

/** Each host has a request that gets its own findings. */
const HOSTS = [
  { dialect: 'openai', url: 'https://api.openai.com/v1/chat/completions', fields: { model: 'house-1' }, codes: [] },
  {
    dialect: 'deepseek',
    url: 'https://api.deepseek.com/chat/completions',
    fields: { model: 'deepseek-v4-pro', temperature: 0.2 },
    codes: ['ignored-sampling'],
  },
  {
    dialect: 'kimi',
    url: 'https://api.moonshot.ai/v1/chat/completions',
    fields: { model: 'kimi-k2.6', top_p: 0.5 },
    codes: ['refused-sampling'],
  },
];
const [OPENAI, DEEPSEEK, KIMI] = HOSTS;

const bodyOf = (host, name: string) => ({ ...host.fields, messages: [{ role: 'user', content: `secret ${name}` }] });
const replyOf = (name: string) => completion({ content: name }, 'stop', { id: name });
const post = (host, name: string) => `POST ${host.url} ${JSON.stringify(bodyOf(host, name))}\n`;
const reply = (name: string) => jsonl([replyOf(name)]);
const requestCodesOf = ({ findings }: NormalizedResponse) =>
  findings.filter(({ message }) => message.startsWith('In the request')).map(({ code }) => code);
const pairsOf = (text: string) =>
  normalize(text).map((response) => [response.content, response.dialect, ...requestCodesOf(response)]);

function exchangesOf(text: string) {
  const reader = new ExchangeReader({}, (body) => body.json.length);
  reader.push(text);
  reader.end();
  return reader.snapshot();
}

const TAGS = {
  field: (name: string, line: string) => `12:00:01 DEBUG request_id=${name} ${line}`,
  pod: (name: string, line: string) => `[pod/api-${name}/app] ${line}`,
  container: (name: string, line: string) => `api-${name}  | ${line}`,
  record: (name: string, line: string) => JSON.stringify({ level: 'debug', request_id: name, msg: line }),
  none: (_: string, line: string) => line,
};

const anyCall = fc.record({
  host: fc.constantFrom(...HOSTS),
  outcome: fc.constantFrom('body', 'stream', 'error', 'unanswered'),
});

function linesOf({ host, outcome }, index: number, layout: string, hasStatusLines: boolean) {
  const name = `r${index}`;
  const [url, body] = [`POST ${host.url}`, `body ${JSON.stringify(bodyOf(host, name))}`];
  const request = { oneLine: [`${url} ${body}`], urlFirst: [url, body], bodyFirst: [body, url] }[layout];
  const status = outcome === 'error' ? 400 + index : 200;
  const response = {
    body: [JSON.stringify(replyOf(name))],
    stream: chat([name], 'stop', name).split('\n').filter(Boolean),
    error: [JSON.stringify({ error: { message: name, type: 'invalid_request_error' } })],
    unanswered: [],
  }[outcome];
  const head = hasStatusLines && outcome !== 'unanswered' ? [`HTTP Request: ${url} "HTTP/1.1 ${status} X"`] : [];
  return { name, host, outcome, status, lines: [...request, ...head, ...response] };
}

describe.each(Object.keys(TAGS))('concurrent calls with the id as: %s', (tag) => {
  test("no response gets another request's host, status or findings", async () => {
    const property = fc.property(
      fc.array(anyCall, { minLength: 2, maxLength: 4 }),
      fc.constantFrom('oneLine', 'urlFirst', 'bodyFirst'),
      fc.boolean(),
      fc.array(fc.nat(11), { minLength: 40, maxLength: 40 }),
      (specs, layout, hasStatusLines, turns) => {
        const hasIds = tag !== 'none';
        // Without ids, an error beside a stream cannot be told from an error inside it.
        fc.pre(hasIds || !['stream', 'error'].every((kind) => specs.some(({ outcome }) => outcome === kind)));
        // Nor can `401`, `POST b`, `402`, `{"error": …}` be told from two calls in a row.
        fc.pre(hasIds || !hasStatusLines || specs.filter(({ outcome }) => outcome === 'error').length < 2);
        const calls = specs.map((spec, index) => linesOf(spec, index, layout, hasStatusLines));
        const log = turns.flatMap((turn) => {
          const busy = calls.filter(({ lines }) => lines.length > 0);
          const call = busy[turn % busy.length];
          return call ? `${TAGS[tag](call.name, call.lines.shift())}\n` : [];
        });
        const responses = normalize(log.join(''));
        expect(JSON.stringify(responses)).not.toContain('secret');
        for (const { name, host, outcome, status } of calls.filter((call) => call.outcome !== 'unanswered')) {
          const response = responses.find(
            ({ content, error }) => (outcome === 'error' ? error?.message : content) === name,
          );
          const own = { dialect: host.dialect, status: hasStatusLines ? status : undefined, codes: host.codes };
          const got = response && {
            dialect: response.dialect,
            status: response.status,
            codes: requestCodesOf(response),
          };
          if (hasIds) expect(got, log.join('')).toEqual(own);
          expect([own.dialect, null], log.join('')).toContain(got?.dialect);
          expect([own.status, undefined], log.join('')).toContain(got?.status);
          expect([own.codes, []], log.join('')).toContainEqual(got?.codes);
        }
      },
    );
    await fc.assert(property, seeded(100));
  });
});

describe('without ids', () => {
  const [a, b, c] = [post(OPENAI, 'a'), post(DEEPSEEK, 'b'), post(KIMI, 'c')];

  test('calls in a row are paired by order', () => {
    const text = a + reply('a') + b + reply('b');
    expect(pairsOf(text)).toEqual([
      ['a', 'openai'],
      ['b', 'deepseek', 'ignored-sampling'],
    ]);
    expect(exchangesOf(text).map(({ pairedBy }) => pairedBy)).toEqual(['order', 'order']);
  });

  test('overlapping calls stay unpaired, and pairing resumes once all are answered', () => {
    expect(pairsOf(a + b + reply('b') + reply('a') + c + reply('c'))).toEqual([
      ['b', null],
      ['a', null],
      ['c', 'kimi', 'refused-sampling'],
    ]);
  });

  test('overlapping calls to one URL keep their dialect', () => {
    expect(pairsOf(b + post(DEEPSEEK, 'd') + reply('b') + reply('d'))).toEqual([
      ['b', 'deepseek'],
      ['d', 'deepseek'],
    ]);
  });

  test('a request that timed out, or that is logged twice, causes no doubt', () => {
    for (const start of [`${a}httpx.ReadTimeout\n`, b])
      expect(pairsOf(start + b + reply('b'))).toEqual([['b', 'deepseek', 'ignored-sampling']]);
  });

  test('past the limit of requests in flight, nothing is paired by order', () => {
    const names = Array.from({ length: 300 }, (_, index) => `n${index}`);
    const text = a + names.map((name) => post(DEEPSEEK, name)).join('') + [...names, 'a'].map(reply).join('');
    expect(new Set(pairsOf(text).map(([, ...rest]) => rest.join()))).toEqual(new Set(['']));
  });
});

describe('an entry pairs its own request and response, whatever else is in flight', () => {
  const [url, request, response] = [DEEPSEEK.url, bodyOf(DEEPSEEK, 'b'), replyOf('b')];
  test.each([
    ['a HAR entry', har({ url, request, text: JSON.stringify(response) })],
    ['a batch row', { recordId: 'b', url, modelInput: request, modelOutput: response }],
    ['a record with the response first', { output: response, input: request, url }],
    ['a record that is the request', { ...request, url, response }],
    ['an element of a list', { calls: [{ url, request, response }] }],
  ])('%s', (_, entry) => {
    const text = post(OPENAI, 'a') + jsonl([entry]) + reply('a');
    expect(exchangesOf(text).map(({ pairedBy, url }) => [pairedBy, url])).toEqual([
      ['entry', url],
      ['order', OPENAI.url],
    ]);
  });
});

test('an exchange has its times and a digest, and an unanswered request is an exchange too', () => {
  const text = `12:00:01 req=a ${post(OPENAI, 'a')}12:00:02 req=b ${post(KIMI, 'b')}12:00:04 req=b ${reply('b')}`;
  const [answered, unanswered] = exchangesOf(text);
  expect(answered).toMatchObject({ pairedBy: 'id', request: { digest: JSON.stringify(bodyOf(KIMI, 'b')).length } });
  expect(answered.timing.firstEvent - answered.timing.request).toBe(2000);
  expect(JSON.stringify(answered)).not.toContain('secret');
  expect(unanswered).toMatchObject({ pairedBy: null, url: OPENAI.url, request: { range: { start: { line: 0 } } } });
});

test('a failing status without a body keeps its place among later calls', () => {
  const text = `req=a HTTP/1.1 429 Busy\nreq=b HTTP/1.1 200 OK\nreq=b ${reply('b')}`;
  expect(normalize(text).map(({ status }) => status)).toEqual([429, 200]);
});
