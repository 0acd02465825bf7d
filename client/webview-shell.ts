import { randomUUID } from 'node:crypto';
import { env, l10n, Uri, ViewColumn, type WebviewPanel, window } from 'vscode';

/** Opens a page beside the editor. */
export function openWebview(
  extensionUri: Uri,
  { name, title, preserveFocus }: { name: string; title: string; preserveFocus?: boolean },
): WebviewPanel {
  const panel = window.createWebviewPanel(
    `llmDialect.${name}`,
    title,
    { viewColumn: ViewColumn.Beside, preserveFocus },
    { enableFindWidget: true, retainContextWhenHidden: true },
  );
  loadPage(panel, extensionUri, name);
  return panel;
}

/**
 * Loads the page built from client/webview/<name>/main.tsx. It can load its own script and style sheet and nothing
 * else, and its `command:` links do not act.
 */
export function loadPage(panel: WebviewPanel, extensionUri: Uri, name: string): void {
  const root = Uri.joinPath(extensionUri, 'dist', 'webview');
  panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [root] };
  const asset = (extension: string): Uri => panel.webview.asWebviewUri(Uri.joinPath(root, `${name}.${extension}`));
  const nonce = randomUUID();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'`;
  const translation = l10n.bundle ? JSON.stringify(l10n.bundle).replaceAll('<', '\\u003c') : '';
  panel.iconPath = Uri.joinPath(extensionUri, 'client', 'media', 'icon.png');
  panel.webview.html = `<!DOCTYPE html>
<html lang="${l10n.bundle ? env.language : 'en'}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>LLM Dialect</title>
    <link nonce="${nonce}" rel="stylesheet" href="${asset('css')}">
    <script id="translation" type="application/json">${translation}</script>
  </head>
  <body><script nonce="${nonce}" src="${asset('js')}"></script></body>
</html>`;
}
