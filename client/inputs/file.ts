import { unwatchFile, watchFile } from 'node:fs';
import { Disposable, Position, type TextDocument, type Uri, window, workspace } from 'vscode';
import { DiskSource } from './disk';
import { DocumentSource } from './document';
import type { Chunk, InputSource } from './input-source';

/** Polling also works outside the workspace, on network drives, and after a log is rotated. */
const POLL_MS = 400;
/** How far apart in time a change on disk and the same change in the document may be reported. */
const RELOAD_MS = 2000;

/** A whole file: its document while that is in view or has unsaved edits, and otherwise its bytes on disk. */
export class FileSource implements InputSource {
  readonly origin = new Position(0, 0);
  private current?: { document?: TextDocument; source: InputSource };
  /** Until the file changes, its document and its bytes are the same, and going over to the other would only read it again. */
  private hasChanged = false;
  /** When the document last changed or was saved. */
  private syncedAt = 0;
  /** The editor has missed a change on disk, as it may just after the window was reloaded. */
  private isDocumentBehind = false;
  private reloadTimer?: NodeJS.Timeout;
  private readonly listeners: Disposable;

  constructor(
    readonly uri: Uri,
    private readonly onChange: () => void,
  ) {
    const onDisk = (): void => this.onDiskChange();
    watchFile(uri.fsPath, { interval: POLL_MS, persistent: false }, onDisk);
    this.listeners = Disposable.from(
      new Disposable(() => unwatchFile(uri.fsPath, onDisk)),
      workspace.onDidChangeTextDocument(({ document }) => {
        if (!this.isOurs(document)) return;
        this.hasChanged = true;
        this.syncedAt = Date.now();
        onChange();
      }),
      workspace.onDidSaveTextDocument((document) => {
        if (this.isOurs(document)) this.syncedAt = Date.now();
      }),
      workspace.onDidCloseTextDocument(() => this.mustSwitch() && onChange()),
      window.onDidChangeVisibleTextEditors(() => this.mustSwitch() && onChange()),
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
    clearTimeout(this.reloadTimer);
    this.listeners.dispose();
    this.current?.source.dispose();
  }

  private get source(): InputSource {
    if (!this.current || this.mustSwitch()) {
      const document = this.liveDocument();
      // Unsaved edits are a change too, as they may be discarded.
      this.hasChanged = document?.isDirty ?? false;
      this.current?.source.dispose();
      const source = document ? new DocumentSource(document, this.onChange) : new DiskSource(this.uri);
      this.current = { document, source };
    }
    return this.current.source;
  }

  private onDiskChange(): void {
    this.hasChanged = true;
    if (!this.current?.document || this.mustSwitch()) {
      this.onChange();
      return;
    }
    // A live document reports the change itself, once the editor has loaded it.
    const earliest = Date.now() - RELOAD_MS;
    this.reloadTimer ??= setTimeout(() => {
      this.reloadTimer = undefined;
      this.isDocumentBehind ||= this.syncedAt < earliest;
      if (this.mustSwitch()) this.onChange();
    }, RELOAD_MS);
  }

  private mustSwitch(): boolean {
    return this.hasChanged && this.current?.document !== this.liveDocument();
  }

  /** The editor does not always reload a hidden document when its file grows. */
  private liveDocument(): TextDocument | undefined {
    const document = workspace.textDocuments.find((open) => this.isOurs(open));
    const isVisible = window.visibleTextEditors.some((editor) => editor.document === document);
    return document?.isDirty || (isVisible && !this.isDocumentBehind) ? document : undefined;
  }

  private isOurs({ uri }: TextDocument): boolean {
    return uri.toString() === this.uri.toString();
  }
}
