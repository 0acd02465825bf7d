// Sends the requests of a probe, one at a time, to one endpoint.
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import {
  asTexts,
  defineMessages,
  type Header,
  type SendRequest,
  type WireCall,
  type WireChunk,
} from '../../shared/ide';
import { pathBelow, requestTo, whyUnreachable } from './endpoint';

const texts = asTexts(
  defineMessages('probe-sender', {
    timedOut: 'The reply did not end within {seconds} seconds.',
    tooLarge: 'The reply is larger than {megabytes} MB.',
    broke: 'The endpoint closed the connection ({code}).',
  }),
);

const MEGABYTES = 8;

type Outcome = Pick<WireCall, 'ending' | 'failure'>;

export function probeSender(endpoint: URL, commonHeaders: string[], seconds: number): SendRequest {
  return async ({ path, headers: ownHeaders, body }) => {
    const requestHeaders = [...commonHeaders, ...ownHeaders].map(
      (line) => line.split(/: (.*)/s, 2) as unknown as Header,
    );
    const startedAt = Date.now();
    const chunks: WireChunk[] = [];
    let response: IncomingMessage | undefined;
    let wait = 0;
    let outcome: Outcome | undefined;

    const request = requestTo(endpoint, 'POST', path, Object.fromEntries(requestHeaders));
    const stop = (failure: string): void => {
      outcome = { ending: 'stopped', failure };
      request.destroy();
    };
    const timer = setTimeout(stop, seconds * 1000, texts.timedOut({ seconds }));
    try {
      // The response reports an error that comes after its head.
      [response] = (await once(request.on('error', () => {}).end(body), 'response')) as [IncomingMessage];
      wait = Date.now() - startedAt;
      let size = 0;
      for await (const bytes of response) {
        chunks.push({ bytes, time: Date.now() - startedAt });
        size += bytes.length;
        if (size > MEGABYTES * 2 ** 20) stop(texts.tooLarge({ megabytes: MEGABYTES }));
      }
    } catch (error) {
      outcome ??= outcomeOf(error as NodeJS.ErrnoException, endpoint);
    }
    clearTimeout(timer);
    return {
      startedAt,
      method: 'POST',
      url: endpoint.origin + pathBelow(endpoint, path),
      requestHeaders,
      request: Buffer.from(body),
      status: response?.statusCode ?? 0,
      headers: Object.entries(response?.headers ?? {}).map(([name, value]) => [name, String(value)]),
      wait,
      chunks,
      duration: Date.now() - startedAt,
      ...(outcome ?? { ending: 'complete' }),
    };
  };
}

function outcomeOf(error: NodeJS.ErrnoException, endpoint: URL): Outcome {
  const failure = whyUnreachable(endpoint, error);
  if (failure) return { ending: 'unreachable', failure };
  return { ending: 'upstream-broke', failure: texts.broke({ code: error.code ?? error.name }) };
}
