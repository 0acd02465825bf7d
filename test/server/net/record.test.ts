import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, statSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { normalize } from '../../../shared';
import { baseUrlVariables } from '../../../shared/ide';
import { chat } from '../../responses/wire';
import { folderWith } from '../cli/folder';
import { asking, CHAT_PATH, eventsOf, mock, open, record, SSE, send, serve } from './rig';

const STREAM = chat(['Hel', 'lo 世界']);
const [OPENER, FIRST] = eventsOf(STREAM);
const WAIT = { timeout: 20_000 };
const healthy = () => mock((response) => response.writeHead(200, SSE).end(STREAM));
const problemsIn = (text: string) =>
  normalize(text).map(({ findings }) => findings.filter(({ severity }) => severity !== 'info'));

describe('traffic', () => {
  test('passes each chunk on before the next exists, and records the borders', async () => {
    const bytes = Buffer.from(STREAM);
    const cut = bytes.indexOf('世') + 1;
    const seen = Promise.withResolvers<void>();
    const upstream = await mock(async (response) => {
      response.writeHead(200, { ...SSE, 'x-request-id': 'req_1' }).write(bytes.subarray(0, cut));
      await seen.promise;
      response.end(bytes.subarray(cut));
    });
    const recorder = await record(`${upstream.url}/gateway/`);
    const response = await open(recorder.url);
    expect((await once(response, 'data'))[0]).toEqual(bytes.subarray(0, cut));
    seen.resolve();
    await once(response, 'end');

    expect(upstream.requests[0]).toMatchObject({
      url: `/gateway${CHAT_PATH}`,
      headers: { host: `127.0.0.1:${upstream.port}` },
    });
    expect(recorder.entries()).toMatchObject([
      {
        _recording: {
          version: 1,
          ending: 'complete',
          chunks: [
            [expect.any(Number), cut],
            [expect.any(Number), bytes.length - cut],
          ],
        },
        request: { url: `${upstream.url}/gateway${CHAT_PATH}`, postData: { text: asking('Hi') } },
        response: { status: 200, content: { text: STREAM } },
      },
    ]);
    expect(normalize(recorder.read())).toMatchObject([{ content: 'Hello 世界', is_finished: true }]);
  });

  test('passes and reads a body that the upstream compresses unasked', async () => {
    const body = gzipSync(STREAM);
    const recorder = await record(
      (await mock((response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(body))).url,
    );
    expect(Buffer.concat((await send(recorder.url)).chunks)).toEqual(body);
    expect(normalize(recorder.read())).toMatchObject([{ content: 'Hello 世界' }]);
  });

  test('holds the upstream back for a slow client, and passes a body that is too large to record', async () => {
    const block = Buffer.alloc(1 << 20, 'a');
    const blocks = 96;
    let written = 0;
    const upstream = await mock(async (response) => {
      for (; written < blocks; written++) if (!response.write(block)) await once(response, 'drain');
      response.end();
    });
    const recorder = await record(upstream.url);
    const response = await open(recorder.url);
    for (let last = -1; last !== written; await new Promise((wake) => setTimeout(wake, 300))) last = written;
    expect(written).toBeLessThan(blocks);
    let size = 0;
    for await (const chunk of response) size += chunk.length;
    expect(size).toBe(blocks * block.length);
    expect(recorder.entries()[0]._recording.ending).toBe('too-large');
    await vi.waitFor(() => expect(recorder.output.stderr).toContain('Only the first 32 MB'), WAIT);
  });

  test('keeps 200 concurrent streams apart', async () => {
    const all = Promise.withResolvers<void>();
    const streamFor = (body: string) => chat([JSON.parse(body).messages[0].content, '!']);
    const upstream = await mock(async (response, body) => {
      const [head, ...rest] = eventsOf(streamFor(body));
      response.writeHead(200, SSE).write(head);
      if (upstream.requests.length === 200) all.resolve();
      await all.promise;
      response.end(rest.join(''));
    });
    const recorder = await record(upstream.url);
    const requests = Array.from({ length: 200 }, (_, index) => asking(`client ${index}`));
    const replies = await Promise.all(requests.map((body) => send(recorder.url, body)));
    expect(replies.map(({ body }) => body)).toEqual(requests.map(streamFor));
    const recorded = recorder.entries().map(({ request, response }) => [request.postData.text, response.content.text]);
    expect(recorded.sort()).toEqual(requests.map((body) => [body, streamFor(body)]).sort());
  });
});

describe('faults', () => {
  test('a broken upstream breaks the connection after the last chunk', async () => {
    const upstream = await mock((response) =>
      response.writeHead(200, SSE).write(OPENER + FIRST, () => response.destroy()),
    );
    const recorder = await record(upstream.url);
    expect(await send(recorder.url)).toMatchObject({ body: OPENER + FIRST, complete: false });
    expect(recorder.entries()[0]._recording.ending).toBe('upstream-broke');
    expect(problemsIn(recorder.read())).toMatchObject([
      [{ code: 'stream-cut', message: expect.stringContaining('The upstream closed') }],
    ]);
  });

  test('an upstream that hangs up before its head gives no response', async () => {
    const recorder = await record((await mock((response) => response.destroy())).url);
    await expect(send(recorder.url)).rejects.toThrow('socket hang up');
    expect(problemsIn(recorder.read())).toMatchObject([[{ code: 'stream-cut' }]]);
  });

  test("a client's abort reaches the upstream", async () => {
    const closed = Promise.withResolvers<void>();
    const upstream = await mock((response) =>
      response
        .on('close', closed.resolve)
        .writeHead(200, SSE)
        .write(OPENER + FIRST),
    );
    const recorder = await record(upstream.url);
    const response = await open(recorder.url);
    await once(response, 'data');
    response.destroy();
    await closed.promise;
    expect(problemsIn(recorder.read())).toMatchObject([
      [{ code: 'stream-cut', message: expect.stringContaining('The client aborted') }],
    ]);
  });

  test('stopping saves what is under way', async () => {
    const recorder = await record((await mock((response) => response.writeHead(200, SSE).write(OPENER + FIRST))).url);
    await once(
      (await open(recorder.url)).on('error', () => {}),
      'data',
    );
    expect(await recorder.stop()).toBe(0);
    expect(recorder.entries()).toMatchObject([
      { _recording: { ending: 'stopped' }, response: { content: { text: OPENER + FIRST } } },
    ]);
  });

  test('a kill loses no finished exchange, and the next run goes on after half a line', async () => {
    const upstream = await healthy();
    const first = await record(upstream.url);
    await send(first.url);
    await first.stop('SIGKILL');
    const folder = folderWith({ traffic: first.read() + first.read().slice(0, 50) });
    const file = join(folder.root, 'traffic');
    chmodSync(file, 0o644);
    await send((await serve(['record', '--upstream', upstream.url, '--out', file])).url);
    expect(normalize(folder.read('traffic')).map(({ content }) => content)).toEqual(['Hello 世界', '', 'Hello 世界']);
    expect([first.file, file].map((each) => statSync(each).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  test('a full disk stops the recording, but not the traffic', async () => {
    const recorder = await record((await healthy()).url, [], ['sh', '-c', 'ulimit -f 8 && exec "$@"', 'sh']);
    for (let count = 0; count < 8; count++) expect((await send(recorder.url)).body).toBe(STREAM);
    expect(await recorder.stop()).toBe(1);
    expect(recorder.output.stderr.match(/RECORDING STOPPED/g)).toHaveLength(1);
    expect(recorder.entries().length).toBeGreaterThan(0);
    expect(problemsIn(recorder.read()).flat()).toEqual([]);
  });

  test('an unreachable upstream is explained to both the user and the client', async () => {
    const upstream = await healthy();
    const recorder = await record(upstream.url);
    upstream.close();
    const message = `Cannot connect to 127.0.0.1:${upstream.port}: the connection was refused.`;
    expect(await send(recorder.url)).toMatchObject({ status: 502, body: expect.stringContaining(message) });
    await vi.waitFor(() => expect(recorder.output.stderr).toContain(message), WAIT);
    expect(recorder.entries()[0]._recording.ending).toBe('unreachable');
  });

  test('a certificate must be trusted', async () => {
    const { root, read } = folderWith({});
    const args =
      'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=mock -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', args.split(' '), { cwd: root, stdio: 'ignore' });
    const server = createServer({ key: read('key'), cert: read('cert') }, (_, response) => response.end(STREAM));
    onTestFinished(() => server.close().closeAllConnections());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const upstream = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
    expect(await send((await record(upstream)).url)).toMatchObject({
      status: 502,
      body: expect.stringContaining('is not trusted'),
    });
    const trusting = await record(upstream, [], ['env', `NODE_EXTRA_CA_CERTS=${join(root, 'cert')}`]);
    expect((await send(trusting.url)).body).toBe(STREAM);
  });

  test('an https URL for a plain server is explained', async () => {
    const recorder = await record((await healthy()).url.replace('http', 'https'));
    expect((await send(recorder.url)).body).toContain('start the URL with http://');
  });

  test('bad arguments are refused', async () => {
    const { url, port } = await healthy();
    const { run, read } = folderWith({ 'notes.txt': 'mine' });
    for (const [args, message] of [
      [`--upstream ${url} --out a --port ${port}`, `Port ${port} is already in use`],
      [`--upstream ${url} --out a --port 70000`, 'Invalid value "70000"'],
      [`--upstream ${url} --out notes.txt`, 'is not a recording'],
      [`--upstream ${url} --out a -- no-such-program`, 'Cannot run "no-such-program"'],
      ['--upstream localhost --out a', 'not a valid URL'],
      ['--out a', 'Missing option'],
    ])
      expect(run(`record ${args}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(String(read('notes.txt'))).toBe('mine');
  });

  test('a later version of the format is not guessed at', async () => {
    const recorder = await record((await healthy()).url);
    await send(recorder.url);
    expect(problemsIn(recorder.read().replace('"version":1', '"version":2'))).toMatchObject([[{ code: 'not-read' }]]);
  });
});

describe('safety', () => {
  test('credentials reach the upstream, but not the recording', async () => {
    const upstream = await mock((response, _body, { headers }) =>
      response
        .writeHead(401, { 'set-cookie': 'session=hush1', location: '/login?code=hush2' })
        .end(JSON.stringify({ error: { message: `Not known: ${headers.authorization}` } })),
    );
    const recorder = await record(`${upstream.url.replace('//', '//me:hush3@')}?team=hush4`);
    const headers = { authorization: 'Bearer hush5-abcdef', cookie: 'a=hush6', 'x-anything': 'hush7' };
    const reply = await send(recorder.url, asking('Hi'), { headers, path: `${CHAT_PATH}?key=hush8&alt=sse` });
    expect(upstream.requests[0]).toMatchObject({ headers, url: `${CHAT_PATH}?key=hush8&alt=sse&team=hush4` });
    expect(reply).toMatchObject({
      body: expect.stringContaining('hush5'),
      headers: { 'set-cookie': ['session=hush1'] },
    });
    expect(recorder.read() + recorder.output.stderr).not.toContain('hush');
    expect(recorder.entries()[0].request.url).toContain('alt=sse');
  });

  test('no request leads to another server', async () => {
    const other = await healthy();
    const upstream = await mock((response) => response.writeHead(307, { location: other.url }).end());
    const { url } = await record(`${upstream.url}/team`);
    const statusWith = async (options: object) => (await send(url, asking('Hi'), options)).status;
    expect(await statusWith({ headers: { host: `127.0.0.1:${other.port}` } })).toBe(403);
    expect(await statusWith({ headers: { host: `site.invalid:${new URL(url).port}` } })).toBe(403);
    expect(await statusWith({ headers: { origin: other.url } })).toBe(403);
    expect(await statusWith({ headers: { 'sec-fetch-site': 'cross-site' } })).toBe(403);
    for (const path of [`${other.url}/v1`, '/../admin', '/v1/%2E%2e/x']) expect(await statusWith({ path })).toBe(400);
    expect(upstream.requests).toEqual([]);
    expect(await statusWith({ path: `//127.0.0.1:${other.port}/v1` })).toBe(307);
    expect(other.requests).toEqual([]);
  });
});

describe('with a command', () => {
  test('sets the base URLs, and ends with its exit code', async () => {
    const upstream = await healthy();
    const application = `
      fetch(process.env.OPENAI_BASE_URL + '/chat/completions', { method: 'POST', body: '{}' })
        .then((response) => response.text())
        .then(() => process.exit(7))`;
    const recorder = await record(upstream.url, ['--', process.execPath, '-e', application, '--', '--help']);
    expect(await recorder.exited).toBe(7);
    expect(recorder.entries()).toMatchObject([{ request: { url: upstream.url + CHAT_PATH } }]);
  });

  // These URLs are only looked up in the catalogue.
  test.each([
    ['https://api.openai.com', { OPENAI_BASE_URL: 'P/v1', OPENAI_API_BASE: 'P/v1' }],
    ['https://api.openai.com/v1/', { OPENAI_BASE_URL: 'P', OPENAI_API_BASE: 'P' }],
    ['https://api.anthropic.com', { ANTHROPIC_BASE_URL: 'P' }],
    ['https://api.deepseek.com/anthropic', { ANTHROPIC_BASE_URL: 'P' }],
    ['https://generativelanguage.googleapis.com', { GOOGLE_GEMINI_BASE_URL: 'P' }],
  ])("%s gets no other vendor's calls", (upstream, variables) => {
    expect(baseUrlVariables(upstream, 'P')).toEqual(variables);
  });
});
