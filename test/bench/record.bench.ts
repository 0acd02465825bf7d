import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { chat } from '../responses/wire';
import { median, printTable } from './measure';

const STREAMS = 200;
const CHUNKS = 100;
const ROUNDS = 300;

const streamFor = (name: string) =>
  chat(Array.from({ length: name === 'short' ? 1 : CHUNKS }, (_, at) => `${name}.${at} `));

const upstream = createServer(async (incoming, response) => {
  const name = await text(incoming);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of streamFor(name).split(/(?<=\n\n)/)) {
    response.write(event);
    await sleep(name === 'short' ? 1 : 20);
  }
  response.end();
});

async function call(url: string, name: string) {
  const start = performance.now();
  const [response] = await once(request(`${url}/v1/chat/completions`, { method: 'POST' }).end(name), 'response');
  let firstChunk = 0;
  let body = '';
  for await (const chunk of response) {
    firstChunk ||= performance.now() - start;
    body += chunk;
  }
  assert.equal(body, streamFor(name));
  return firstChunk;
}

async function main() {
  await once(upstream.listen(0, '127.0.0.1'), 'listening');
  const direct = `http://127.0.0.1:${(upstream.address() as AddressInfo).port}`;
  const folder = mkdtempSync(join(tmpdir(), 'llm-dialect-bench-'));
  const file = join(folder, 'traffic.jsonl');
  const recorder = spawn(process.execPath, ['dist/cli.js', 'record', '--upstream', direct, '--out', file]);
  try {
    const urls = [direct, String((await once(recorder.stdout, 'data'))[0]).trim()];
    const alone: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++)
      for (const [index, url] of urls.entries()) alone[index].push(await call(url, 'short'));
    const names = Array.from({ length: STREAMS }, (_, index) => `stream${index}`);
    const together = [];
    for (const url of urls) together.push(await Promise.all(names.map((name) => call(url, name))));

    const entries = readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .slice(ROUNDS)
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      new Map(entries.map(({ request, response }) => [request.postData.text, response.content.text])),
      new Map(names.map((name) => [name, streamFor(name)])),
    );
    const row = (Load: string, times: number[][]) => {
      const [Direct, Recorded] = times.map(median);
      return { Load, Direct, Recorded, Added: Recorded - Direct };
    };
    printTable('Time to the first chunk (median, ms)', [
      row('One stream', alone),
      row(`${STREAMS} streams that start at once, none mixed or lost`, together),
    ]);
  } finally {
    recorder.kill();
    upstream.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  }
}

void main();
