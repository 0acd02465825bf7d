import { Decompress } from 'fflate';
import { MAX_DECOMPRESSED_SIZE } from '../base/limits';
import { UNREAD, type Unread } from './containers/unread';
import type { Decoder } from './types';

/** Deflate expands data at most about a thousand times, so one slice gives at most 16 MB. */
const SLICE_SIZE = 1 << 14;

/** How much may still be decompressed. All that one input holds shares it, so that many small bombs add up. */
export interface DecompressionBudget {
  left: number;
}

export const fullBudget = (): DecompressionBudget => ({ left: MAX_DECOMPRESSED_SIZE });

export const isGzip = (head: Uint8Array): boolean => head[0] === 0x1f && head[1] === 0x8b;

/** Decompresses gzip or deflate. What came before a fault or the limit is passed on. */
export function decompressor(output: Decoder, budget: DecompressionBudget, stop: (reason: Unread) => void): Decoder {
  let fault: Unread | undefined;
  const inflated: Uint8Array[] = [];
  const stream = new Decompress((bytes) => inflated.push(bytes));

  function inflate(slice: Uint8Array, isLast: boolean): void {
    try {
      stream.push(slice, isLast);
    } catch {
      fault = UNREAD.corrupt();
    }
    for (const bytes of inflated.splice(0)) {
      const allowed = bytes.subarray(0, budget.left);
      if (allowed.length < bytes.length) fault = UNREAD.inflated();
      budget.left -= allowed.length;
      output.push(allowed);
    }
    if (fault) stop(fault);
  }

  return {
    push(bytes): void {
      // The caller may reuse its buffer, and the stream keeps a reference to it.
      for (let at = 0; at < bytes.length && !fault; at += SLICE_SIZE)
        inflate(new Uint8Array(bytes.subarray(at, at + SLICE_SIZE)), false);
    },
    end(): void {
      if (!fault) inflate(new Uint8Array(), true);
      output.end();
    },
  };
}
