import assert from 'node:assert/strict';
import axe from 'axe-core';
import { mixedRun } from '../client/agent-run';
import { chunk, manyResponses, opener, stamped, stream, toolCall, words } from '../client/logs';
import type { Editor } from './rig/editor';
import { panelOf } from './rig/panel';
import { eventually, type Suite } from './rig/suite';

const ANSWER = '# Title\n\nA [link](https://example.test) and `code`.\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n- [x] done';
const BUSY_LOG = stamped(
  stream([{ reasoning_content: words(90).join('') }, ANSWER, toolCall('{"a":[1,true,"b"] "c"}')], { id: 'busy' }) +
    opener('cut') +
    chunk({ content: 'So far' }, { id: 'cut' }),
  [0, 1, 5, 6, 6, 6, 7, 8],
);

const THEME_CLASSES = {
  'Light Modern': 'vscode-light',
  'High Contrast': 'vscode-high-contrast',
  'Dark Modern': 'vscode-dark',
} as const;

async function seriousFaults({ webview }: Editor) {
  const { violations } = await webview.locator('body').evaluate(() => globalThis.axe.run());
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

export const tests: Suite<Editor> = {
  async 'at 350 px, in three themes and every tab, nothing overflows and axe-core finds nothing serious'(editor) {
    const panel = panelOf(editor);
    const { webview } = editor;
    const body = webview.locator('body');
    await panel.normalize('busy.log', BUSY_LOG);
    await panel.setWidth(350);
    await (await (await body.elementHandle()).ownerFrame()).evaluate(axe.source);
    await webview.getByRole('slider').press('Home');
    for (const [theme, className] of Object.entries(THEME_CLASSES)) {
      await editor.setTheme(theme as keyof typeof THEME_CLASSES);
      await webview.locator(`body.${className}`).waitFor();
      for (const tab of ['Reply', 'JSON', 'Events']) {
        await panel.openTab(tab);
        await webview.getByRole('tabpanel').locator('pre').first().waitFor();
        assert.deepEqual(await seriousFaults(editor), [], `${theme}, ${tab}`);
        assert.equal(await body.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth), 0);
      }
    }
  },

  async 'a run, with its headings, chart and request, passes the same checks'(editor) {
    const panel = panelOf(editor);
    const body = editor.webview.locator('body');
    await panel.normalize('run.har', mixedRun());
    await panel.setWidth(350);
    await (await (await body.elementHandle()).ownerFrame()).evaluate(axe.source);
    await panel.button('Costliest').click();
    await panel.openTab('Request');
    await editor.webview.getByRole('tabpanel').getByText('Friday').waitFor();
    assert.deepEqual(await seriousFaults(editor), []);
    assert.equal(await body.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth), 0);
  },

  async 'it works by keyboard'(editor) {
    const panel = panelOf(editor);
    const { webview, page } = editor;
    const tabTo = (role: string) =>
      eventually(async () => {
        await page.keyboard.press('Tab');
        assert.equal(await webview.locator(`[role="${role}"]:focus`).count(), 1);
      });
    await panel.normalize('keys.sse', manyResponses(400));
    await webview.getByRole('combobox', { name: 'Protocol' }).focus();

    await tabTo('listbox');
    await page.keyboard.press('End');
    await panel.part('Answer').getByText('Reply number 400.').waitFor();
    await page.keyboard.press('ArrowUp');
    await panel.part('Answer').getByText('Reply number 399.').waitFor();

    await tabTo('slider');
    await page.keyboard.press('Home');
    await panel.part('Answer').getByText('Reply number 1.').waitFor();
    await page.keyboard.press('End');
    await panel.part('Answer').getByText('Reply number 399.').waitFor();

    await tabTo('slider');
    await page.keyboard.press('End');
    await panel.selected(/^\[DONE\]$/);

    await tabTo('tab');
    await page.keyboard.press('ArrowLeft');
    await panel.option('Reply number 399.').nth(1).waitFor();
    await tabTo('listbox');
    await page.keyboard.press('Home');
    await page.keyboard.press('ArrowDown');
    await panel.selected(/^[^\n]*number 399[^\n]*$/);
  },
};
