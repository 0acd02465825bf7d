import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { normalize } from '../../../shared';
import { readWireCalls } from '../../../shared/ide';
import { chat, jsonl } from '../../responses/wire';
import { folderWith } from '../cli/folder';
import { asking, CHAT_PATH, eventsOf, framesFrom, mock, record, replay, SSE, send } from './rig';

const URL = `https://llm.example${CHAT_PATH}`;
const answerOf = async (...args: Parameters<typeof send>) => normalize((await send(...args)).body)[0].content;
const interaction = (prompt: string, string: unknown, headers = {}) => ({
  request: { body: asking(prompt), headers: {}, method: 'POST', uri: URL },
  response: { body: { string }, headers, status: { code: 200 } },
});
const cassette = (...interactions: object[]) => stringify({ interactions }, { version: '1.1', directives: false });

test("a credential in a request's body is not recorded, and the request still matches", async () => {
  const requestWith = (prompt: string, secret: string) =>
    JSON.stringify({
      ...JSON.parse(asking(prompt)),
      api_key: secret.slice(0, 5),
      mcp_servers: [{ url: `https://me:${secret}@mcp.example/sse?token=${secret}&v=2`, authorization_token: secret }],
      tools: [{ type: 'mcp', server_url: `https://mcp.example/s/sk-${secret}/mcp`, headers: { 'X-Team': secret } }],
      data_sources: [{ authentication: { type: 'api_key', key: secret } }],
    });
  const upstream = await mock((response, body) => {
    const { messages, mcp_servers } = JSON.parse(body);
    response.writeHead(200, SSE).end(chat([`${messages[0].content} ${mcp_servers[0].authorization_token}`]));
  });
  const recorder = await record(upstream.url);
  for (const prompt of ['one', 'two'])
    expect(await answerOf(recorder.url, requestWith(prompt, 'hush-12345'))).toBe(`${prompt} hush-12345`);
  expect(recorder.read()).not.toContain('hush');
  const { url, output } = await replay(recorder.read());
  expect(await answerOf(url, requestWith('two', 'hush-12345'))).toBe('two **********');
  expect(await answerOf(url, requestWith('one', 'another-key-67890'))).toBe('one **********');
  expect(output.stderr).not.toContain(CHAT_PATH);
});

test('a conversation and a schema are recorded as they were sent, and a form without its password', async () => {
  const body = JSON.stringify({
    tools: [{ input_schema: { properties: { password: { type: 'string', description: 'Of the account' } } } }],
    filters: { key: 'customer_segment_name' },
    messages: [
      { role: 'assistant', content: [{ signature: 'c2lnbmF0dXJlMTIz' }, { input: { page_token: 'abcdef123456' } }] },
    ],
  });
  const recorder = await record((await mock((response) => response.end())).url);
  await send(recorder.url, body);
  await send(recorder.url, 'grant_type=password&password=hush');
  await expect
    .poll(() => recorder.entries().map(({ request }) => request.postData.text))
    .toEqual([body, 'grant_type=password&password=REDACTED']);
});

test('serves the same bytes, chunks, headers and break', async () => {
  const bytes = Buffer.from(chat(['世界']));
  const cut = bytes.indexOf('界') + 1;
  const upstream = await mock(async (response) => {
    response.writeHead(200, { ...SSE, 'x-request-id': 'req_1' }).write(bytes.subarray(0, 10));
    await setTimeout(20);
    response.write(bytes.subarray(10, cut), () => response.destroy());
  });
  const recorder = await record(`${upstream.url}/gateway`);
  const frames = await framesFrom(recorder.url);
  expect(Buffer.concat(frames)).toEqual(bytes.subarray(0, cut));
  const { url } = await replay(recorder.read());
  expect(await framesFrom(url)).toEqual(frames);
  expect(await send(url)).toMatchObject({ headers: { ...SSE, 'x-request-id': 'req_1' }, complete: false });
});

test('keeps the recorded pace only when asked', async () => {
  const recorder = await record((await mock((response) => response.end(chat(['Hi'])))).url);
  await send(recorder.url);
  const delayedBy = (time: number) => {
    const [entry] = recorder.entries();
    entry._recording.chunks[0][0] = time;
    return jsonl([entry]);
  };
  expect(await answerOf((await replay(delayedBy(3_600_000))).url)).toBe('Hi');
  const { url } = await replay(delayedBy(3_600_000), '--pace', 'recorded');
  expect(await send(url, asking('Hi'), { signal: AbortSignal.timeout(1500) })).toMatchObject({ body: '' });
  expect(await answerOf((await replay(delayedBy(20), '--pace', 'recorded')).url)).toBe('Hi');
});

