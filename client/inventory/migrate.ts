import { type QuickPickItem, Uri, WorkspaceEdit, window, workspace } from 'vscode';
import { asTexts, defineMessages, type MigrationChoice, type Requests } from '../../shared/ide';
import { toRange } from '../lint/findings';
import type { LanguageServer } from '../lint/language-server';
import type { ModelInUse } from './models-tree';
import { documentAt } from './places';

const texts = asTexts(
  defineMessages('migrate-command', {
    chooseModel: 'Choose the model to replace',
    allEnded: 'All models that have ended or will within 60 days',
    replaceWith: 'Replace {model} with',
    successor: 'the vendor’s replacement',
    label: 'Replace the model, and mend its options',
    nothing: 'Nothing to replace.',
    changed: 'Nothing was replaced, because {file} has changed. Try again.',
    notes: 'Some places need a change by hand.',
    proceed: 'Preview the rest',
    more: '…and {count} more',
  }),
);

const MAX_NOTES = 8;

type Changes = Requests['migration']['result'];

async function pickModel(server: LanguageServer): Promise<ModelInUse | 'all' | undefined> {
  const items = server.ask('inventory', {}).then((models): (QuickPickItem & { choice: ModelInUse | 'all' })[] => [
    ...(models.some(({ isUrgent }) => isUrgent) ? [{ label: texts.allEnded(), choice: 'all' as const }] : []),
    ...models.map((choice) => ({
      label: choice.model,
      description: [choice.state, choice.dialect].filter(Boolean).join(' · '),
      choice,
    })),
  ]);
  return (await window.showQuickPick(items, { title: texts.chooseModel() }))?.choice;
}

async function pickTarget(
  server: LanguageServer,
  { model, dialect, successor, uses }: ModelInUse,
): Promise<MigrationChoice | undefined> {
  const targets = await server.ask('migrationTargets', { uri: uses[0]?.uri, model, dialect });
  const items = targets.map(({ model: label, shortPrice }) => ({
    label,
    description: [shortPrice, label === successor && texts.successor()].filter(Boolean).join(' · '),
  }));
  const picked = await window.showQuickPick(items, { title: texts.replaceWith({ model }) });
  return picked && { from: model, dialect, to: picked.label };
}

/** A dialog, unlike a notification, makes no links of its text. */
async function isAccepted(changes: Changes): Promise<boolean> {
  const notes = changes.flatMap(({ uri, notes }) =>
    notes.map((note) => `• ${workspace.asRelativePath(Uri.parse(uri))}: ${note}`),
  );
  if (notes.length === 0) return true;
  const count = notes.length - MAX_NOTES;
  const detail = [...notes.slice(0, MAX_NOTES), ...(count > 0 ? [texts.more({ count })] : [])].join('\n');
  const actions = changes.some(({ edits }) => edits.length > 0) ? [texts.proceed()] : [];
  return Boolean(await window.showWarningMessage(texts.notes(), { modal: true, detail }, ...actions));
}

async function preview(changes: Changes): Promise<void> {
  const edit = new WorkspaceEdit();
  for (const { uri, edits } of changes)
    for (const { range, cell, oldText, newText } of edits) {
      const document = await documentAt(uri, cell);
      const sameLines = (text: string): string => text.replaceAll('\r\n', '\n');
      if (sameLines(document.getText(toRange(range))) !== sameLines(oldText))
        return void window.showWarningMessage(texts.changed({ file: workspace.asRelativePath(Uri.parse(uri)) }));
      edit.replace(document.uri, toRange(range), newText);
    }
  // The preview opens only if an entry needs confirmation, and such an entry starts unticked.
  // This one does nothing and is not shown, so all real changes start ticked.
  const existing = Uri.parse(changes[0]?.uri ?? '');
  edit.createFile(existing, { ignoreIfExists: true }, { label: texts.label(), needsConfirmation: true });
  await workspace.applyEdit(edit, { isRefactoring: true });
}

/** Without a model, asks for one. */
export async function migrate(server: LanguageServer, given?: ModelInUse | 'all'): Promise<void> {
  const model = given ?? (await pickModel(server));
  const choice = model === 'all' ? {} : model && (await pickTarget(server, model));
  if (!choice) return;
  const changes = await server.ask('migration', choice);
  if (changes.length === 0) return void window.showInformationMessage(texts.nothing());
  if (await isAccepted(changes)) await preview(changes);
}
