// A server that only programs on this machine can use.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { asTexts, defineMessages, type Header } from '../../shared/ide';
import { NetworkError } from './endpoint';

const texts = asTexts(
  defineMessages('loopback', {
    portTaken: 'Port {port} is already in use. Pass another with --port, or 0 for a free one.',
    cannotListen: 'Cannot listen on port {port} ({code}). Pass another with --port, or 0 for a free one.',
    foreign: 'llm-dialect refuses a request with a foreign Host or Origin. Send it to {url}, and not from a web page.',
    invalidTarget: 'llm-dialect accepts only a plain path. Use {url} as the base URL, and not as an HTTP proxy.',
  }),
);

const ADDRESS = '127.0.0.1';
/** `..` would leave the upstream's path, behind which a gateway may have other upstreams. */
const PARENT_FOLDER = /^[^?]*(?:[/\\]|%2f|%5c)(?:\.|%2e){2}(?:[/\\;?]|%2f|%5c|$)/i;
/** These describe one connection, not the message. */
const HOP_BY_HOP = /^(?:connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect)$/i;

export interface LoopbackServer {
  url: string;
  /** Breaks the connections that are still open. */
  close(): void;
}

export const isEndToEnd = ([name]: Header): boolean => !HOP_BY_HOP.test(name);

/** An error in the shape that the SDKs of all vendors show. */
export const errorBody = (message: string): string => JSON.stringify({ error: { type: 'llm_dialect_error', message } });

export function sendError(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(errorBody(message));
}

/** Closes the connection in the middle of a response, after all that was written has been sent. */
export const breakConnection = (response: ServerResponse): void => response.socket?.destroySoon();

/** A web page can reach this machine's ports too: directly, or under a name that resolves to 127.0.0.1. */
function isForeign({ headers, socket }: IncomingMessage): boolean {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = headers;
  const { hostname, port } = URL.parse(`http://${host}`) ?? {};
  const isOwnHost = (hostname === ADDRESS || hostname === 'localhost') && Number(port || 80) === socket.localPort;
  return (
    !isOwnHost || (origin !== undefined && origin !== `http://${host}`) || !/^(?:none|same-origin)$/.test(`${site}`)
  );
}

/** @param port 0 takes a free one. */
export async function listen(port: number, handle: RequestListener): Promise<LoopbackServer> {
  // A client's pool decides when an idle connection ends. If we did, its next request might meet a closing one.
  const server = createServer({ keepAliveTimeout: 0 }).listen(port, ADDRESS);
  await once(server, 'listening').catch(({ code = '' }: NodeJS.ErrnoException) => {
    const values = { port: String(port), code };
    throw new NetworkError(code === 'EADDRINUSE' ? texts.portTaken(values) : texts.cannotListen(values));
  });
  const url = `http://${ADDRESS}:${(server.address() as AddressInfo).port}`;
  server.on('request', (request, response) => {
    const { url: target = '' } = request;
    if (isForeign(request)) sendError(response, 403, texts.foreign({ url }));
    else if (!target.startsWith('/') || PARENT_FOLDER.test(target))
      sendError(response, 400, texts.invalidTarget({ url }));
    else handle(request, response);
  });
  return { url, close: () => server.close().closeAllConnections() };
}
