import { Disposable, EventEmitter, Uri, ViewColumn, window, workspace } from 'vscode';

interface ReportDocument extends Disposable {
  readonly uri: Uri;
  /** Replaces the text, and leaves the editors as they are. */
  update(markdown: string): void;
  show(markdown: string): Promise<void>;
}

/** One read-only Markdown document beside the editor, which each new report replaces. */
export function createReportDocument(scheme: string, title: string): ReportDocument {
  const uri = Uri.from({ scheme, path: `/${title}.md` });
  const changed = new EventEmitter<Uri>();
  let content = '';
  const provider = { onDidChange: changed.event, provideTextDocumentContent: (): string => content };
  const registration = Disposable.from(changed, workspace.registerTextDocumentContentProvider(scheme, provider));

  function update(markdown: string): void {
    if (markdown === content) return;
    content = markdown;
    changed.fire(uri);
  }

  return {
    uri,
    update,
    async show(markdown): Promise<void> {
      update(markdown);
      await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside, preserveFocus: true });
    },
    dispose: () => registration.dispose(),
  };
}
