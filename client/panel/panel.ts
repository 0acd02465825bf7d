import { posix } from 'node:path';
import { CancellationError, Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import { asTexts, defineMessages } from '../../shared/ide';
import { showDocs } from '../docs';
import type { OpenSource } from '../inputs/input-source';
import type { HostApi, WebviewApi } from '../protocol';
import { type Connection, connect } from '../rpc';
import { openWebview } from '../webview-shell';
import { columnsOf, selectInSource } from './editors';
import { exportsOf } from './exports';
import { InputReader } from './input-reader';
import { pickSchema } from './schema-picker';
import type { Snapshots } from './snapshots';
import { WorkerThread } from './worker-thread';

const texts = asTexts(
  defineMessages('panel', {
    title: 'Response',
  }),
);

/** Connects the webview to the worker, for one input at a time. */
export class ResponsePanel {
  readonly view: WebviewPanel;
  private readonly worker: WorkerThread;
  private readonly page: Connection<WebviewApi>;
  private reader: InputReader;
  private sourceId = 0;
  private schemaName?: string;
  /** The id of the source that is being recorded. */
  private recordedId?: number;

  constructor(extensionUri: Uri, snapshots: Snapshots, openSource: OpenSource) {
    this.worker = new WorkerThread(Uri.joinPath(extensionUri, 'dist', 'worker.js').fsPath, (error) =>
      this.reader.fail(error),
    );
    this.view = openWebview(extensionUri, { name: 'response', title: texts.title(), preserveFocus: true });
    const { webview } = this.view;
    this.page = connect((message) => webview.postMessage(message), this.hostApi(extensionUri, snapshots));
    this.reader = this.read(openSource);
    webview.onDidReceiveMessage(this.page.receive);
    this.view.onDidDispose(() => {
      this.reader.dispose();
      this.worker.stop();
    });
  }

  show(openSource: OpenSource): void {
    this.reader.dispose();
    this.sourceId++;
    this.schemaName = undefined;
    this.reader = this.read(openSource);
    const { viewColumn } = this.view;
    const columns = columnsOf(this.reader.source.uri);
    const wouldCoverSource = columns.length === 1 && columns[0] === viewColumn;
    this.view.reveal(wouldCoverSource ? ViewColumn.Beside : viewColumn, true);
  }

  /** Until `ended`, the current source is a recording, so it is no fault that it is empty. */
  async awaitTraffic(ended: Promise<void>): Promise<void> {
    this.recordedId = this.sourceId;
    await ended;
    this.recordedId = undefined;
    if (!this.reader.isDisposed) this.publish();
  }

  private read(openSource: OpenSource): InputReader {
    return new InputReader(openSource, this.worker, () => this.publish());
  }

  private publish(): void {
    const { source, options, status, revision, totals } = this.reader;
    const { sourceId, schemaName } = this;
    const sourceName = posix.basename(source.uri.path);
    const firstLine = source.origin.line;
    const state = { sourceId, sourceName, firstLine, adapter: options.adapter, schemaName, status, revision, totals };
    void this.page.call('show', { ...state, isWaiting: this.recordedId === sourceId && this.reader.isEmpty });
  }

  private hostApi(extensionUri: Uri, snapshots: Snapshots): HostApi {
    return {
      ...exportsOf(this.worker, snapshots, this.view, () => this.reader.source.readAll()),
      ready: () => this.publish(),
      query: (name, params) =>
        this.worker.call('query', name, params as never).catch((error) => {
          // The worker was stopped, so the view that asked is about to be replaced.
          if (!(error instanceof CancellationError)) throw error;
        }),
      select: (range) => selectInSource(this.reader.source, range, this.view),
      explain: ({ code, rule }) => showDocs(extensionUri, rule ? 'rules' : 'diagnoses', rule ?? code),
      setAdapter: (adapter) => this.reader.readAgain({ adapter: adapter || undefined }),
      chooseSchema: async () => {
        const choice = await pickSchema();
        if (!choice) return;
        this.schemaName = choice.name;
        this.reader.readAgain({ schema: choice.schema });
      },
      cancel: () => this.reader.cancel(),
      retry: () => this.reader.readAgain(),
      // Brackets would make links in a notification, and a message may quote a file.
      showError: (message) => void window.showErrorMessage(message.replaceAll('](', '] (')),
    };
  }
}
