import {
  commands,
  type Disposable,
  type QuickPickItem,
  QuickPickItemKind,
  WorkspaceEdit,
  window,
  workspace,
} from 'vscode';
import type { At, ConversionTarget, Requests } from '../../shared/ide';
import { asTexts, defineMessages } from '../../shared/ide';
import { toRange } from './findings';
import type { LanguageServer } from './language-server';

const texts = asTexts(
  defineMessages('convert-command', {
    title: 'Convert to',
    chooseModel: 'Choose a model and its provider',
    confirm: 'Convert to {model} on {dialect}?',
    convert: 'Convert',
    noCall: 'Put the cursor in a provider config, a request body or an SDK call first.',
    notApplied: 'Nothing was converted, because the file has changed or is read-only.',
  }),
);

type Target = NonNullable<Requests['conversionTargets']['result']>[number];

async function pick(targets: Target[]): Promise<ConversionTarget | undefined> {
  const items = targets.flatMap((target, index): (QuickPickItem & { target?: Target })[] => [
    ...(target.dialect === targets[index - 1]?.dialect
      ? []
      : [{ label: target.dialect, kind: QuickPickItemKind.Separator }]),
    { label: target.model, description: [target.dialect, target.description].filter(Boolean).join(' · '), target },
  ]);
  const options = { title: texts.title(), placeHolder: texts.chooseModel(), matchOnDescription: true };
  return (await window.showQuickPick(items, options))?.target;
}

/** Asks before a conversion drops or changes an option. A dialog, unlike a notification, makes no links of its text. */
async function isAccepted({ model, dialect }: ConversionTarget, notes: string[], hasEdits: boolean): Promise<boolean> {
  if (notes.length === 0) return true;
  const detail = notes.map((note) => `• ${note}`).join('\n');
  const actions = hasEdits ? [texts.convert()] : [];
  return Boolean(
    await window.showWarningMessage(texts.confirm({ model, dialect }), { modal: true, detail }, ...actions),
  );
}

async function convert(server: LanguageServer): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) return;
  const { document, selection } = editor;
  const { version } = document;
  const at: At = {
    uri: document.uri.toString(),
    position: { line: selection.active.line, character: selection.active.character },
  };
  const targets = await server.ask('conversionTargets', at);
  if (!targets) return void window.showInformationMessage(texts.noCall());
  const target = await pick(targets);
  const conversion = target && (await server.ask('convert', { ...at, dialect: target.dialect, model: target.model }));
  if (!conversion || !(await isAccepted(target, conversion.notes, conversion.edits.length > 0))) return;

  const edit = new WorkspaceEdit();
  for (const { range, newText } of conversion.edits) edit.replace(document.uri, toRange(range), newText);
  if (document.version !== version || !(await workspace.applyEdit(edit)))
    void window.showWarningMessage(texts.notApplied());
}

export const registerConvert = (server: LanguageServer): Disposable =>
  commands.registerCommand('llmDialect.convert', () => convert(server));
