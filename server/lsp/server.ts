import { version } from '../../package.json';
import type { ClientOptions } from '../../shared/ide';
import { WORKSPACE_FILE } from '../../shared/ide';
import { codeActions, FIX_ALL } from './code-actions';
import { codeLenses } from './code-lens';
import { completion } from './completion';
import { publishDiagnostics } from './diagnostics';
import { Documents, pathOf } from './documents';
import { hover } from './hover';
import {
  CodeActionKind,
  createConnection,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  type InitializeResult,
  TextDocumentSyncKind,
} from './library';
import { answerRequests } from './requests';

export function serve(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new Documents();
  let client: ClientOptions = {};
  let capabilities: InitializeParams['capabilities'] = {};

  connection.onInitialize((params): InitializeResult => {
    client = params.initializationOptions ?? {};
    capabilities = params.capabilities;
    const roots = params.workspaceFolders?.map(({ uri }) => uri) ?? [params.rootUri ?? undefined];
    documents.folders = roots.flatMap((uri) => pathOf(uri) ?? []);
    return {
      serverInfo: { name: 'llm-dialect', version },
      capabilities: {
        textDocumentSync: TextDocumentSyncKind.Incremental,
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
        completionProvider: { triggerCharacters: ['"', "'"] },
        hoverProvider: true,
        codeLensProvider: client.hasPreview ? {} : undefined,
      },
    };
  });
  connection.onInitialized(() => {
    if (!capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    void connection.client.register(DidChangeWatchedFilesNotification.type, {
      watchers: [{ globPattern: `**/${WORKSPACE_FILE}` }],
    });
  });

  publishDiagnostics(connection, documents, () => client);
  connection.onCodeAction((params) => codeActions(documents, params));
  connection.onCompletion((params) =>
    completion(documents, params, capabilities.textDocument?.completion?.completionItem?.snippetSupport === true),
  );
  connection.onHover((params) => hover(documents, params));
  connection.onCodeLens(({ textDocument }) => codeLenses(documents, textDocument.uri));
  answerRequests(connection, documents);

  documents.open.listen(connection);
  connection.listen();
}
