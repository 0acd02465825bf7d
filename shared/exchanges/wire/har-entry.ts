import { concatBytes, decodeValidUtf8, encodeBase64 } from '../../base/bytes';
import type { Header } from '../../capture/containers/container';
import { RECORDING_VERSION } from '../../capture/containers/formats/har';
import { secretsIn, storedHeader, storedUrl, withoutSecrets } from './public-http';
import { storedRequest } from './public-request';
import type { WireCall } from './wire-call';

const NOT_KNOWN = -1;

const rounded = (milliseconds: number): number => Math.round(milliseconds * 10) / 10;

function contentOf(body: Uint8Array, headers: readonly Header[]): object {
  const mimeType = headers.find(([name]) => name.toLowerCase() === 'content-type')?.[1] ?? '';
  const text = decodeValidUtf8(body);
  return text === undefined ? { mimeType, encoding: 'base64', text: encodeBase64(body) } : { mimeType, text };
}

const messageWith = (headers: readonly Header[], bodySize: number): object => ({
  httpVersion: 'HTTP/1.1',
  headers: headers.map(storedHeader).map(([name, value]) => ({ name, value })),
  cookies: [],
  headersSize: NOT_KNOWN,
  bodySize,
});

/** A call as an entry of a HAR file, without its credentials. docs/record.md describes the fields that we add. */
function harEntry(call: WireCall): object {
  const { method, url, requestHeaders, status, headers, wait, chunks, duration, ending } = call;
  const request = storedRequest(call.request);
  const secrets = [...secretsIn(url, [...requestHeaders, ...headers]), ...request.secrets];
  const sent = withoutSecrets(request.body, secrets);
  const body = withoutSecrets(concatBytes(chunks.map(({ bytes }) => bytes)), secrets);
  return {
    _recording: {
      version: RECORDING_VERSION,
      ending,
      chunks: chunks.map(({ time, bytes }) => [rounded(time), bytes.length]),
    },
    startedDateTime: new Date(call.startedAt).toISOString(),
    time: rounded(duration),
    request: {
      method,
      url: storedUrl(url),
      queryString: [],
      ...messageWith(requestHeaders, sent.length),
      postData: sent.length > 0 ? contentOf(sent, requestHeaders) : undefined,
    },
    response: {
      status,
      statusText: '',
      redirectURL: '',
      ...messageWith(headers, body.length),
      _error: call.failure,
      content: { size: body.length, ...contentOf(body, headers) },
    },
    cache: {},
    timings: { send: 0, wait: rounded(wait), receive: rounded(duration - wait) },
  };
}

export const recordingLine = (call: WireCall): string => `${JSON.stringify(harEntry(call))}\n`;

export function harFile(calls: readonly WireCall[]): string {
  const creator = { name: 'llm-dialect', version: String(RECORDING_VERSION) };
  return `${JSON.stringify({ log: { version: '1.2', creator, entries: calls.map(harEntry) } }, null, 1)}\n`;
}
