import assert from 'node:assert/strict';
import { mixedRun } from '../client/agent-run';
import { chunk, opener, stream, toolCall } from '../client/logs';
import type { Editor } from './rig/editor';
import { panelOf } from './rig/panel';
import { eventually, type Suite } from './rig/suite';

export const tests: Suite<Editor> = {
  async 'a click on the chart goes to the step, also past a filter'(editor) {
    const panel = panelOf(editor);
    const { webview } = editor;
    const filter = webview.getByRole('textbox', { name: 'Filter responses' });
    const chart = webview.getByRole('region', { name: 'Tokens and cost of each step' });
    await panel.normalize('chart.har', mixedRun());
    await chart.getByRole('button', { name: /^Step 8 .*Cache miss/ }).click();
    await webview.getByText('Step 8 of 12').waitFor();
    await webview.getByRole('region', { name: 'Findings' }).getByText('The system prompt differs').waitFor();
    await panel.selected(/msg_7/);

    await filter.fill('msg_11');
    await webview.getByText('Step 12 of 12').waitFor();
    const { width } = await chart.getByRole('slider').boundingBox();
    await chart.getByRole('slider').click({ position: { x: (2.5 * width) / 12, y: 30 } });
    await webview.getByText('Step 3 of 12').waitFor();
    assert.equal(await filter.inputValue(), '');
  },

  async 'the keys pass over the headings of conversations, and a filter leaves nothing hidden selected'(editor) {
    const panel = panelOf(editor);
    const { webview } = editor;
    const list = webview.getByRole('listbox', { name: 'Responses' });
    await panel.normalize('groups.har', mixedRun());
    await list.press('End');
    await panel.part('Answer').getByText('Pong').waitFor();
    await list.press('ArrowUp');
    await webview.getByText('Step 2 of 2').waitFor();
    await list.press('Home');
    await webview.getByText('Step 1 of 12').waitFor();
    await panel.button('Cache miss 1').click();
    await webview.getByText('Step 8 of 12').waitFor();
    await webview.getByRole('textbox', { name: 'Filter responses' }).fill('nowhere');
    await webview.getByRole('heading', { level: 1 }).waitFor({ state: 'detached' });
  },

  async 'a request is shown, and compared with the previous one at the first change'(editor) {
    const panel = panelOf(editor);
    const { webview } = editor;
    await panel.normalize('diff.har', mixedRun());
    await panel.button('Costliest: step 8').click();
    await panel.openTab('Request');
    await webview.getByRole('tabpanel', { name: 'Request' }).getByText('It is Friday.').waitFor();
    await panel.button('Compare with previous request').click();
    await eventually(async () => {
      const [before, atCursor] = await editor.evaluate(async ({ window, workspace }) => {
        const { original } = window.tabGroups.activeTabGroup.activeTab.input as never;
        const { document, selection } = window.activeTextEditor;
        const { line, character } = selection.active;
        return [(await workspace.openTextDocument(original)).getText(), document.lineAt(line).text.slice(character)];
      });
      assert.match(before, /It is Monday/);
      assert.equal(atCursor, 'Friday.",');
    });
  },

  async 'the usage bar selects its source, and a cut turn is copied with a warning'(editor) {
    const panel = panelOf(editor);
    await panel.normalize('usage.sse', stream(['Hi']));
    await editor.webview.getByRole('region', { name: 'Token usage' }).locator('.bar').click();
    await panel.selected(/^[^\n]*"prompt_tokens"[^\n]*$/);
    await panel.normalize('half.sse', opener() + chunk(toolCall('{"id":')));
    await panel.verdict('Truncated');
    await panel.copy('Copy turn');
    await editor.page.locator('.notifications-toasts').getByText('the copied turn is incomplete').waitFor();
  },
};
