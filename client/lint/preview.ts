import {
  commands,
  Disposable,
  languages,
  Position,
  type TextDocument,
  type TextDocumentChangeEvent,
  type TextDocumentContentChangeEvent,
  window,
  workspace,
} from 'vscode';
import { type At, asTexts, defineMessages, PREVIEW_COMMAND } from '../../shared/ide';
import { isForServer, type LanguageServer } from './language-server';
import { createReportDocument } from './report-document';

const texts = asTexts(
  defineMessages('preview-command', {
    title: 'Request preview',
    configGone: 'The config no longer exists.',
  }),
);

const TYPING_PAUSE_MS = 300;

const documentAt = (uri: string): TextDocument | undefined =>
  workspace.textDocuments.find((document) => String(document.uri) === uri);

/** The preview follows its config through edits, its own and those of the workspace file. */
export function registerPreview(server: LanguageServer): Disposable {
  const report = createReportDocument('llm-dialect-request', texts.title());
  const textAt = async (at: At): Promise<string> => (await server.ask('preview', at)) ?? texts.configGone();
  let config: { uri: string; offset: number } | undefined;
  let timer: NodeJS.Timeout | undefined;

  async function preview(at: At): Promise<void> {
    const { line, character } = at.position;
    const document = documentAt(at.uri);
    config = document && { uri: at.uri, offset: document.offsetAt(new Position(line, character)) };
    await report.show(await textAt(at));
  }

  async function refresh(): Promise<void> {
    const followed = config;
    const document = followed && documentAt(followed.uri);
    const isVisible = window.visibleTextEditors.some((editor) => String(editor.document.uri) === String(report.uri));
    if (!followed || !document || !isVisible) return;
    const { line, character } = document.positionAt(followed.offset);
    const text = await textAt({ uri: followed.uri, position: { line, character } });
    if (followed === config) report.update(text);
  }

  function refreshSoon(): void {
    clearTimeout(timer);
    if (config) timer = setTimeout(refresh, TYPING_PAUSE_MS);
  }

  function onEdit({ document, contentChanges }: TextDocumentChangeEvent): void {
    if (!config || !isForServer(document)) return;
    if (String(document.uri) === config.uri) config.offset = contentChanges.reduce(offsetAfter, config.offset);
    refreshSoon();
  }

  return Disposable.from(
    report,
    commands.registerCommand(PREVIEW_COMMAND, preview),
    workspace.onDidChangeTextDocument(onEdit),
    // The server lints again when the workspace file changes on disk.
    languages.onDidChangeDiagnostics(refreshSoon),
    window.onDidChangeVisibleTextEditors(refreshSoon),
    new Disposable(() => clearTimeout(timer)),
  );
}

function offsetAfter(offset: number, { rangeOffset, rangeLength, text }: TextDocumentContentChangeEvent): number {
  if (rangeOffset + rangeLength <= offset) return offset + text.length - rangeLength;
  return Math.min(offset, rangeOffset + text.length);
}
