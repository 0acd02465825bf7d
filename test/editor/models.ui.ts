import assert from 'node:assert/strict';
import type { Editor } from './rig/editor';
import { eventually, type Suite } from './rig/suite';

const notebookOf = (...sources: string[]) =>
  JSON.stringify({
    cells: sources.map((source) => ({ cell_type: 'code', source, metadata: {}, outputs: [], execution_count: null })),
    metadata: { language_info: { name: 'python' } },
    nbformat: 4,
    nbformat_minor: 4,
  });

const rowOf = ({ page }: Editor, text: string | RegExp) =>
  page.locator('.pane:has([aria-label^="Models"]) .monaco-list-row', { hasText: text }).first();

/** The text of each file, or of each cell of a notebook, as the editor holds it. */
const textsOf = (editor: Editor, files: string[]) =>
  editor.evaluate(
    ({ workspace, Uri }, paths) =>
      Promise.all(
        paths.map(async (path) =>
          path.endsWith('.ipynb')
            ? (await workspace.openNotebookDocument(Uri.file(path)))
                .getCells()
                .map(({ document }) => document.getText())
            : (await workspace.openTextDocument(Uri.file(path))).getText(),
        ),
      ),
    files.map(editor.pathOf),
  );

export const tests: Suite<Editor> = {
  async 'a notebook’s cell is marked with a model from another cell, and is fixed there'(editor) {
    const setup = 'from anthropic import Anthropic\nMODEL = "claude-3-opus-20240229"';
    editor.write(
      'cells.ipynb',
      notebookOf(setup, 'Anthropic().messages.create(model=MODEL, max_tokens=9, messages=history)'),
    );
    await editor.evaluate(
      ({ commands, Uri }, path) => commands.executeCommand('vscode.open', Uri.file(path)),
      editor.pathOf('cells.ipynb'),
    );
    await editor.page.locator('.notebookOverlay .squiggly-warning').first().waitFor();
    await eventually(() =>
      editor.evaluate(async ({ commands, languages, window, workspace }) => {
        const { uri } = window.activeNotebookEditor.notebook.cellAt(0).document;
        const [{ range }] = languages.getDiagnostics(uri);
        const [action] = await commands.executeCommand('vscode.executeCodeActionProvider', uri, range, 'quickfix');
        await workspace.applyEdit(action.edit);
      }),
    );
    await editor.page.locator('.notebookOverlay .squiggly-warning').waitFor({ state: 'detached' });
    assert.match((await textsOf(editor, ['cells.ipynb']))[0][0], /MODEL = "claude-opus-/);
  },

  async 'the Models view lists a model, goes to its use, and stays current'(editor) {
    editor.write('view/main.go', 'package main\n\nconst model = "o1-preview"\n');
    await editor.runFromPalette('LLM Dialect: Find models in workspace');
    await rowOf(editor, /o1-preview.*retired 2025-07-28.*1 use/).click();
    await rowOf(editor, 'main.go:3').click();
    await eventually(async () => {
      const selected = await editor.evaluate(({ window: { activeTextEditor } }) =>
        activeTextEditor.document.getText(activeTextEditor.selection),
      );
      assert.equal(selected, 'o1-preview');
    });
    editor.write('view/.env', 'MODEL=o1-preview\n');
    await rowOf(editor, /o1-preview.*2 uses/).waitFor();
    await editor.evaluate(({ window: { activeTextEditor } }) =>
      activeTextEditor.edit((edit) => edit.replace(activeTextEditor.selection, 'o1-mini')),
    );
    await rowOf(editor, /o1-mini.*1 use/).waitFor();
  },

  async 'a migration goes through the refactor preview, over several files'(editor) {
    const call =
      'from openai import OpenAI\nfrom settings import MODEL\nOpenAI().chat.completions.create(model=MODEL, messages=m, temperature=0.2)\n';
    editor.write('move/settings.py', 'MODEL = "gpt-4-0613"\n');
    editor.write('move/bot.py', call);
    editor.write('move/try.ipynb', notebookOf('pass', 'MODEL = "gpt-4-0613"'));
    await editor.runFromPalette('LLM Dialect: Find models in workspace');
    const row = rowOf(editor, /gpt-4-0613.*2 uses/);
    await row.hover();
    await row.getByRole('button', { name: 'Migrate model…' }).click();
    await editor.pick('gpt-5.6-sol');
    const preview = editor.page.locator('.bulk-edit-panel');
    await preview.getByText('bot.py').waitFor();
    await preview.getByRole('button', { name: 'Apply' }).click();
    await eventually(async () => {
      const [settings, bot, cells] = await textsOf(editor, ['move/settings.py', 'move/bot.py', 'move/try.ipynb']);
      assert.deepEqual([settings, cells], ['MODEL = "gpt-5.6-sol"\n', ['pass', 'MODEL = "gpt-5.6-sol"']]);
      assert.match(bot, /reasoning_effort="none"/);
    });
  },
};
