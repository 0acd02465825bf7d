import { posix } from 'node:path';
import { type QuickPickItem, type Uri, window, workspace } from 'vscode';
import { parseSchema } from '../../shared/ide';

export interface SchemaChoice {
  name?: string;
  schema?: object | boolean;
}

const NONE: QuickPickItem = { label: '$(close) No schema' };
const BROWSE: QuickPickItem = { label: '$(folder-opened) Browse…' };

async function itemsOfWorkspace(): Promise<(QuickPickItem & { uri?: Uri })[]> {
  const uris = await workspace.findFiles('**/*[sS]chema*.json', '**/node_modules/**', 200);
  const files = uris.map((uri) => ({ label: `$(json) ${workspace.asRelativePath(uri)}`, uri }));
  return [...files.sort((a, b) => a.label.localeCompare(b.label)), BROWSE, NONE];
}

async function readSchema(uri: Uri): Promise<SchemaChoice> {
  const name = posix.basename(uri.path);
  const schema = parseSchema((await workspace.openTextDocument(uri)).getText());
  if (schema === undefined) throw new Error(`${name} is not JSON, or not an object, so it cannot serve as a schema.`);
  return { name, schema };
}

/** Asks for the JSON Schema that answers must meet. Gives nothing if the user backs out. */
export async function pickSchema(): Promise<SchemaChoice | undefined> {
  const item = await window.showQuickPick(itemsOfWorkspace(), {
    placeHolder: 'Choose the JSON Schema that the answer must meet',
  });
  if (item === NONE) return {};
  const uri = item === BROWSE ? (await window.showOpenDialog({ filters: { JSON: ['json'] } }))?.[0] : item?.uri;
  return uri && readSchema(uri);
}
