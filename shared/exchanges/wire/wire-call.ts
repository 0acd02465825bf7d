import type { Header } from '../../capture/containers/container';

export const ENDINGS = ['complete', 'upstream-broke', 'client-aborted', 'unreachable', 'stopped', 'too-large'] as const;

/** How an exchange ended. docs/record.md explains each. */
export type WireEnding = (typeof ENDINGS)[number];

export interface WireChunk {
  bytes: Uint8Array;
  /** Milliseconds after the start of the request. */
  time: number;
}

/** An HTTP call as it went over the wire: what `record` writes, and what `replay` serves. */
export interface WireCall {
  /** Milliseconds since 1970. */
  startedAt: number;
  method: string;
  /** Empty if the capture does not have it. */
  url: string;
  requestHeaders: readonly Header[];
  request: Uint8Array | undefined;
  /** 0 if no response came. */
  status: number;
  headers: readonly Header[];
  /** Milliseconds until the head of the response. */
  wait: number;
  chunks: readonly WireChunk[];
  /** Milliseconds until the end. */
  duration: number;
  ending: WireEnding;
  /** Why it did not end well, in words. */
  failure?: string | undefined;
}

/** Cuts a body at the recorded borders. If they do not add up, as after an edit, the last chunk takes the rest. */
export function cutAt(body: Uint8Array, borders: readonly { size: number; time: number }[]): WireChunk[] {
  let offset = 0;
  return borders
    .map(({ size, time }, index) => {
      const start = offset;
      offset = index === borders.length - 1 ? body.length : offset + size;
      return { bytes: body.subarray(start, offset), time };
    })
    .filter(({ bytes }) => bytes.length > 0);
}

export const bordersOf = (chunks: readonly WireChunk[]): { size: number; time: number }[] =>
  chunks.map(({ bytes, time }) => ({ size: bytes.length, time }));
