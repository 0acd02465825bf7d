import { Disposable, EventEmitter, Uri, ViewColumn, window, workspace } from 'vscode';

/** One read-only Markdown document beside the editor, which each new report replaces. */
export function createReportDocument(
  scheme: string,
  title: string,
): { show(markdown: string): Promise<void>; dispose(): void } {
  const uri = Uri.from({ scheme, path: `/${title}.md` });
  const changed = new EventEmitter<Uri>();
  let content = '';
  const provider = { onDidChange: changed.event, provideTextDocumentContent: (): string => content };
  const registration = Disposable.from(changed, workspace.registerTextDocumentContentProvider(scheme, provider));
  return {
    async show(markdown): Promise<void> {
      content = markdown;
      changed.fire(uri);
      await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside, preserveFocus: true });
    },
    dispose: () => registration.dispose(),
  };
}
