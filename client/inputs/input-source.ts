import type { Disposable, Position, Uri } from 'vscode';
import type { SourceAddress } from '../protocol';

/** Small enough that handing one to the worker never stalls the extension host. */
export const CHUNK_SIZE = 1024 * 1024;

export interface Chunk {
  data: string | Uint8Array;
  /** The input starts with this chunk: whatever was read before no longer holds. */
  isFirst: boolean;
  /** How much of the input is read with this chunk, from 0 to 1. */
  progress: number;
}

/** An input that may grow or change while the panel shows it. */
export interface InputSource extends Disposable {
  readonly uri: Uri;
  /** Where the input starts in its document. */
  readonly origin: Position;
  /** Only if the input is a part of its document. */
  readonly selection?: SourceAddress['selection'];
  /** The next unread chunk. After a change to what was read, that is the first again. */
  next(): Promise<Chunk | undefined>;
  rewind(): void;
  /** The input as it is now. Of a huge file, only enough to exceed the limit of a document. */
  readAll(): Promise<Uint8Array>;
}

/** Opens a source, which calls `onChange` whenever there may be something new to read. */
export type OpenSource = (onChange: () => void) => InputSource;
