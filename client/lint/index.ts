import { type ExtensionContext, type TextDocument, workspace } from 'vscode';
import { mightContainCalls } from '../../shared/ide';
import { registerInventory } from '../inventory';
import { registerCheckSchema } from './check-schema';
import { registerConvert } from './convert';
import { isForServer, LanguageServer } from './language-server';
import { registerLintRequest } from './lint-request';
import { registerMatrixView } from './matrix-view';
import { registerPreview } from './preview';
import { registerRuleDocs } from './rule-docs';

const TYPING_PAUSE_MILLISECONDS = 300;

const needsServer = (document: TextDocument): boolean =>
  isForServer(document) && mightContainCalls(document.getText(), document.fileName, document.languageId);

export function activateLinting(context: ExtensionContext): void {
  const { subscriptions, extensionUri } = context;
  const server = new LanguageServer(context.asAbsolutePath('dist/cli.js'));
  let timer: NodeJS.Timeout | undefined;

  function startIfNeeded(document: TextDocument): void {
    // The language client reports a failed start by itself.
    if (!server.isStarted && needsServer(document)) server.start().catch(() => undefined);
  }

  subscriptions.push(
    server,
    registerRuleDocs(extensionUri),
    registerPreview(server),
    registerConvert(server),
    registerLintRequest(server),
    registerCheckSchema(server),
    registerInventory(server),
    registerMatrixView(server, extensionUri),
    workspace.onDidOpenTextDocument(startIfNeeded),
    workspace.onDidChangeTextDocument(({ document }) => {
      if (server.isStarted || !isForServer(document)) return;
      clearTimeout(timer);
      timer = setTimeout(startIfNeeded, TYPING_PAUSE_MILLISECONDS, document);
    }),
  );
  // After activation, which should not wait for the language client to load.
  setImmediate(() => workspace.textDocuments.forEach(startIfNeeded));
}
