import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { encodeUtf8 } from './bytes';

export interface TextFile {
  /** Without its BOM, as an editor counts positions. */
  text: string;
  /** The bytes for another text in the same encoding. Undefined if this file did not decode cleanly. */
  encode(text: string): Uint8Array | undefined;
}

const isSame = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

export function decodeFile(bytes: Uint8Array): TextFile {
  const marked = getBOMEncoding(bytes);
  const text = new TextDecoder(marked ?? 'utf-8').decode(bytes);
  const bytesOf = (content: string): Uint8Array => {
    const whole = marked ? `\ufeff${content}` : content;
    if (!marked || marked === 'utf-8') return encodeUtf8(whole);
    return marked === 'utf-16be' ? utf16fromStringLoose(whole, 'uint8-be') : utf16fromStringLoose(whole, 'uint8-le');
  };
  return { text, encode: (content) => (isSame(bytesOf(text), bytes) ? bytesOf(content) : undefined) };
}
