import { commands, type Disposable, type Uri, type WebviewPanel, window } from 'vscode';
import { asTexts, defineMessages, MATRIX_CHANGED, type MatrixPage, type MatrixQuery } from '../../shared/ide';
import { connect, type RpcMessage } from '../rpc';
import { openWebview } from '../webview-shell';
import type { LanguageServer } from './language-server';

const texts = asTexts(
  defineMessages('matrix-command', {
    title: 'Capability matrix',
  }),
);

/** What the page may ask of the extension. */
export interface MatrixHost {
  search(query: MatrixQuery): Promise<MatrixPage>;
}

/** What the extension may ask of the page. */
export interface MatrixView {
  refresh(): void;
}

export function registerMatrixView(server: LanguageServer, extensionUri: Uri): Disposable {
  let view: { panel: WebviewPanel; refresh(): void } | undefined;
  /** The file whose workspace file applies. */
  let uri: string | undefined;

  function open(): void {
    const panel = openWebview(extensionUri, { name: 'matrix', title: texts.title() });
    const host: MatrixHost = { search: (query) => server.ask('matrix', { ...query, uri }) };
    const page = connect<MatrixView>((message) => view?.panel === panel && panel.webview.postMessage(message), host);
    const refresh = (): void => void page.call('refresh');
    // If the server does not start, the page's own search says so.
    const listening = server.start().then(
      (client) => client.onNotification(MATRIX_CHANGED, refresh),
      () => undefined,
    );
    panel.webview.onDidReceiveMessage((message: RpcMessage) => page.receive(message));
    panel.onDidDispose(async () => {
      view = undefined;
      (await listening)?.dispose();
    });
    view = { panel, refresh };
  }

  return commands.registerCommand('llmDialect.showMatrix', () => {
    uri = window.activeTextEditor?.document.uri.toString() ?? uri;
    if (!view) return open();
    view.panel.reveal();
    view.refresh();
  });
}
