import { commands, NotebookEditorRevealType, NotebookRange, type TextDocument, Uri, window, workspace } from 'vscode';
import type { WorkspacePlace } from '../../shared/ide';
import { toRange } from '../lint/findings';

/** The document of a file, or of one of its cells. */
export async function documentAt(uri: string, cell: number | undefined): Promise<TextDocument> {
  if (cell === undefined) return workspace.openTextDocument(Uri.parse(uri));
  return (await workspace.openNotebookDocument(Uri.parse(uri))).cellAt(cell).document;
}

export async function reveal({ uri, range, cell }: WorkspacePlace): Promise<void> {
  const document = await documentAt(uri, cell?.index);
  await commands.executeCommand('vscode.open', document.uri, { selection: toRange(cell?.range ?? range) });
  if (cell)
    window.activeNotebookEditor?.revealRange(
      new NotebookRange(cell.index, cell.index + 1),
      NotebookEditorRevealType.InCenterIfOutsideViewport,
    );
}
