import { EventStreamCodec } from '@smithy/eventstream-codec';
import { concatBytes, decodeUtf8, encodeUtf8 } from '../base/bytes';
import { parseJson } from '../base/json';
import { MAX_EVENT_SIZE } from '../base/limits';
import type { ByteSink, Decoder } from './types';

export const PRELUDE_SIZE = 12;
const CHECKSUM_SIZE = 4;
const COLON = 0x3a;

/** The length of the AWS event-stream message at `at`, or 0 if none can start there. */
export function messageLength(bytes: Uint8Array, at: number): number {
  const prelude = new DataView(bytes.buffer, bytes.byteOffset + at, PRELUDE_SIZE);
  const length = prelude.getUint32(0);
  const headersLength = prelude.getUint32(4);
  const hasHeaders = headersLength > 0 && headersLength < 0x1000;
  return hasHeaders && length >= PRELUDE_SIZE + headersLength + CHECKSUM_SIZE && length <= MAX_EVENT_SIZE ? length : 0;
}

export const eventStreamCodec = (): EventStreamCodec =>
  new EventStreamCodec((bytes) => decodeUtf8(bytes as Uint8Array), encodeUtf8);

/** Gives each message in the shape that the AWS SDKs do: its payload under the name of its type. */
export function eventStreamDecoder(sink: ByteSink): Decoder {
  const codec = eventStreamCodec();
  let held: Uint8Array[] = [];
  let heldLength = 0;
  let needed = PRELUDE_SIZE;
  let offset = 0;
  let isLost = false;

  function decode(message: Uint8Array): string | undefined {
    try {
      const { headers, body } = codec.decode(message);
      const type = (headers[':event-type'] ?? headers[':exception-type'])?.value;
      if (type === undefined) {
        return JSON.stringify({
          error: { type: headers[':error-code']?.value, message: headers[':error-message']?.value },
        });
      }
      const payload = decodeUtf8(body);
      return `{${JSON.stringify(type)}:${parseJson(payload) ? payload : JSON.stringify({ message: payload })}}`;
    } catch {
      return undefined;
    }
  }

  function report(json: string | undefined, start: number, end: number): void {
    const range = { start: { line: 0, character: offset + start }, end: { line: 0, character: offset + end } };
    if (json !== undefined || !isLost) sink.message(json, range);
    isLost = json === undefined;
  }

  function drain(isEnd: boolean): void {
    const bytes = concatBytes(held);
    let at = 0;
    needed = PRELUDE_SIZE;
    while (at + PRELUDE_SIZE <= bytes.length) {
      // After damage, the next message is sought byte by byte. The name of its first header starts with a colon.
      const length = isLost && (bytes[at + PRELUDE_SIZE + 1] ?? COLON) !== COLON ? 0 : messageLength(bytes, at);
      const hasAllBytes = at + length <= bytes.length;
      if (!hasAllBytes && !isEnd) {
        needed = length;
        break;
      }
      const json = length > 0 && hasAllBytes ? decode(bytes.subarray(at, at + length)) : undefined;
      report(json, at, Math.min(at + (length || PRELUDE_SIZE), bytes.length));
      at += json === undefined ? 1 : length;
    }
    held = [bytes.subarray(at)];
    heldLength = bytes.length - at;
    offset += at;
  }

  return {
    push(chunk: Uint8Array): void {
      // The caller may reuse its buffer, so what is held is copied.
      held.push(new Uint8Array(chunk));
      heldLength += chunk.length;
      if (heldLength >= needed) drain(false);
    },
    end(): void {
      drain(true);
      if (heldLength > 0) report(undefined, 0, heldLength);
    },
  };
}
