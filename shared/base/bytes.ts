// What `Buffer` does in Node, for every runtime.
import { toBase64 } from '@exodus/bytes/base64.js';

export const encodeBase64 = (bytes: Uint8Array): string => toBase64(bytes);

/** Ignores line breaks, and a last group that a cut left incomplete. */
export function decodeBase64(text: string): Uint8Array {
  const digits = text
    .replace(/=.*|[^\w+/-]/gs, '')
    .replaceAll('-', '+')
    .replaceAll('_', '/');
  return fromByteString(atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits));
}

export const decodeHex = (text: string): Uint8Array =>
  new Uint8Array(text.length >> 1).map((_, at) => Number.parseInt(text.slice(2 * at, 2 * at + 2), 16));

export const encodeUtf8 = (text: string): Uint8Array => new TextEncoder().encode(text);
export const decodeUtf8 = (bytes: Uint8Array): string => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

/** Undefined when the bytes are not valid UTF-8. */
export function decodeValidUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export const utf8Length = (text: string): number => (/[^\0-\x7f]/.test(text) ? encodeUtf8(text).length : text.length);

/** For a text in which each character stands for one byte, as Python's `b'\xc3\xa9'` does once it is unescaped. */
export function fromByteString(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export function toByteString(bytes: Uint8Array): string {
  // Each byte becomes one UTF-16 unit. The decoder named "latin1" would change some.
  return new TextDecoder('utf-16le').decode(new Uint16Array(bytes));
}

export function concatBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}
