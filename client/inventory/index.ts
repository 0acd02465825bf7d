import { commands, Disposable, type Uri, window, workspace } from 'vscode';
import { asTexts, defineMessages, isBinaryFile, isWorkspaceFile } from '../../shared/ide';
import type { LanguageServer } from '../lint/language-server';
import { migrate } from './migrate';
import { type ModelInUse, ModelsTree, REVEAL_COMMAND } from './models-tree';
import { reveal } from './places';

const texts = asTexts(
  defineMessages('models-summary', {
    none: 'No model is used in this workspace.',
    urgent: { one: '{count} model has ended or soon will', other: '{count} models have ended or soon will' },
  }),
);

const VIEW = 'llmDialect.models';
const PAUSE_MILLISECONDS = 500;
const NOT_THE_USERS = /\/(?:node_modules|\.git|__pycache__|site-packages)\//;

/** The Models view. Nothing is scanned or watched until it is first shown. */
export function registerInventory(server: LanguageServer): Disposable {
  /** Undefined when any file may have changed. */
  let changed: Set<string> | undefined;
  let watchers: Disposable | undefined;
  let timer: NodeJS.Timeout | undefined;

  async function load(): Promise<ModelInUse[]> {
    watchers ??= watch();
    const params = { changed: changed && [...changed] };
    changed = new Set();
    const models = await server.ask('inventory', params);
    const count = models.filter(({ isUrgent }) => isUrgent).length;
    view.message = models.length === 0 ? texts.none() : undefined;
    view.badge = count > 0 ? { value: count, tooltip: texts.urgent({ count }) } : undefined;
    return models;
  }

  function onChange(uri?: Uri): void {
    if (uri && (uri.scheme !== 'file' || NOT_THE_USERS.test(uri.path) || isBinaryFile(uri.path))) return;
    if (!uri || isWorkspaceFile(uri.path) || uri.path.endsWith('/.gitignore')) changed = undefined;
    else changed?.add(uri.toString());
    clearTimeout(timer);
    // A hidden view loads when it is shown again.
    timer = setTimeout(() => tree.refresh(), PAUSE_MILLISECONDS);
  }

  function watch(): Disposable {
    const files = workspace.createFileSystemWatcher('**/*');
    return Disposable.from(
      files,
      files.onDidChange(onChange),
      files.onDidCreate(onChange),
      files.onDidDelete(onChange),
      workspace.onDidChangeTextDocument(({ document }) => onChange(document.uri)),
      workspace.onDidCloseTextDocument(({ uri }) => onChange(uri)),
      workspace.onDidChangeNotebookDocument(({ notebook }) => onChange(notebook.uri)),
      workspace.onDidCloseNotebookDocument(({ uri }) => onChange(uri)),
      workspace.onDidChangeWorkspaceFolders(() => onChange()),
    );
  }

  const tree = new ModelsTree(load);
  const view = window.createTreeView(VIEW, { treeDataProvider: tree, showCollapseAll: true });
  return Disposable.from(
    view,
    new Disposable(() => watchers?.dispose()),
    commands.registerCommand(REVEAL_COMMAND, reveal),
    commands.registerCommand('llmDialect.findModels', () =>
      commands.executeCommand(workspace.workspaceFolders ? `${VIEW}.focus` : 'workbench.action.files.openFolder'),
    ),
    commands.registerCommand('llmDialect.migrate', (model?: ModelInUse) => migrate(server, model)),
    commands.registerCommand('llmDialect.migrateAll', () => migrate(server, 'all')),
  );
}
