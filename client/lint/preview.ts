import { commands, Disposable, EventEmitter, Uri, ViewColumn, window, workspace } from 'vscode';
import { type At, asTexts, defineMessages, PREVIEW_COMMAND } from '../../shared/ide';
import type { LanguageServer } from './language-server';

const texts = asTexts(
  defineMessages('preview-command', {
    title: 'Request preview',
    configGone: 'The config no longer exists.',
  }),
);

const PREVIEW = Uri.from({ scheme: 'llm-dialect-request', path: `/${texts.title()}.md` });

/** One read-only document beside the editor, reused for each preview. */
export function registerPreview(server: LanguageServer): Disposable {
  const changed = new EventEmitter<Uri>();
  let content = '';
  return Disposable.from(
    changed,
    workspace.registerTextDocumentContentProvider(PREVIEW.scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: () => content,
    }),
    commands.registerCommand(PREVIEW_COMMAND, async (at: At) => {
      content = (await server.ask('preview', at)) ?? texts.configGone();
      changed.fire(PREVIEW);
      await window.showTextDocument(PREVIEW, { viewColumn: ViewColumn.Beside, preserveFocus: true });
    }),
  );
}
