import { commands, Disposable, window } from 'vscode';
import { asTexts, defineMessages } from '../../shared/ide';
import type { LanguageServer } from './language-server';
import { createReportDocument } from './report-document';

const texts = asTexts(
  defineMessages('check-schema-command', {
    title: 'Schema check',
    noEditor: 'Open or select a JSON Schema, a list of tools, or the result of tools/list first.',
    atLine: 'Line {line}: {message}',
  }),
);

/** "Check schema against vendors" reads the selection, or else the whole document. */
export function registerCheckSchema(server: LanguageServer): Disposable {
  const report = createReportDocument('llm-dialect-schema', texts.title());

  async function checkSchema(): Promise<void> {
    const { document, selection } = window.activeTextEditor ?? {};
    if (!document || !selection) return void window.showInformationMessage(texts.noEditor());
    const range = selection.isEmpty ? undefined : selection;
    const firstLine = range?.start.line ?? 0;
    const result = await server.ask('checkSchema', { text: document.getText(range), firstLine });
    if ('markdown' in result) return report.show(result.markdown);
    const { message, position } = result;
    const line = position && String(firstLine + position.line + 1);
    void window.showWarningMessage(line ? texts.atLine({ line, message }) : message);
  }

  return Disposable.from(report, commands.registerCommand('llmDialect.checkSchema', checkSchema));
}
