import type { ClientRequest, IncomingMessage, ServerResponse } from 'node:http';
import { asTexts, defineMessages, type Header, type WireCall, type WireChunk, type WireEnding } from '../../shared/ide';
import { pathBelow, requestTo, whyUnreachable } from './endpoint';
import { breakConnection, errorBody, isEndToEnd, sendError } from './loopback';

const texts = asTexts(
  defineMessages('relay', {
    upstreamBroke: 'The upstream closed the connection before the end of the response ({code})',
    clientAborted: 'The client aborted the request',
    stopped: 'The recording was stopped',
    tooLarge: 'Only the first {megabytes} MB of this body were recorded',
  }),
);

const MEGABYTE = 1024 * 1024;
/** A body is held until its exchange ends. Two of them, once encoded, must fit in a record that can be read. */
const MAX_BODY_SIZE = 32 * MEGABYTE;

export interface RelayListener {
  /** Is called once, before the client can see that the exchange has ended. */
  onCall(call: WireCall): void;
  warn(message: string): void;
}

const headersOf = ({ rawHeaders }: IncomingMessage): Header[] =>
  rawHeaders.flatMap((name, index): Header[] => (index % 2 === 0 ? [[name, rawHeaders[index + 1] ?? '']] : []));

/** Passes one request to the upstream and its response back, and keeps a copy of both. */
export class Relay {
  private readonly startedAt = Date.now();
  private readonly start = performance.now();
  private readonly sent: Buffer[] = [];
  private readonly chunks: WireChunk[] = [];
  private readonly sizes = { sent: 0, received: 0 };
  private readonly outgoing: ClientRequest;
  private head: Pick<WireCall, 'status' | 'headers' | 'wait'> | undefined;
  private hasEnded = false;

  constructor(
    private readonly upstream: URL,
    private readonly request: IncomingMessage,
    private readonly response: ServerResponse,
    private readonly listener: RelayListener,
  ) {
    const { method = 'GET', url = '/', headers } = request;
    // A compressed stream could not be read up to a break, nor be searched for a quoted key.
    const passed = Object.entries({ ...headers, host: upstream.host, 'accept-encoding': 'identity' });
    const isPassed = ([name]: [string, unknown]): boolean => name === 'transfer-encoding' || isEndToEnd([name, '']);
    this.outgoing = requestTo(upstream, method, url, Object.fromEntries(passed.filter(isPassed)));
    this.outgoing.on('response', (incoming) => this.passBack(incoming));
    // Once there is a response, its own end tells what happened.
    this.outgoing.on('error', (error) => this.head ?? this.fail(error));
    request.on('data', (bytes: Buffer) => {
      this.sizes.sent += bytes.length;
      if (this.sizes.sent <= MAX_BODY_SIZE) this.sent.push(bytes);
    });
    request.pipe(this.outgoing);
    response.on('close', () => this.abandon('client-aborted', texts.clientAborted()));
  }

  stop(): void {
    this.abandon('stopped', texts.stopped());
  }

  private get elapsed(): number {
    return performance.now() - this.start;
  }

  private passBack(incoming: IncomingMessage): void {
    const { response, sizes } = this;
    const { statusCode: status = 0 } = incoming;
    const headers = headersOf(incoming).filter(isEndToEnd);
    this.head = { status, headers, wait: this.elapsed };
    response.sendDate = false;
    try {
      response.writeHead(status, incoming.statusMessage, headers.flat()).flushHeaders();
    } catch (error) {
      // Node reads some heads that it refuses to write, such as a status below 100.
      this.fail(error as Error);
      return;
    }
    const length = Number(incoming.headers['content-length']);
    const pass = (bytes: Buffer): void => {
      sizes.received += bytes.length;
      if (sizes.received <= MAX_BODY_SIZE) this.chunks.push({ bytes, time: this.elapsed });
      if (sizes.received === length) this.end('complete');
      // Left alone, Node would join all chunks of one tick into one.
      response.cork();
      if (!response.write(bytes)) incoming.pause();
      response.uncork();
    };
    response.on('drain', () => incoming.resume());
    incoming.on('data', pass);
    incoming.on('end', () => {
      this.end('complete');
      response.end();
    });
    incoming.on('error', (error) => {
      // What arrived before the break may still wait for a slow client.
      incoming.off('data', pass);
      for (let bytes = incoming.read(); bytes; bytes = incoming.read()) pass(bytes);
      this.fail(error);
    });
  }

  private fail(error: NodeJS.ErrnoException): void {
    if (this.hasEnded) return;
    const reason = this.head ? undefined : whyUnreachable(this.upstream, error);
    if (reason) {
      // The rest of the request is read first, so that the recording has all of it.
      if (this.request.readableEnded) this.refuse(reason);
      else this.request.resume().on('end', () => this.refuse(reason));
      return;
    }
    this.abandon('upstream-broke', texts.upstreamBroke({ code: error.code ?? error.name }));
    breakConnection(this.response);
  }

  private refuse(reason: string): void {
    this.listener.warn(reason);
    this.head = { status: 502, headers: [['content-type', 'application/json']], wait: this.elapsed };
    this.chunks.push({ bytes: Buffer.from(errorBody(reason)), time: this.elapsed });
    this.end('unreachable');
    sendError(this.response, this.head.status, reason);
  }

  private abandon(ending: WireEnding, failure: string): void {
    if (this.hasEnded) return;
    this.end(ending, failure);
    this.outgoing.destroy();
  }

  private end(ending: WireEnding, failure?: string): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    const { upstream, request, startedAt, chunks, sizes, elapsed } = this;
    const tooLarge = texts.tooLarge({ megabytes: MAX_BODY_SIZE / MEGABYTE });
    if (Math.max(sizes.sent, sizes.received) > MAX_BODY_SIZE) this.listener.warn(tooLarge);
    this.listener.onCall({
      startedAt,
      method: request.method ?? 'GET',
      url: new URL('/', upstream).href.slice(0, -1) + pathBelow(upstream, request.url ?? '/'),
      requestHeaders: headersOf(request).filter(([name]) => name.toLowerCase() !== 'host'),
      request: Buffer.concat(this.sent),
      ...(this.head ?? { status: 0, headers: [], wait: elapsed }),
      chunks,
      duration: elapsed,
      ...(sizes.received > MAX_BODY_SIZE ? { ending: 'too-large', failure: tooLarge } : { ending, failure }),
    });
  }
}
