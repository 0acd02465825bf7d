import { posix } from 'node:path';
import { type QuickPickItem, type Uri, window, workspace } from 'vscode';
import { asTexts, defineMessages, parseSchema } from '../../shared/ide';

const texts = asTexts(
  defineMessages('schema-picker', {
    none: 'No schema',
    browse: 'Browse…',
    choose: 'Validate the answer against a JSON Schema',
    invalid: '{name} is not a JSON Schema. It must contain a JSON object.',
  }),
);

export interface SchemaChoice {
  name?: string;
  schema?: object | boolean;
}

const NONE: QuickPickItem = { label: `$(close) ${texts.none()}` };
const BROWSE: QuickPickItem = { label: `$(folder-opened) ${texts.browse()}` };

async function itemsOfWorkspace(): Promise<(QuickPickItem & { uri?: Uri })[]> {
  const uris = await workspace.findFiles('**/*[sS]chema*.json', '**/node_modules/**', 200);
  const files = uris.map((uri) => ({ label: `$(json) ${workspace.asRelativePath(uri)}`, uri }));
  return [...files.sort((a, b) => a.label.localeCompare(b.label)), BROWSE, NONE];
}

async function readSchema(uri: Uri): Promise<SchemaChoice> {
  const name = posix.basename(uri.path);
  const schema = parseSchema((await workspace.openTextDocument(uri)).getText());
  if (schema === undefined) throw new Error(texts.invalid({ name }));
  return { name, schema };
}

/** Asks for the JSON Schema to validate answers against. Returns undefined if the user cancels. */
export async function pickSchema(): Promise<SchemaChoice | undefined> {
  const item = await window.showQuickPick(itemsOfWorkspace(), {
    placeHolder: texts.choose(),
  });
  if (item === NONE) return {};
  const uri = item === BROWSE ? (await window.showOpenDialog({ filters: { JSON: ['json'] } }))?.[0] : item?.uri;
  return uri && readSchema(uri);
}
