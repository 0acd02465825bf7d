import { commands, TabInputText, type Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import type { Range } from '../../shared/ide';
import type { InputSource } from '../inputs/input-source';
import { toRange } from '../lint/findings';

/** The columns that have a tab for `uri`. */
export function columnsOf(uri: Uri): ViewColumn[] {
  return window.tabGroups.all
    .filter(({ tabs }) => tabs.some(({ input }) => input instanceof TabInputText && String(input.uri) === String(uri)))
    .map(({ viewColumn }) => viewColumn);
}

/** A column in which an editor does not cover the panel. */
export function columnAwayFrom(panel: WebviewPanel): ViewColumn {
  return panel.viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
}

/** Selects a range of the input in its editor. Focus stays in the panel, so that the arrow keys go on working there. */
export async function selectInSource({ uri, origin }: InputSource, range: Range, panel: WebviewPanel): Promise<void> {
  // Unlike `showTextDocument`, this command can also open a file that is too large for extensions.
  await commands.executeCommand('vscode.open', uri, {
    selection: toRange(range, origin),
    viewColumn: columnsOf(uri).find((column) => column !== panel.viewColumn) ?? columnAwayFrom(panel),
    preserveFocus: true,
  });
}
