// Mock upstreams on 127.0.0.1, and the built commands in front of them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type RequestOptions, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { CLI, folderWith } from '../cli/folder';

export const CHAT_PATH = '/v1/chat/completions';
export const SSE = { 'content-type': 'text/event-stream' };
export const asking = (content: string) => JSON.stringify({ model: 'house-1', messages: [{ role: 'user', content }] });
export const eventsOf = (stream: string) => stream.split(/(?<=\n\n)/);

export async function mock(handle: (response: ServerResponse, body: string, request: IncomingMessage) => unknown) {
  const requests: IncomingMessage[] = [];
  const server = createServer(async (request, response) => {
    requests.push(request);
    await handle(response, await text(request), request);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, port, requests, close };
}

/** Starts the command line, and waits until it listens. */
export async function serve(args: string[], launcher: string[] = []) {
  const [program, ...rest] = [...launcher, process.execPath, CLI, ...args];
  const child = spawn(program, rest);
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (data) => (output.stdout += data));
  child.stderr.on('data', (data) => (output.stderr += data));
  const exited = once(child, 'close').then(([code]) => code);
  await Promise.race([once(child.stdout, 'data'), exited]);
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => child.kill(signal) && exited;
  return { url: output.stdout.split('\n')[0], output, exited, stop };
}

export async function record(upstream: string, args: string[] = [], launcher: string[] = []) {
  const file = join(folderWith({}).root, 'traffic.jsonl');
  const read = () => readFileSync(file, 'utf8');
  const entries = () =>
    read()
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return {
    ...(await serve(['record', '--upstream', upstream, '--out', file, ...args], launcher)),
    file,
    read,
    entries,
  };
}

export const replay = (capture: string | Uint8Array, ...args: string[]) =>
  serve(['replay', join(folderWith({ capture }).root, 'capture'), ...args]);

export async function open(url: string, body = asking('Hi'), options: RequestOptions = {}): Promise<IncomingMessage> {
  const sent = request(url, { method: 'POST', path: CHAT_PATH, agent: false, ...options }).end(body);
  const [response] = await once(sent, 'response');
  sent.on('error', () => {});
  return response;
}

export async function send(...args: Parameters<typeof open>) {
  const response = await open(...args);
  const chunks: Buffer[] = [];
  response.on('data', (chunk) => chunks.push(chunk));
  await new Promise((closed) => response.on('close', closed));
  const { statusCode: status, headers, complete } = response;
  return { status, headers, complete, chunks, body: Buffer.concat(chunks).toString() };
}

/** The chunks of a response as they were framed. Node's client joins those that it reads at once. */
export async function framesFrom(url: string, body = asking('Hi')) {
  const { host, port } = new URL(url);
  const socket = connect(Number(port), '127.0.0.1');
  socket.write(
    `POST ${CHAT_PATH} HTTP/1.1\r\nhost: ${host}\r\nconnection: close\r\ncontent-length: ${body.length}\r\n\r\n${body}`,
  );
  const bytes = await buffer(socket);
  const frames: Buffer[] = [];
  for (let at = bytes.indexOf('\r\n\r\n') + 4; ;) {
    const start = bytes.indexOf('\r\n', at) + 2;
    const size = Number.parseInt(bytes.toString('latin1', at, start), 16);
    if (!size) return frames;
    frames.push(bytes.subarray(start, start + size));
    at = start + size + 2;
  }
}
