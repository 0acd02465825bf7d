import { binarySearchLast } from '../../../base/binary-search';
import { decodeBase64, decodeUtf8 } from '../../../base/bytes';
import { spanning } from '../../../base/finding';
import { fieldsOf, isFields, listOf, numberOf, textOf } from '../../../base/json';
import type { Container, HttpCall, RecordingDetails } from '../container';
import { detailsIn, encodedBody, statusFrom, timeFrom } from '../http-fields';
import type { Body, RecordPart } from '../records/record-part';
import { UNREAD } from '../unread';

const STATIC_ASSET = /^(?:image|font|audio|video)\/|script|css|wasm/;
const BINARY_FRAME = 2;

export const RECORDING_VERSION = 1;
/** How each line of a recording starts. */
export const RECORDING_START = '{"_recording":';

/** HTTP Archive 1.2, or its entries alone. Cookies, request headers and call stacks are never read. */
export const har: Container = {
  name: 'HAR',
  recognize({ request, response }): boolean {
    if (!isFields(request) || !isFields(response)) return false;
    const content = fieldsOf(response.content);
    return 'mimeType' in content || 'text' in content || 'size' in content;
  },
  paths: ['log.entries'],
  file: {
    json: ['version', 'creator', 'browser', 'pages', 'entries'].map((key) => `{"log":{"${key}"`),
    lines: [RECORDING_START],
  },
  isHttp: true,
  createReader: (sink) => (entry) => {
    const version = numberOf(entry.get('_recording').fields.version) ?? RECORDING_VERSION;
    if (version > RECORDING_VERSION) sink.unread(UNREAD.newerRecording(version), { range: entry.range });
    else sink.http(callOf(entry));
  },
};

function callOf(entry: RecordPart): HttpCall {
  const request = entry.get('request');
  const response = entry.get('response');
  const content = response.get('content');
  const startedAt = timeFrom(entry.fields.startedDateTime);
  const duration = numberOf(entry.fields.time);
  const receiving = numberOf(entry.get('timings').fields.receive);
  const isRecording = entry.get('_recording').exists;
  const isAsset = !isRecording && STATIC_ASSET.test(content.get('mimeType').text);
  return {
    ...detailsIn(response.get('headers')),
    range: response.range,
    url: request.get('url').text,
    method: request.get('method').text,
    request: bodyOf(request.get('postData')),
    // A browser records the status 0 for a call that got no response.
    status: statusFrom(response.fields.status) || undefined,
    body: isAsset ? undefined : (bodyOf(content) ?? receivedMessages(entry.get('_webSocketMessages'))),
    interruption: response.get('_error').text || undefined,
    startedAt,
    firstByteAt:
      startedAt === undefined || receiving === undefined ? undefined : startedAt + (duration ?? 0) - receiving,
    endedAt: startedAt === undefined || duration === undefined ? undefined : startedAt + duration,
    isBrowserTraffic: !isRecording,
    recording: isRecording ? () => recordingDetailsOf(entry) : undefined,
  };
}

function recordingDetailsOf(entry: RecordPart): RecordingDetails {
  const { chunks, ending } = entry.get('_recording').fields;
  const headers = listOf(entry.get('response').fields.headers).map(fieldsOf);
  return {
    headers: headers.map(({ name, value }) => [textOf(name), textOf(value)]),
    borders: listOf(chunks)
      .map(listOf)
      .map(([time, size]) => ({ time: numberOf(time) ?? 0, size: numberOf(size) ?? 0 })),
    ending: textOf(ending),
    wait: numberOf(entry.get('timings').fields.wait) ?? 0,
  };
}

function bodyOf(content: RecordPart): Body | undefined {
  const text = content.get('text');
  return content.fields.encoding === 'base64' ? encodedBody(text, [text.text]) : text.body();
}

/** Chrome's record of a WebSocket, as a stream with a message on each line. */
function receivedMessages(messages: RecordPart): Body | undefined {
  const bodies = messages.items().flatMap((message) => {
    const data = message.get('data');
    const body = message.fields.type === 'receive' ? data.body() : undefined;
    if (!body) return [];
    return message.fields.opcode === BINARY_FRAME ? { ...body, data: decodeUtf8(decodeBase64(data.text)) } : body;
  });
  if (bodies.length === 0) return undefined;
  const starts = [0];
  for (const { data } of bodies) starts.push((starts.at(-1) as number) + data.length + 1);
  const rangeAt = (offset: number): Body['range'] =>
    (bodies[binarySearchLast(bodies.length, (index) => (starts[index] as number) <= offset)] ?? messages).range;
  return {
    data: bodies.map(({ data }) => data).join('\n'),
    range: messages.range,
    locate: (start, end) => spanning(rangeAt(start), rangeAt(Math.max(start, end - 1))),
  };
}
