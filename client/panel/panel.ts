import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { CancellationError, Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import { asTexts, defineMessages } from '../../shared/ide';
import { showDocs } from '../docs';
import type { OpenSource } from '../inputs/input-source';
import { type HostApi, type ReadOptions, SESSION_VERSION, type Session, type WebviewApi } from '../protocol';
import { type Connection, connect } from '../rpc';
import { loadPage, openWebview } from '../webview-shell';
import { columnsOf, selectInSource } from './editors';
import { exportsOf } from './exports';
import { InputReader } from './input-reader';
import { SchemaFile } from './schema-file';
import { pickSchema } from './schema-picker';
import type { Snapshots } from './snapshots';
import { WorkerThread } from './worker-thread';

const texts = asTexts(
  defineMessages('panel', {
    title: 'Response',
    invalidSchema: '{name} is not a JSON Schema. It must contain a JSON object.',
  }),
);

/** A panel that the editor has brought back after a reload, with what it showed. */
export interface RestoredPanel {
  view: WebviewPanel;
  session: Session;
  schemaFile?: SchemaFile;
}

/** Connects the webview to the worker, for one input at a time. */
export class ResponsePanel {
  readonly view: WebviewPanel;
  private readonly worker: WorkerThread;
  private readonly page: Connection<WebviewApi>;
  private reader: InputReader;
  private sourceId: string;
  private schemaFile?: SchemaFile;
  /** The id of the source that is being recorded. */
  private recordedId?: string;

  constructor(extensionUri: Uri, snapshots: Snapshots, openSource: OpenSource, restored?: RestoredPanel) {
    this.sourceId = restored?.session.sourceId ?? randomUUID();
    this.worker = new WorkerThread(Uri.joinPath(extensionUri, 'dist', 'worker.js').fsPath, (error) =>
      this.reader.fail(error),
    );
    if (restored) loadPage(restored.view, extensionUri, 'response');
    this.view =
      restored?.view ?? openWebview(extensionUri, { name: 'response', title: texts.title(), preserveFocus: true });
    const { webview } = this.view;
    this.page = connect((message) => webview.postMessage(message), this.hostApi(extensionUri, snapshots));
    this.reader = this.read(openSource, restored && { ...restored.session, schema: restored.schemaFile?.schema });
    this.followSchema(restored?.schemaFile);
    webview.onDidReceiveMessage(this.page.receive);
    this.view.onDidDispose(() => {
      this.reader.dispose();
      this.followSchema(undefined);
      this.worker.stop();
    });
  }

  show(openSource: OpenSource): void {
    this.reader.dispose();
    this.sourceId = randomUUID();
    this.followSchema(undefined);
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

  private read(openSource: OpenSource, earlier?: Session & ReadOptions): InputReader {
    return new InputReader(openSource, this.worker, () => this.publish(), earlier);
  }

  private followSchema(file: SchemaFile | undefined): void {
    this.schemaFile?.dispose();
    this.schemaFile = file;
    file?.onDidChange(() => this.reader.readAgain({ schema: file.schema }));
  }

  private async chooseSchema(): Promise<void> {
    const choice = await pickSchema();
    if (!choice) return;
    const file = choice.uri && (await SchemaFile.open(choice.uri));
    if (file && file.schema === undefined) {
      file.dispose();
      throw new Error(texts.invalidSchema({ name: file.name }));
    }
    this.followSchema(file);
    this.reader.readAgain({ schema: file?.schema });
  }

  private publish(): void {
    const { source, options, status, revision, totals, landmark, replacements } = this.reader;
    const { sourceId, schemaFile } = this;
    const session: Session = {
      version: SESSION_VERSION,
      sourceId,
      source: { uri: String(source.uri), selection: source.selection },
      adapter: options.adapter,
      schemaUri: schemaFile?.uri.toString(),
      landmark,
      replacements,
    };
    const state = {
      session,
      sourceName: posix.basename(source.uri.path),
      firstLine: source.origin.line,
      schemaName: schemaFile?.name,
      isSchemaBroken: schemaFile !== undefined && schemaFile.schema === undefined,
      status,
      revision,
      totals,
      isWaiting: this.recordedId === sourceId && this.reader.isEmpty,
    };
    void this.page.call('show', state);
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
      chooseSchema: () => this.chooseSchema(),
      cancel: () => this.reader.cancel(),
      retry: () => this.reader.readAgain(),
      // Brackets would make links in a notification, and a message may quote a file.
      showError: (message) => void window.showErrorMessage(message.replaceAll('](', '] (')),
    };
  }
}
