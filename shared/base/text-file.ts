import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

export interface TextFile {
  /** Without its BOM, as an editor counts positions. */
  text: string;
  /** The bytes for another text in the same encoding. Nothing if this one did not decode cleanly. */
  encode(text: string): Buffer | undefined;
}

export function decodeFile(bytes: Uint8Array): TextFile {
  const marked = getBOMEncoding(bytes);
  const text = new TextDecoder(marked ?? 'utf-8').decode(bytes);
  const bytesOf = (content: string): Buffer => {
    const buffer = Buffer.from(
      marked ? `\ufeff${content}` : content,
      marked?.startsWith('utf-16') ? 'utf16le' : 'utf8',
    );
    return marked === 'utf-16be' ? buffer.swap16() : buffer;
  };
  return { text, encode: (content) => (bytesOf(text).equals(bytes) ? bytesOf(content) : undefined) };
}
