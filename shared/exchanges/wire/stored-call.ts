// A call that a container keeps with its bytes, as it went over the wire.
import { decodeValidUtf8, encodeUtf8, toByteString } from '../../base/bytes';
import type { Header, HttpCall } from '../../capture/containers/container';
import type { Body } from '../../capture/containers/records/record-part';
import { isGzip } from '../../capture/gzip';
import { cutAt, ENDINGS, type WireCall, type WireChunk } from './wire-call';

/** The names under which SDKs look for a request's id. */
const REQUEST_ID_NAMES = ['x-request-id', 'request-id'];

const bytesOf = ({ data }: Body): Uint8Array => (typeof data === 'string' ? encodeUtf8(data) : data);

/** Where a capture has no chunk borders, a server's usual ones: after each event, evenly spread in time. */
export function usualChunks(body: Uint8Array, first: number, last: number, sizes: number[] = []): WireChunk[] {
  const known = sizes.length > 1 ? sizes : eventSizes(body);
  const step = (last - first) / Math.max(1, known.length - 1);
  return cutAt(
    body,
    known.map((size, index) => ({ size, time: first + index * step })),
  );
}

function eventSizes(body: Uint8Array): number[] {
  const text = toByteString(body);
  const afterEvent = /^(?:data|event|id)?:/.test(text) ? /(?<=\n\r?\n)/ : /(?<=\}\n)(?=\{)/;
  return text.split(afterEvent).map(({ length }) => length);
}

/** Most recorders keep `Content-Encoding` although they decode the body. */
function headersOf({ headers = {}, requestId }: HttpCall, body: Uint8Array): Header[] {
  const isEncoded = /gzip/i.test(headers['content-encoding'] ?? '')
    ? isGzip(body)
    : decodeValidUtf8(body) === undefined;
  const { 'content-encoding': _encoding, ...decoded } = headers;
  const ids = requestId ? REQUEST_ID_NAMES.map((name): Header => [name, requestId]) : [];
  return [...Object.entries(isEncoded ? headers : decoded), ...ids];
}

export function storedCall(http: HttpCall): WireCall {
  const { startedAt = 0, firstByteAt = startedAt, endedAt = firstByteAt, interruption } = http;
  const body = http.body ? bytesOf(http.body) : new Uint8Array();
  const recording = http.recording?.();
  const [wait, duration] = [recording?.wait ?? firstByteAt - startedAt, endedAt - startedAt];
  return {
    startedAt,
    method: (http.method || 'POST').toUpperCase(),
    url: http.url ?? '',
    requestHeaders: [],
    request: http.request && bytesOf(http.request),
    status: http.status ?? (http.body ? 200 : 0),
    headers: recording?.headers ?? headersOf(http, body),
    wait,
    chunks: recording?.borders.length
      ? cutAt(body, recording.borders)
      : usualChunks(body, wait, duration, http.body?.sizes),
    duration,
    ending: ENDINGS.find((known) => known === recording?.ending) ?? (interruption ? 'upstream-broke' : 'complete'),
    failure: interruption,
  };
}
