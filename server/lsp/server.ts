import { version } from '../../package.json';
import type { ClientOptions } from '../../shared/ide';
import { asTexts, defineMessages, setLocale, WORKSPACE_FILE } from '../../shared/ide';
import { supportOf } from './client-support';
import { APPLY_EDIT, codeActions, FIX_ALL } from './code-actions';
import { codeLenses } from './code-lens';
import { Completions } from './completion';
import { publishDiagnostics } from './diagnostics';
import { Documents, pathOf } from './documents';
import { hover } from './hover';
import {
  CodeActionKind,
  createConnection,
  DidChangeWatchedFilesNotification,
  type DidChangeWorkspaceFoldersParams,
  ErrorCodes,
  type InitializeResult,
  ResponseError,
  TextDocumentSyncKind,
  type WorkspaceFolder,
} from './library';
import { answerRequests } from './requests';

const texts = asTexts(
  defineMessages('lifecycle-of-server', {
    isShutDown: 'The server has been shut down.',
  }),
);

export function serve(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new Documents();
  const completions = new Completions(documents);
  let client: ClientOptions = {};
  let support = supportOf({});

  connection.onInitialize((params): InitializeResult => {
    if (params.locale) setLocale(params.locale);
    client = params.initializationOptions ?? {};
    support = supportOf(params.capabilities);
    const roots = params.workspaceFolders?.map(({ uri }) => uri) ?? [params.rootUri ?? undefined];
    documents.folders = roots.flatMap((uri) => pathOf(uri) ?? []);
    return {
      serverInfo: { name: 'llm-dialect', version },
      capabilities: {
        textDocumentSync: TextDocumentSyncKind.Incremental,
        notebookDocumentSync: { notebookSelector: [{ notebook: '*' }] },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
        codeActionProvider: support.actionLiterals ? { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] } : true,
        executeCommandProvider: support.actionLiterals ? undefined : { commands: [APPLY_EDIT] },
        completionProvider: { triggerCharacters: ['"', "'"], resolveProvider: true },
        hoverProvider: true,
        codeLensProvider: client.hasPreview ? {} : undefined,
      },
    };
  });
  connection.onInitialized(() => {
    if (!support.watchedFiles) return;
    void connection.client.register(DidChangeWatchedFilesNotification.type, {
      watchers: [{ globPattern: `**/${WORKSPACE_FILE}` }],
    });
  });

  connection.onNotification('workspace/didChangeWorkspaceFolders', ({ event }: DidChangeWorkspaceFoldersParams) => {
    const pathsOf = (folders: WorkspaceFolder[]): string[] => folders.flatMap(({ uri }) => pathOf(uri) ?? []);
    const removed = pathsOf(event.removed);
    documents.folders = [...documents.folders.filter((folder) => !removed.includes(folder)), ...pathsOf(event.added)];
  });

  publishDiagnostics(connection, documents, () => client);
  const handlers = [
    connection.onCodeAction((params) => codeActions(documents, params, support)),
    connection.onExecuteCommand(({ arguments: [edit] = [] }) => connection.workspace.applyEdit({ edit })),
    connection.onCompletion((params) => completions.list(params, support)),
    connection.onCompletionResolve((item) => completions.resolve(item, support)),
    connection.onHover((params) => hover(documents, params, support)),
    connection.onCodeLens(({ textDocument }) => codeLenses(documents, textDocument.uri)),
    ...answerRequests(connection, documents),
  ];
  connection.onShutdown(() => {
    for (const handler of handlers) handler.dispose();
    connection.onRequest(() => new ResponseError(ErrorCodes.InvalidRequest, texts.isShutDown()));
  });

  documents.open.listen(connection);
  connection.listen();
}
