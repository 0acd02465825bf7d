import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { asTexts, defineMessages, type Header, HIDDEN, Playlist, publicUrl, type WireCall } from '../../shared/ide';
import { breakConnection, isEndToEnd, type LoopbackServer, listen, sendError } from './loopback';

const texts = asTexts(
  defineMessages('replay-server', {
    noneLeft: 'The recording has no response left for {method} {path}.',
    inOrder: 'No recorded request equals this {method} {path}, so it gets the next response in order.',
    cannotServe: 'The recorded response for {method} {path} is not valid HTTP ({code}).',
  }),
);

/** `fetch` drops the chunks that it has not handed over when a connection breaks, so the client gets a moment. */
const PAUSE_BEFORE_BREAK_MS = 50;

export interface ReplayOptions {
  port: number;
  isPaced: boolean;
  warn(message: string): void;
}

/** Without a length, each chunk is framed on its own, which keeps the borders. */
const isServed = (header: Header): boolean =>
  isEndToEnd(header) && header[0].toLowerCase() !== 'content-length' && header[1] !== HIDDEN;

async function play(call: WireCall, response: ServerResponse, isPaced: boolean, signal: AbortSignal): Promise<void> {
  const start = performance.now();
  const until = (time: number): Promise<void> => {
    const left = isPaced ? start + time - performance.now() : 0;
    return left > 0 ? sleep(left, undefined, { signal }) : nextTurn(undefined, { signal });
  };
  await until(call.wait);
  if (call.status > 0) response.writeHead(call.status, call.headers.filter(isServed).flat()).flushHeaders();
  for (const { bytes, time } of call.chunks) {
    await until(time);
    if (!response.write(bytes)) await once(response, 'drain', { signal });
  }
  await until(call.duration);
  if (call.status > 0 && (call.ending === 'complete' || call.ending === 'unreachable')) response.end();
  else await sleep(PAUSE_BEFORE_BREAK_MS, undefined, { signal }).then(() => breakConnection(response));
}

/** Serves recorded calls. It opens no connection of its own. */
export function startReplay(
  calls: readonly WireCall[],
  { port, isPaced, warn }: ReplayOptions,
): Promise<LoopbackServer> {
  const playlist = new Playlist(calls);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url = '/' } = request;
    const values = { method, path: publicUrl(url) || '/' };
    const refuse = (status: number, message: string): void => {
      warn(message);
      sendError(response, status, message);
    };
    const closed = new AbortController();
    response.on('close', () => closed.abort());
    try {
      const found = playlist.answer({ method, url, request: await buffer(request) });
      if (!found) return refuse(404, texts.noneLeft(values));
      if (!found.isSameRequest && found.call.request) warn(texts.inOrder(values));
      await play(found.call, response, isPaced, closed.signal);
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (response.headersSent || !response.socket?.writable) response.destroy();
      else refuse(500, texts.cannotServe({ ...values, code }));
    }
  }

  return listen(port, answer);
}
