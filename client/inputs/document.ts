import {
  type Disposable,
  type Position,
  Range,
  type TextDocument,
  type TextDocumentContentChangeEvent,
  type Uri,
  workspace,
} from 'vscode';
import type { SourceAddress } from '../protocol';
import { CHUNK_SIZE, type Chunk, type InputSource } from './input-source';

/** An open document, or a selection in it that moves and stretches with the edits. */
export class DocumentSource implements InputSource {
  readonly uri: Uri;
  private readonly isSelection: boolean;
  private start: number;
  private end: number;
  /** How many characters have been read, or nothing before the first chunk. */
  private read?: number;
  private readonly listener: Disposable;

  constructor(
    private readonly document: TextDocument,
    onChange: () => void,
    selection?: Range,
  ) {
    const range = selection ?? new Range(0, 0, document.lineCount, 0);
    this.isSelection = selection !== undefined;
    this.uri = document.uri;
    this.start = document.offsetAt(range.start);
    this.end = document.offsetAt(range.end);
    this.listener = workspace.onDidChangeTextDocument((event) => {
      if (event.document !== document || event.contentChanges.length === 0) return;
      for (const change of event.contentChanges) this.track(change);
      onChange();
    });
  }

  get origin(): Position {
    return this.document.positionAt(this.start);
  }

  get selection(): SourceAddress['selection'] {
    return this.isSelection ? [this.start, this.end] : undefined;
  }

  async next(): Promise<Chunk | undefined> {
    const { document, start, end } = this;
    const isFirst = this.read === undefined;
    const from = start + (this.read ?? 0);
    const to = Math.min(end, from + CHUNK_SIZE);
    const data = document.getText(new Range(document.positionAt(from), document.positionAt(to)));
    this.read = from + data.length - start;
    return data || isFirst ? { data, isFirst, progress: this.read / (end - start || 1) } : undefined;
  }

  async readAll(): Promise<Uint8Array> {
    const { document, start, end } = this;
    return Buffer.from(document.getText(new Range(document.positionAt(start), document.positionAt(end))));
  }

  rewind(): void {
    this.read = undefined;
  }

  dispose(): void {
    this.listener.dispose();
  }

  private track({ rangeOffset, rangeLength, text }: TextDocumentContentChangeEvent): void {
    if (rangeOffset > this.end) return;
    if (rangeOffset === this.end && this.isSelection && this.start < this.end) {
      // Text at its end may complete its last line. Further lines are a log's next responses.
      if (this.document.positionAt(this.end).character > 0) this.end += text.search(/[\r\n]|$/);
      return;
    }
    const growth = text.length - rangeLength;
    const changeEnd = rangeOffset + rangeLength;
    if (rangeOffset < this.start && changeEnd <= this.start) {
      this.start += growth;
    } else {
      if (rangeOffset < this.start + (this.read ?? 0)) this.rewind();
      this.start = Math.min(this.start, rangeOffset);
    }
    this.end = Math.max(this.end, changeEnd) + growth;
  }
}
