import { commands, type Disposable, type Uri, type WebviewPanel, window } from 'vscode';
import type { ModelRow } from '../../shared/ide';
import { connect, type Message } from '../rpc';
import { openWebview } from '../webview-shell';
import type { LanguageServer } from './language-server';

/** What the page may ask of the extension. */
export interface MatrixHost {
  rows(): Promise<ModelRow[]>;
}

export function registerMatrixView(server: LanguageServer, extensionUri: Uri): Disposable {
  let panel: WebviewPanel | undefined;
  return commands.registerCommand('llmDialect.showMatrix', () => {
    if (panel) return panel.reveal();
    const uri = window.activeTextEditor?.document.uri.toString();
    const opened = openWebview(extensionUri, { name: 'matrix', title: 'Capability matrix' });
    const host: MatrixHost = { rows: () => server.ask('matrix', { uri }) };
    const { receive } = connect((message) => panel === opened && opened.webview.postMessage(message), host);
    opened.webview.onDidReceiveMessage((message: Message) => receive(message));
    opened.onDidDispose(() => {
      panel = undefined;
    });
    panel = opened;
  });
}
