// The text inside bytes that may be compressed, or an AWS event stream, and the way back to bytes.
import { concatBytes, decodeUtf8, encodeUtf8 } from '../../base/bytes';
import { decodeFile } from '../../base/text-file';
import { eventStreamCodec, messageLength, PRELUDE_SIZE } from '../../capture/aws-event-stream';
import { type DecompressionBudget, decompressor, isGzip } from '../../capture/gzip';
import { editable, type Surface } from './surface';

export interface EditableBody {
  surfaces: Surface[];
  result(): Uint8Array;
}

export function decompressed(bytes: Uint8Array, budget: DecompressionBudget): Uint8Array {
  if (!isGzip(bytes)) return bytes;
  const pieces: Uint8Array[] = [];
  const ignore = (): void => undefined;
  const stream = decompressor({ push: (piece) => pieces.push(piece), end: ignore }, budget, ignore);
  stream.push(bytes);
  stream.end();
  return concatBytes(pieces);
}

const lengthAt = (bytes: Uint8Array, at: number): number =>
  at + PRELUDE_SIZE <= bytes.length ? messageLength(bytes, at) : 0;

function editableMessage(bytes: Uint8Array): EditableBody {
  const codec = eventStreamCodec();
  try {
    const { headers, body } = codec.decode(bytes);
    const payload = editable(decodeUtf8(body));
    return { surfaces: [payload], result: () => codec.encode({ headers, body: encodeUtf8(payload.result()) }) };
  } catch {
    // A damaged message keeps only its length.
    return { surfaces: [], result: () => new Uint8Array(bytes).fill(0, PRELUDE_SIZE) };
  }
}

export function editableBody(bytes: Uint8Array): EditableBody {
  if (lengthAt(bytes, 0) === 0) {
    const text = editable(decodeFile(bytes).text);
    return { surfaces: [text], result: () => encodeUtf8(text.result()) };
  }
  const messages: EditableBody[] = [];
  for (let at = 0, length = 0; at < bytes.length; at += length) {
    length = lengthAt(bytes, at) || bytes.length - at;
    messages.push(editableMessage(bytes.subarray(at, at + length)));
  }
  return {
    surfaces: messages.flatMap(({ surfaces }) => surfaces),
    result: () => concatBytes(messages.map((message) => message.result())),
  };
}