test('matches by request, else in order, and says when nothing is left', async () => {
  const { url, output, stop } = await replay(
    cassette(...['a', 'b', 'c'].map((word) => interaction(word, chat([word])))),
  );
  const respelled = JSON.stringify({ messages: [{ content: 'b', role: 'user' }], model: 'house-1' }, null, 2);
  expect(await send(url, '', { method: 'GET', path: '/v1/models' })).toMatchObject({ status: 404 });
  expect(await send(url, '{}', { path: '/v1/embeddings' })).toMatchObject({ status: 404 });
  const answers = [];
  for (const body of [respelled, asking('new'), asking('b'), asking('new')]) answers.push(await answerOf(url, body));
  expect(answers).toEqual(['b', 'a', 'b', 'c']);
  expect(await send(url, asking('new'))).toMatchObject({
    status: 404,
    body: expect.stringContaining('no response left'),
  });
  expect(await stop()).toBe(0);
  expect(output.stderr).toContain('gets the next response in order');
});

test("serves a cassette's events one by one, and its encoding only if the body has it", async () => {
  const stream = chat(['Hi']);
  const headers = { 'Content-Encoding': ['gzip'] };
  const { url } = await replay(
    cassette(interaction('plain', stream, headers), interaction('packed', gzipSync(stream), headers)),
  );
  expect((await framesFrom(url, asking('plain'))).map(String)).toEqual(eventsOf(stream));
  for (const prompt of ['plain', 'packed'])
    expect(await (await fetch(url + CHAT_PATH, { method: 'POST', body: asking(prompt) })).text()).toBe(stream);
});

test('serves the calls of a log without their prefixes', async () => {
  const logged = (word: string) =>
    [`POST ${URL}`, asking(word), ...eventsOf(chat([word], 'stop', word))]
      .map((line) => `12:00:01 DEBUG ${line.trim()}\n`)
      .join('');
  const { url } = await replay(logged('a') + logged('b'));
  expect(await send(url, asking('b'))).toMatchObject({ body: chat(['b'], 'stop', 'b'), headers: SSE });
});

test('serves a saved stream as it is', async () => {
  const stream = `: ping\r\n\r\n${chat(['Hi']).replaceAll('\n', '\r\n').slice(0, -40)}`;
  expect((await send((await replay(stream)).url)).body).toBe(stream);
});

test.each([
  [
    'application/x-ndjson',
    [false, true].map((done) => ({ model: 'm', message: { role: 'assistant', content: done ? '' : 'Hi' }, done })),
  ],
  [
    'application/vnd.amazon.eventstream',
    [
      { messageStart: { role: 'assistant' } },
      { contentBlockDelta: { contentBlockIndex: 0, delta: { text: 'Hi' } } },
      { messageStop: { stopReason: 'end_turn' } },
    ],
  ],
])('frames logged events as %s', (type, events) => {
  const [{ headers, chunks }] = readWireCalls(Buffer.from(jsonl(events)));
  expect(headers).toEqual([['content-type', type]]);
  expect(normalize(Buffer.concat(chunks.map(({ bytes }) => bytes)))).toMatchObject([
    { content: 'Hi', is_finished: true },
  ]);
});

test('refuses a web page, and a file without responses', async () => {
  const { url } = await replay(chat(['Hi']));
  expect(await send(url, asking('Hi'), { headers: { origin: 'https://site.invalid' } })).toMatchObject({ status: 403 });
  expect(folderWith({ notes: 'Nothing' }).run('replay notes')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no provider'),
  });
});

test('unwraps the typed bodies of a cassette', () => {
  const stream = chat(['Hi']);
  const typed = (body: object) => ({
    request: { method: 'POST', uri: URL, body: { type: 'json', content: JSON.parse(asking('Hi')) } },
    response: { status: 200, headers: {}, body },
  });
  const bodies = [
    { type: 'text', content: stream },
    { type: 'binary', content: Buffer.from(stream).toString('hex') },
    { type: 'none' },
  ];
  const calls = readWireCalls(Buffer.from(cassette(...bodies.map(typed))));
  expect(calls.map(({ chunks }) => String(Buffer.concat(chunks.map(({ bytes }) => bytes))))).toEqual([
    stream,
    stream,
    '',
  ]);
  expect(JSON.parse(new TextDecoder().decode(calls[0].request))).toEqual(JSON.parse(asking('Hi')));
});
