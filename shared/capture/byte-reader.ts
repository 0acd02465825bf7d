import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { concatBytes } from '../base/bytes';
import { eventStreamDecoder, messageLength, PRELUDE_SIZE } from './aws-event-stream';
import type { ByteSink, Decoder } from './types';

// Decoding in slices keeps every string short, and most of them one byte wide.
const SLICE_SIZE = 1 << 16;

function textDecoder(head: Uint8Array, sink: ByteSink): Decoder {
  const decoder = new TextDecoder(getBOMEncoding(head) ?? 'utf-8');
  return {
    push(bytes: Uint8Array): void {
      for (let at = 0; at < bytes.length; at += SLICE_SIZE) {
        sink.text(decoder.decode(bytes.subarray(at, at + SLICE_SIZE), { stream: true }));
      }
    },
    end: (): void => sink.text(decoder.decode()),
  };
}

/** Turns bytes into text, or into messages if they are an AWS event stream. */
export class ByteReader implements Decoder {
  private head: Uint8Array = new Uint8Array();
  private decoder: Decoder | undefined;

  constructor(private readonly sink: ByteSink) {}

  push(bytes: Uint8Array): void {
    const missing = this.decoder ? 0 : PRELUDE_SIZE - this.head.length;
    if (missing > 0) {
      const head = concatBytes([this.head, bytes.subarray(0, missing)]);
      this.head = head;
      const [first = 0] = head;
      // Neither a BOM nor a message's length starts with a letter or a line break.
      const isText = first >= 0x09 && first < 0xef;
      if (isText || head.length === PRELUDE_SIZE) this.begin(!isText && messageLength(head, 0) > 0);
    }
    this.decoder?.push(bytes.subarray(missing));
  }

  end(): void {
    if (!this.decoder) this.begin(false);
    this.decoder?.end();
  }

  private begin(isEventStream: boolean): void {
    this.decoder = isEventStream ? eventStreamDecoder(this.sink) : textDecoder(this.head, this.sink);
    this.decoder.push(this.head);
  }
}
