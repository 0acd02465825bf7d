import assert from 'node:assert/strict';
import { appendFileSync, renameSync } from 'node:fs';
import { chunk, closer, manyResponses, opener, stream, words } from '../client/logs';
import type { Editor } from './rig/editor';
import { panelOf } from './rig/panel';
import { eventually, type Suite } from './rig/suite';

const replace = ({ evaluate }: Editor, old: string, text: string) =>
  evaluate(
    ({ window, Range }, [old, text]) => {
      const [editor] = window.visibleTextEditors;
      const offset = editor.document.getText().indexOf(old);
      const [start, end] = [offset, offset + old.length].map((each) => editor.document.positionAt(each));
      return editor.edit((edit) => edit.replace(new Range(start, end), text));
    },
    [old, text],
  );

export const tests: Suite<Editor> = {
  async 'it follows edits, also to a selection that they move'(editor) {
    const panel = panelOf(editor);
    await editor.open('edited.txt', `Title\n${stream(['Before.'], { id: 'a' })}${stream(['Other.'], { id: 'b' })}`);
    await editor.evaluate(({ window, Selection }) => {
      window.activeTextEditor.selection = new Selection(1, 0, 8, 0);
    });
    await editor.execute('llmDialect.normalizeResponse');
    await panel.part('Answer').getByText('Before.').waitFor();
    await replace(editor, 'Title', 'A title\nof three\nlines');
    await replace(editor, 'Before.', 'After the edit.');
    await panel.part('Answer').getByText('After the edit.').waitFor();
    await panel.part('Answer').getByRole('button', { name: 'Ln 6' }).click();
    await panel.selected(/^[^\n]*After the edit[^\n]*$/);
    assert.equal(await editor.webview.getByRole('navigation').count(), 0);
  },

  async "it follows a growing log without losing the reader's place"(editor) {
    const panel = panelOf(editor);
    const { webview } = editor;
    const [head, tail] = [chunk({ content: 'split' }).slice(0, 90), chunk({ content: 'split' }).slice(90)];
    editor.write(
      'growing.log',
      opener() +
        words(600)
          .map((content) => chunk({ content }))
          .join('') +
        head,
    );
    await panel.normalizeOnDisk('growing.log');
    await panel.verdict('Truncated');
    await panel.openTab('Events');
    const list = webview.getByRole('listbox', { name: 'Events' });
    await panel.option('word3').first().waitFor();
    await list.evaluate((element) => element.scrollTo(0, 6600));
    await panel.option('word305').waitFor();

    appendFileSync(editor.pathOf('growing.log'), tail + closer());
    await panel.verdict('Complete');
    await panel.openTab('Reply');
    await panel.openTab('Events');
    await panel.option('word305').waitFor();
    assert.equal(await list.evaluate((element) => element.scrollTop), 6600);
    await webview.getByRole('textbox', { name: 'Filter events' }).fill('split');
    await webview.getByText(/^1 found/).waitFor();

    editor.write('growing.log', stream(['Rotated.'], { finish: 'length' }));
    await panel.verdict('Limit reached');
  },

  async 'it follows a large log that grows by half events, open in an editor or not'(editor) {
    const panel = panelOf(editor);
    const deltas = words(30_000).map((content) => chunk({ content }));
    const last = chunk({ content: 'last' });
    for (const file of ['large-closed.log', 'large-open.log']) {
      const append = (text: string) => appendFileSync(editor.pathOf(file), text);
      const events = (count: string) => editor.webview.getByRole('tab', { name: `Events ${count}` }).waitFor();
      editor.write(file, opener() + deltas.join(''));
      await (file.includes('open') ? panel.normalize(file) : panel.normalizeOnDisk(file));
      await events('30,001');
      append(deltas[0] + last.slice(0, 90));
      await events('30,002');
      append(last.slice(90) + closer());
      await events('30,005');
      await panel.verdict('Complete');
    }
  },

  async 'a file that was read from disk follows unsaved edits once it is open'(editor) {
    const panel = panelOf(editor);
    editor.write('opened-later.sse', stream(['Saved.']));
    await panel.normalizeOnDisk('opened-later.sse');
    await panel.part('Answer').getByText('Saved.').click();
    await panel.selected(/Saved/);
    await replace(editor, 'Saved.', 'Not yet saved.');
    await panel.part('Answer').getByText('Not yet saved.').waitFor();
  },

  async 'a rotated log is named, loses its selection and marks, and keeps its filter'(editor) {
    const panel = panelOf(editor);
    const { webview } = editor;
    const filter = webview.getByRole('textbox', { name: 'Filter responses' });
    const path = editor.pathOf('rotated.log');
    editor.write('rotated.log', manyResponses(5));
    await panel.normalizeOnDisk('rotated.log');
    await filter.fill('Reply');
    await panel.option('number 2.').locator('.check').click();
    await panel.option('number 5.').click();
    await panel.part('Answer').getByText('Reply number 5.').waitFor();
    // With its editor closed, the log is read from disk.
    await editor.evaluate(({ window, TabInputText }) =>
      window.tabGroups.close(
        window.tabGroups.all.flatMap(({ tabs }) => tabs).filter(({ input }) => input instanceof TabInputText),
      ),
    );
    appendFileSync(path, stream(['Reply number 6.'], { id: 'sixth' }));
    await panel.option('number 6.').waitFor();
    assert.equal(await webview.getByRole('alert').count(), 0);
    assert.equal(await webview.getByRole('option', { checked: true }).count(), 1);

    renameSync(path, `${path}.1`);
    await panel.verdict('The input could not be read');
    editor.write(
      'rotated.log',
      words(8)
        .map((id) => stream([`Reply ${id}`], { id }))
        .join(''),
    );
    await webview.getByRole('alert').getByText('The log was replaced').waitFor();
    await panel.part('Answer').getByText('Reply word0').waitFor();
    await panel.option('word7').waitFor();
    assert.equal(await filter.inputValue(), 'Reply');
    assert.equal(await webview.getByRole('option', { checked: true }).count(), 0);
    await panel.button('Dismiss').click();
    await webview.getByRole('alert').waitFor({ state: 'detached' });

    editor.write('rotated.log', '');
    await webview.getByRole('alert').waitFor();
    assert.equal(await filter.inputValue(), 'Reply');
  },

  async 'it comes back after a reload at the same reply, still following'(editor) {
    const panel = panelOf(editor);
    const { webview } = editor;
    await panel.normalize('reloaded.log', manyResponses(300));
    await webview.getByRole('textbox', { name: 'Filter responses' }).fill('Reply');
    await webview.getByRole('listbox').press('End');
    await panel.part('Answer').getByText('Reply number 300.').waitFor();
    await panel.openTab('JSON');
    await editor.idle();
    await editor.reload();
    await webview.getByRole('tabpanel', { name: 'JSON' }).getByText('"Reply number 300."').first().waitFor();
    await webview.getByRole('option', { name: 'number 300.', selected: true }).waitFor();
    assert.equal(await webview.getByRole('textbox', { name: 'Filter responses' }).inputValue(), 'Reply');
    appendFileSync(editor.pathOf('reloaded.log'), stream(['Later.'], { id: 'later' }));
    await webview.getByText('300 of 301').waitFor();
    assert.equal(await webview.getByRole('alert').count(), 0);
  },

  async 'a selection in an unsaved text comes back after a reload too'(editor) {
    const panel = panelOf(editor);
    await editor.evaluate(async ({ window, workspace, Range }, content) => {
      await window.showTextDocument(await workspace.openTextDocument({ content }), {
        selection: new Range(8, 0, 16, 0),
      });
    }, manyResponses(3));
    await editor.execute('llmDialect.normalizeResponse');
    await panel.part('Answer').getByText('Reply number 2.').waitFor();
    await editor.idle();
    await editor.reload();
    await panel.part('Answer').getByText('Reply number 2.').waitFor();
    await replace(editor, 'number 2.', 'number two.');
    await panel.part('Answer').getByText('Reply number two.').waitFor();
    assert.equal(await editor.webview.getByRole('navigation').count(), 0);
  },

  async "a selection of a log's last reply does not grow with the log"(editor) {
    const panel = panelOf(editor);
    await editor.open('tail.log', manyResponses(2));
    await editor.evaluate(({ window, Selection }) => {
      window.activeTextEditor.selection = new Selection(8, 0, 16, 0);
    });
    await editor.execute('llmDialect.normalizeResponse');
    await panel.part('Answer').getByText('Reply number 2.').waitFor();
    appendFileSync(editor.pathOf('tail.log'), stream(['Appended.'], { id: 'appended' }));
    await eventually(async () =>
      assert.match(await editor.evaluate(({ window }) => window.visibleTextEditors[0].document.getText()), /Appended/),
    );
    await replace(editor, 'number 2.', 'number two.');
    await panel.part('Answer').getByText('Reply number two.').waitFor();
    assert.equal(await editor.webview.getByRole('navigation').count(), 0);
  },

  async 'a schema is read again when its file changes'(editor) {
    const panel = panelOf(editor);
    const writeSchema = (type: string) =>
      editor.write('live.schema.json', JSON.stringify({ properties: { age: { type } } }));
    writeSchema('string');
    await panel.normalize('validated.sse', stream(['{"age":"ten"}']));
    await panel.button('Schema').click();
    await editor.pick('live.schema.json');
    await panel.button('Schema: live.schema.json').waitFor();
    writeSchema('number');
    await panel.verdict('Complete with problems');
    editor.write('live.schema.json', '[');
    await editor.webview.getByRole('alert').getByText('no longer a JSON Schema').waitFor();
  },

  async 'it survives being hidden, and catches up meanwhile'(editor) {
    const panel = panelOf(editor);
    await panel.normalize('hidden.sse', stream(['Visible.']));
    await panel.openTab('JSON');
    await editor.evaluate(async ({ window, workspace }) => {
      await window.showTextDocument(await workspace.openTextDocument(), 2);
    });
    await editor.page.locator('iframe.webview').waitFor({ state: 'hidden' });
    await replace(editor, 'Visible.', 'Changed.');
    await editor.page.getByRole('tab', { name: /^Response/ }).click();
    await editor.webview.getByRole('tabpanel', { name: 'JSON' }).getByText('"Changed."').first().waitFor();
  },
};
