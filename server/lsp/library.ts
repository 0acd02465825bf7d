// The one place that imports values of this package. For each such import, a bundle copies its 400 exports at start.

export type * from 'vscode-languageserver/node';
export {
  CodeActionKind,
  CompletionItemKind,
  CreateFile,
  createConnection,
  DiagnosticSeverity,
  DidChangeWatchedFilesNotification,
  ErrorCodes,
  InsertTextFormat,
  MarkupKind,
  NotebookDocuments,
  ResponseError,
  TextDocumentSyncKind,
  TextDocuments,
} from 'vscode-languageserver/node';
