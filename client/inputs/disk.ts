import { createReadStream } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { Position, type Uri } from 'vscode';
import { MAX_DOCUMENT_SIZE } from '../../shared/ide';
import { CHUNK_SIZE, type Chunk, type InputSource } from './input-source';

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** A file's bytes, streamed. This reaches the files that VS Code hides from extensions: huge and binary ones. */
export class DiskSource implements InputSource {
  readonly origin = new Position(0, 0);
  /** The last chunk, with the state of the file when it was read. */
  private last?: { data: Buffer; end: number; size: number; mtimeMs: number };
  /** Kept apart from `last`, which a read that is under way will set. */
  private startsOver = false;

  constructor(readonly uri: Uri) {}

  async next(): Promise<Chunk | undefined> {
    const file = await open(this.uri.fsPath);
    try {
      const { size, mtimeMs } = await file.stat();
      if (this.startsOver || (await this.wasRewritten(file, size, mtimeMs))) {
        this.last = undefined;
        this.startsOver = false;
      }
      const isFirst = !this.last;
      const start = this.last?.end ?? 0;
      const data = await readAt(file, start, Math.min(CHUNK_SIZE, size - start));
      if (data.length === 0 && !isFirst) return undefined;
      this.last = { data, end: start + data.length, size, mtimeMs };
      return { data, isFirst, progress: this.last.end / (size || 1) };
    } finally {
      await file.close();
    }
  }

  readAll(): Promise<Uint8Array> {
    return buffer(createReadStream(this.uri.fsPath, { end: MAX_DOCUMENT_SIZE }));
  }

  rewind(): void {
    this.startsOver = true;
  }

  /** No file stays open between two chunks. */
  dispose(): void {}

  /** A file that grew, and still has the last chunk in its place, counts as appended to. */
  private async wasRewritten(file: FileHandle, size: number, mtimeMs: number): Promise<boolean> {
    const { last } = this;
    if (!last || (size === last.size && mtimeMs === last.mtimeMs)) return false;
    return size <= last.size || !last.data.equals(await readAt(file, last.end - last.data.length, last.data.length));
  }
}
