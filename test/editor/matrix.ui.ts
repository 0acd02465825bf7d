import assert from 'node:assert/strict';
import axe from 'axe-core';
import type { Editor } from './rig/editor';
import { panelOf } from './rig/panel';
import { eventually, type Suite } from './rig/suite';

async function search(editor: Editor, words: string) {
  await editor.runFromPalette('LLM Dialect: Show capability matrix');
  await editor.webview.getByRole('searchbox').fill(words);
}

export const tests: Suite<Editor> = {
  async 'it searches, sorts by price and shows more'(editor) {
    const { webview } = editor;
    const rows = webview.locator('tbody');
    await search(editor, '');
    await webview.getByRole('button', { name: 'Show more' }).click();
    await eventually(async () => assert.equal(await rows.count(), 200));
    await webview.getByRole('searchbox').fill('groq retired llama3');
    await webview.getByRole('button', { name: 'llama3-8b-8192' }).click();
    await webview.getByText('was retired on 2025-08-30').waitFor();
    await webview.getByRole('searchbox').fill('anthropic');
    await webview.getByRole('combobox').selectOption('dearest');
    await eventually(async () => {
      const prices = (await webview.locator('td.price').allTextContents()).map((text) => parseFloat(text.slice(1)));
      assert.equal(prices.length, 100);
      assert.deepEqual(
        prices,
        prices.toSorted((a, b) => b - a),
      );
    });
  },

  async 'it follows the workspace file'(editor) {
    const declare = (input: number) =>
      editor.write(
        'team/llm-dialect.config.json',
        JSON.stringify({
          models: [{ dialect: 'azure', model: 'house-chat', serves: 'gpt-5.5', price: { input, output: 9 } }],
        }),
      );
    declare(1);
    await editor.open('team/notes.txt', 'Notes');
    await search(editor, 'house-chat');
    await editor.webview.getByText('$1/$9').first().waitFor();
    declare(2);
    await editor.webview.getByText('$2/$9').first().waitFor();
  },

  async 'at 350 px nothing overflows, and axe-core finds nothing serious'(editor) {
    const { webview } = editor;
    const body = webview.locator('body');
    await editor.open('empty.txt', '');
    await search(editor, 'sonnet-4');
    await webview.getByRole('button', { name: 'claude-sonnet-4-5', exact: true }).first().click();
    await panelOf(editor).setWidth(350);
    assert.equal(await body.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth), 0);
    await (await (await body.elementHandle()).ownerFrame()).evaluate(axe.source);
    const { violations } = await body.evaluate(() => globalThis.axe.run());
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    assert.deepEqual(
      serious.map(({ id }) => id),
      [],
    );
  },
};
