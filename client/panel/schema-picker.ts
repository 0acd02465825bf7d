import { type QuickPickItem, type Uri, window, workspace } from 'vscode';
import { asTexts, defineMessages } from '../../shared/ide';

const texts = asTexts(
  defineMessages('schema-picker', {
    none: 'No schema',
    browse: 'Browse…',
    choose: 'Validate the answer against a JSON Schema',
  }),
);

const NONE: QuickPickItem = { label: `$(close) ${texts.none()}` };
const BROWSE: QuickPickItem = { label: `$(folder-opened) ${texts.browse()}` };

async function itemsOfWorkspace(): Promise<(QuickPickItem & { uri?: Uri })[]> {
  const uris = await workspace.findFiles('**/*[sS]chema*.json', '**/node_modules/**', 200);
  const files = uris.map((uri) => ({ label: `$(json) ${workspace.asRelativePath(uri)}`, uri }));
  return [...files.sort((a, b) => a.label.localeCompare(b.label)), BROWSE, NONE];
}

/** Asks for the JSON Schema to validate answers against. Returns undefined if the user cancels. */
export async function pickSchema(): Promise<{ uri?: Uri } | undefined> {
  const item = await window.showQuickPick(itemsOfWorkspace(), {
    placeHolder: texts.choose(),
  });
  if (item === NONE) return {};
  const uri = item === BROWSE ? (await window.showOpenDialog({ filters: { JSON: ['json'] } }))?.[0] : item?.uri;
  return uri && { uri };
}
