import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Uri, workspace } from 'vscode';
import { CHUNK_SIZE, type InputSource, type OpenSource } from '../inputs/input-source';
import type { Landmark, ReadOptions, Session, Status } from '../protocol';
import type { Totals } from '../views';
import type { WorkerThread } from './worker-thread';

/** Between two passes, so that typing or a busy log does not keep the worker busy. */
const PAUSE_MS = 200;
/** An input up to this size is simply read again after each change. */
const SMALL_INPUT = 4 * CHUNK_SIZE;
/** Of a larger one, only the appended text is read, until it has not changed for this long. */
const QUIET_MS = 30_000;

/** A text that is not saved belongs to the first folder of the window. */
const folderOf = (uri: Uri): string | undefined =>
  uri.scheme === 'file' ? dirname(uri.fsPath) : workspace.workspaceFolders?.[0]?.uri.fsPath;

const hasUnsavedEdits = (uri: Uri): boolean =>
  workspace.textDocuments.some((document) => document.isDirty && String(document.uri) === String(uri));

/** Feeds one source to the worker, and again whenever the source changes. */
export class InputReader {
  readonly source: InputSource;
  options: ReadOptions;
  status: Status = { phase: 'reading', progress: 0 };
  /** Absent until the worker has something to show. */
  totals?: Totals;
  revision = 0;
  isDisposed = false;
  landmark?: Landmark;
  replacements: number;
  private isStale = false;
  private size = 0;
  private loop?: AbortController;
  /** Set while the source counts as changing. */
  private quietTimer?: NodeJS.Timeout;
  /** The worker was told that more may come, so its results lack any half-written last event. */
  private mayGrow = false;
  /** The protocol of the pass that gave the landmark. */
  private lastAdapter?: string;

  constructor(
    openSource: OpenSource,
    private readonly worker: WorkerThread,
    private readonly onUpdate: () => void,
    earlier?: Session & ReadOptions,
  ) {
    this.landmark = earlier?.landmark;
    this.lastAdapter = earlier?.adapter;
    this.replacements = earlier?.replacements ?? 0;
    this.source = openSource(() => this.onChange());
    this.options = { folder: folderOf(this.source.uri), adapter: earlier?.adapter, schema: earlier?.schema };
    this.catchUp();
  }

  get isEmpty(): boolean {
    return this.size === 0;
  }

  readAgain(options: ReadOptions = {}): void {
    this.options = { ...this.options, ...options };
    this.source.rewind();
    this.catchUp();
  }

  cancel(): void {
    this.abandon({ phase: 'cancelled' });
  }

  fail({ message }: Error): void {
    this.abandon({ phase: 'failed', reason: message });
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.quietTimer);
    this.loop?.abort();
    if (this.status.phase === 'reading') this.worker.stop();
    this.source.dispose();
  }

  private onChange(): void {
    if (this.status.phase === 'cancelled') return;
    clearTimeout(this.quietTimer);
    this.quietTimer = setTimeout(() => {
      this.quietTimer = undefined;
      if (this.mayGrow) this.catchUp();
    }, QUIET_MS);
    this.catchUp();
  }

  private catchUp(): void {
    this.isStale = true;
    if (this.loop || this.isDisposed) return;
    this.loop = new AbortController();
    const { signal } = this.loop;
    this.readWhileStale(signal).catch((error: Error) => {
      if (!signal.aborted) this.fail(error);
    });
  }

  private async readWhileStale(signal: AbortSignal): Promise<void> {
    while (this.isStale) {
      this.isStale = false;
      if (!this.mayGrow) this.source.rewind();
      const { adapter } = this.options;
      // The user's own edit, or another protocol, may change any response of the same log.
      const isSameLog = hasUnsavedEdits(this.source.uri) || adapter !== this.lastAdapter;
      this.lastAdapter = adapter;
      await this.pushUnread(signal);
      this.mayGrow = this.quietTimer !== undefined && this.size > SMALL_INPUT;
      const { totals, landmark, isReplaced } = await this.worker.call('updateResults', this.mayGrow, this.landmark);
      if (isReplaced && !isSameLog && !hasUnsavedEdits(this.source.uri)) this.replacements++;
      this.totals = totals;
      this.landmark = landmark;
      this.revision++;
      this.report({ phase: 'done' });
      await sleep(PAUSE_MS, undefined, { signal });
    }
    this.loop = undefined;
  }

  private async pushUnread(signal: AbortSignal): Promise<void> {
    for (;;) {
      const chunk = await this.source.next();
      signal.throwIfAborted();
      if (!chunk) return;
      this.size = chunk.data.length + (chunk.isFirst ? 0 : this.size);
      this.report({ phase: 'reading', progress: chunk.progress });
      await this.worker.call('push', chunk.data, chunk.isFirst ? this.options : undefined);
    }
  }

  private abandon(status: Status): void {
    this.loop?.abort();
    this.loop = undefined;
    this.worker.stop();
    this.mayGrow = false;
    this.totals = undefined;
    this.report(status);
  }

  private report(status: Status): void {
    this.status = status;
    this.onUpdate();
  }
}
