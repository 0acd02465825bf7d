import { pathToFileURL } from 'node:url';
import type { ClientOptions, Mark } from '../../shared/ide';
import { asTexts, defineMessages, isWorkspaceFile, SYNTAX_ERROR } from '../../shared/ide';
import { docsUrlOf } from '../rule-docs';
import type { Documents } from './documents';
import { type Connection, type Diagnostic, DiagnosticSeverity, type Range } from './library';

const texts = asTexts(
  defineMessages('server', {
    crashed: 'A document could not be checked: {stack}',
  }),
);

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};
// A check that is quicker than this runs at once. A slower one lets the edits that are queued behind it arrive first.
const QUICK_MILLISECONDS = 5;

export function toDiagnostic({ code, severity, message }: Mark, range: Range): Diagnostic {
  return {
    source: 'llm-dialect',
    code,
    codeDescription: { href: docsUrlOf(code) },
    severity: SEVERITIES[severity],
    message,
    range,
  };
}

export function publishDiagnostics(connection: Connection, documents: Documents, client: () => ClientOptions): void {
  const pending = new Set<string>();
  const costs = new Map<string, number>();

  /** The workspace files that have diagnostics though they are not open. */
  const markedWorkspaces = new Set<string>();

  /** A broken workspace file changes what is reported for a document, so it is reported even when it is closed. */
  function publishWorkspaceOf(uri: string): void {
    const lookup = documents.workspaceFor(uri);
    const { path, hasErrors } = lookup;
    if (!hasErrors || !path || markedWorkspaces.has(path) || documents.at(path)) return;
    markedWorkspaces.add(path);
    const diagnostics = documents.findingsOnDisk(lookup).map((finding) => toDiagnostic(finding, finding.range));
    void connection.sendDiagnostics({ uri: pathToFileURL(path).href, diagnostics });
  }

  function publish(uri: string): void {
    pending.delete(uri);
    const began = performance.now();
    try {
      const document = documents.open.get(uri);
      const showsSyntax = client().checksSyntaxOf?.includes(document?.languageId ?? '');
      const view = documents.viewOf(uri);
      const diagnostics = view?.marks
        .filter(({ code }) => !showsSyntax || code !== SYNTAX_ERROR.code)
        .map((finding) => toDiagnostic(finding, view.locate(finding.range).range));
      void connection.sendDiagnostics({ uri, version: document?.version, diagnostics: diagnostics ?? [] });
      if (document) costs.set(uri, performance.now() - began);
      publishWorkspaceOf(uri);
    } catch (error) {
      connection.console.error(texts.crashed({ stack: String((error as Error).stack) }));
    }
  }

  function schedule(uri: string): void {
    if (pending.has(uri)) return;
    const cost = costs.get(uri) ?? 0;
    if (cost < QUICK_MILLISECONDS) publish(uri);
    else publishAfterQueuedEdits(uri);
  }

  /** The connection handles one message in each turn of the event loop, so two turns without an edit mean that none waits. */
  function publishAfterQueuedEdits(uri: string): void {
    const versionOf = (): number | undefined => documents.open.get(uri)?.version;
    const version = versionOf();
    pending.add(uri);
    setImmediate(setImmediate, () => (versionOf() === version ? publish(uri) : publishAfterQueuedEdits(uri)));
  }

  function changed(uri: string): void {
    for (const each of [uri, ...documents.importersOf(uri)]) schedule(each);
  }

  function reload(): void {
    documents.workspaces.clearCache();
    documents.onWorkspaceChange?.();
    for (const path of markedWorkspaces)
      void connection.sendDiagnostics({ uri: pathToFileURL(path).href, diagnostics: [] });
    markedWorkspaces.clear();
    const cells = documents.notebooks.all.flatMap(({ cellUris }) => cellUris);
    for (const uri of [...documents.open.keys(), ...cells]) schedule(uri);
  }

  documents.open.onDidChangeContent(({ document: { uri } }) => (isWorkspaceFile(uri) ? reload() : changed(uri)));
  documents.open.onDidClose(({ document: { uri } }) => {
    costs.delete(uri);
    changed(uri);
    if (isWorkspaceFile(uri)) reload();
  });
  documents.notebooks.listen(connection, (cells) => {
    for (const uri of cells) schedule(uri);
  });
  connection.onDidChangeWatchedFiles(reload);
}
