import { spawn } from 'node:child_process';
import { createProtocolConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';

/** What an editor of today announces. */
const CAPABILITIES = {
  textDocument: {
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } }, isPreferredSupport: true },
    hover: { contentFormat: ['markdown'] },
  },
  workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ['create'] } },
};

/** A language server on standard input and output, and the few calls that a client makes. */
export async function startServer(command: string[], initialize: object = {}) {
  const child = spawn(process.execPath, command, { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createProtocolConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const listeners = new Set<(params) => void>();
  connection.onNotification('textDocument/publishDiagnostics', (params) => {
    for (const listener of listeners) listener(params);
  });
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: null,
    capabilities: CAPABILITIES,
    ...initialize,
  });
  let written: Promise<unknown> = Promise.resolve();
  const notify = (method: string, params: object) => {
    written = connection.sendNotification(method, params);
  };
  notify('initialized', {});
  return {
    notify,
    // biome-ignore lint/suspicious/noExplicitAny: each test knows its own result.
    ask: (method: string, params: object) => connection.sendRequest<any>(method, params),
    answer: (method: string, handler: (params) => unknown) => connection.onRequest(method, handler),
    open: (uri: string, text: string, languageId = '') =>
      notify('textDocument/didOpen', { textDocument: { uri, languageId, version: 1, text } }),
    change: (uri: string, version: number, text: string, range?: object) =>
      notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges: [{ text, range }] }),
    /** The next diagnostics that are published for a document, or for that version of it. */
    diagnostics: (uri: string, version?: number) =>
      new Promise<{ code: string; codeDescription: { href: string }; range: object }[]>((resolve) => {
        listeners.add(function listener(params) {
          if (params.uri !== uri || (version && params.version !== version)) return;
          listeners.delete(listener);
          resolve(params.diagnostics);
        });
      }),
    async stop() {
      // A notification that is still queued would be written to a closed pipe.
      await written;
      connection.dispose();
      child.kill();
    },
  };
}
