import { commands, Disposable } from 'vscode';
import { type At, asTexts, defineMessages, PREVIEW_COMMAND } from '../../shared/ide';
import type { LanguageServer } from './language-server';
import { createReportDocument } from './report-document';

const texts = asTexts(
  defineMessages('preview-command', {
    title: 'Request preview',
    configGone: 'The config no longer exists.',
  }),
);

export function registerPreview(server: LanguageServer): Disposable {
  const report = createReportDocument('llm-dialect-request', texts.title());
  const preview = async (at: At): Promise<void> => report.show((await server.ask('preview', at)) ?? texts.configGone());
  return Disposable.from(report, commands.registerCommand(PREVIEW_COMMAND, preview));
}
