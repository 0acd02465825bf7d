import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { concatBytes } from '../base/bytes';
import { eventStreamDecoder, messageLength, PRELUDE_SIZE } from './aws-event-stream';
import { type DecompressionBudget, decompressor, isGzip } from './gzip';
import type { ByteSink, Decoder } from './types';

// Decoding in slices keeps every string short, and most of them one byte wide.
const SLICE_SIZE = 1 << 16;

function textDecoder(head: Uint8Array, sink: ByteSink): Decoder {
  const decoder = new TextDecoder(getBOMEncoding(head) ?? 'utf-8');
  return {
    push(bytes: Uint8Array): void {
      for (let at = 0; at < bytes.length; at += SLICE_SIZE) {
        const slice = bytes.length > SLICE_SIZE ? bytes.subarray(at, at + SLICE_SIZE) : bytes;
        sink.text(decoder.decode(slice, { stream: true }));
      }
    },
    end: (): void => sink.text(decoder.decode()),
  };
}

/** Turns bytes into text, or into messages if they are an AWS event stream. Either may be in gzip. */
export class ByteReader implements Decoder {
  private head: Uint8Array = new Uint8Array();
  private decoder: Decoder | undefined;

  /** @param budget Unset for bytes that were decompressed already. */
  constructor(
    private readonly sink: ByteSink,
    private readonly budget?: DecompressionBudget,
  ) {}

  push(bytes: Uint8Array): void {
    if (this.decoder) {
      this.decoder.push(bytes);
      return;
    }
    const head = this.head.length > 0 ? concatBytes([this.head, bytes]) : bytes;
    const [first = 0] = head;
    // No BOM, gzip header or length of a message starts with a letter or a line break.
    const isText = first >= 0x09 && first < 0xef && first !== 0x1f;
    if (isText || head.length >= PRELUDE_SIZE) this.begin(head, !isText && messageLength(head, 0) > 0);
    // The caller may reuse its buffer.
    else this.head = new Uint8Array(head);
  }

  end(): void {
    if (!this.decoder) this.begin(this.head, false);
    this.decoder?.end();
  }

  private begin(head: Uint8Array, isEventStream: boolean): void {
    const { sink, budget } = this;
    if (budget && isGzip(head)) this.decoder = decompressor(new ByteReader(sink), budget, sink.unread);
    else this.decoder = isEventStream ? eventStreamDecoder(sink) : textDecoder(head, sink);
    this.decoder.push(head);
  }
}
