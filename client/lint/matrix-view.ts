import { commands, type Disposable, type Uri, type WebviewPanel, window } from 'vscode';
import type { ModelRow } from '../../shared/ide';
import { asTexts, defineMessages } from '../../shared/ide';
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
  rows(): Promise<ModelRow[]>;
}

export function registerMatrixView(server: LanguageServer, extensionUri: Uri): Disposable {
  let panel: WebviewPanel | undefined;
  return commands.registerCommand('llmDialect.showMatrix', () => {
    if (panel) return panel.reveal();
    const uri = window.activeTextEditor?.document.uri.toString();
    const opened = openWebview(extensionUri, { name: 'matrix', title: texts.title() });
    const host: MatrixHost = { rows: () => server.ask('matrix', { uri }) };
    const { receive } = connect((message) => panel === opened && opened.webview.postMessage(message), host);
    opened.webview.onDidReceiveMessage((message: RpcMessage) => receive(message));
    opened.onDidDispose(() => {
      panel = undefined;
    });
    panel = opened;
  });
}
