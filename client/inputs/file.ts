import { Disposable, Position, type TextDocument, type Uri, window, workspace } from 'vscode';
import { DiskSource } from './disk';
import { DocumentSource } from './document';
import type { Chunk, InputSource } from './input-source';

/** A whole file: its document while that is in view or has unsaved edits, and otherwise its bytes on disk. */
export class FileSource implements InputSource {
  readonly origin = new Position(0, 0);
  private current?: { document?: TextDocument; source: InputSource };
  private readonly listeners: Disposable;

  constructor(
    readonly uri: Uri,
    private readonly onChange: () => void,
  ) {
    this.listeners = Disposable.from(
      workspace.onDidChangeTextDocument(({ document }) => this.isOurs(document) && onChange()),
      workspace.onDidCloseTextDocument((document) => this.isOurs(document) && onChange()),
      window.onDidChangeVisibleTextEditors(() => this.current?.document !== this.liveDocument() && onChange()),
    );
  }

  next(): Promise<Chunk | undefined> {
    return this.source.next();
  }

  readAll(): Promise<Uint8Array> {
    return this.source.readAll();
  }

  rewind(): void {
    this.current?.source.rewind();
  }

  dispose(): void {
    this.listeners.dispose();
    this.current?.source.dispose();
  }

  private get source(): InputSource {
    const document = this.liveDocument();
    if (!this.current || this.current.document !== document) {
      this.current?.source.dispose();
      const source = document ? new DocumentSource(document, this.onChange) : new DiskSource(this.uri, this.onChange);
      this.current = { document, source };
    }
    return this.current.source;
  }

  /** The editor does not always reload a hidden document when its file grows. */
  private liveDocument(): TextDocument | undefined {
    const document = workspace.textDocuments.find((open) => this.isOurs(open));
    const isLive = document?.isDirty || window.visibleTextEditors.some((editor) => editor.document === document);
    return isLive ? document : undefined;
  }

  private isOurs({ uri }: TextDocument): boolean {
    return uri.toString() === this.uri.toString();
  }
}
