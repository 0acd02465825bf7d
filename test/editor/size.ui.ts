import assert from 'node:assert/strict';
import { manyResponses, writeHugeStream } from '../client/logs';
import type { Editor } from './rig/editor';
import { panelOf } from './rig/panel';
import { eventually, type Suite } from './rig/suite';

export const tests: Suite<Editor> = {
  async 'many responses are listed with totals, filtered and compared'(editor) {
    const panel = panelOf(editor);
    const { webview } = editor;
    await panel.normalize('many.sse', manyResponses(1000));
    await webview.getByRole('heading', { name: '1,000 responses' }).waitFor();
    await webview.getByText('120,000 tokens in (66% from the cache), 50,000 out').waitFor();
    await panel.option('Reply number 1.').locator('.check').click();
    assert((await panel.option(/Reply/).count()) < 100);

    await panel.button('Limit reached 100').click();
    await webview.getByRole('textbox', { name: 'Filter responses' }).fill('number 99');
    await panel.option('Reply number 1.').waitFor({ state: 'detached' });
    await panel.option('Reply number 990.').click();
    await panel.verdict('Limit reached');
    await panel.selected(/^(?!.*number 989).*number 990(?!.*number 991)/s);
    assert.equal(await panel.option(/Reply/).count(), 1);

    await editor.page.keyboard.press('Space');
    await panel.button('Compare').click();
    await eventually(async () => {
      const answers = await editor.evaluate(async ({ window, workspace }) => {
        const { original, modified } = window.tabGroups.activeTabGroup.activeTab.input as never;
        const documents = await Promise.all([original, modified].map((uri) => workspace.openTextDocument(uri)));
        return documents.map((document) => JSON.parse(document.getText()).choices[0].content);
      });
      assert.deepEqual(answers, [['Reply number 1.'], ['Reply number 990.']]);
    });
  },

  async 'a file too large for extensions is streamed, scrolled to its end and selected in'(editor) {
    const panel = panelOf(editor);
    const { webview, page } = editor;
    const count = writeHugeStream(editor.pathOf('huge.log'), { megabytes: 52 });
    await editor.open('huge.log');
    assert.equal(await editor.evaluate(({ window }) => window.visibleTextEditors.length), 0);
    await editor.runFromPalette('LLM Dialect: Normalize response');
    await panel.verdict('Limit reached');
    await panel.button('Open all in an editor').waitFor();

    await panel.openTab('Events');
    await webview.getByRole('listbox', { name: 'Events' }).press('End');
    await panel.option(/"length"/).click();
    await webview.getByRole('heading', { name: `Event ${count + 2}` }).waitFor();
    await page.locator('.line-numbers.active-line-number', { hasText: String(2 * count + 3) }).waitFor();
  },

  async 'a long read shows progress, and can be cancelled and started again'(editor) {
    const panel = panelOf(editor);
    await panel.normalize('warm.sse', manyResponses(1));
    writeHugeStream(editor.pathOf('long.log'), { megabytes: 500 });
    await panel.normalizeOnDisk('long.log');
    await editor.webview.getByRole('progressbar').waitFor();
    await panel.button('Cancel').click();
    await panel.verdict('Reading was cancelled');
    editor.write('long.log', manyResponses(2));
    await panel.button('Read again').click();
    await panel.verdict('Complete');
  },
};
