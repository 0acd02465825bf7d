import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Arrival {
  url: string;
  body: string;
}

/** What one `send` of a sample did: its first request, and the error that it ended with. */
export interface Attempt {
  arrival?: Arrival;
  error: string;
}

export interface Mock extends AsyncDisposable {
  url: string;
  attempts: Attempt[];
}

/** Refuses every request, so that no framework waits or retries. A sample posts to `/done` after each call. */
export async function startMock(): Promise<Mock> {
  const attempts: Attempt[] = [];
  let arrival: Arrival | undefined;
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.url === '/done') {
      attempts.push({ arrival, error: body });
      arrival = undefined;
      response.end();
      return;
    }
    arrival ??= { url: url + request.url, body };
    response.writeHead(400, { 'content-type': 'application/json' });
    response.end('{"error":{"type":"invalid_request_error","message":"This is a mock."}}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, attempts, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}
