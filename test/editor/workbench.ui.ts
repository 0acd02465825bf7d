import assert from 'node:assert/strict';
import type { Editor } from './rig/editor';
import { panelOf } from './rig/panel';
import { eventually, type Suite } from './rig/suite';

export const tests: Suite<Editor> = {
  async 'the workspace of these tests is untrusted'({ evaluate }) {
    assert.equal(await evaluate(({ workspace }) => workspace.isTrusted), false);
  },

  async 'the walkthrough shows both halves on sample files'(editor) {
    const { page, webview } = editor;
    async function take(step: string, button: string) {
      // The editor learns of extensions' walkthroughs only once it has shown its own.
      await eventually(async () => {
        await editor.reset();
        await editor.execute('workbench.action.openWalkthrough', 'llm-dialect.llm-dialect#tour');
        await page.getByRole('heading', { name: step }).click({ timeout: 4000 });
      });
      await page.locator('.getting-started-step.expanded').getByText(button).click();
    }
    await take('Find the retired models in your code', 'Find models in workspace');
    await page.getByRole('treeitem', { name: /claude-3-5-sonnet-20241022/ }).waitFor();
    await take('Fix a provider config', 'Open a sample config');
    await page.locator('.squiggly-error').first().waitFor();
    await eventually(async () =>
      assert.equal(await page.locator('.getting-started-step .codicon.complete').count(), 2),
    );
    await take('Find out what went wrong in a response', 'Normalize a sample stream');
    await panelOf(editor).verdict('Truncated');
    await take('Read a whole log', 'Normalize a sample log');
    await webview.getByRole('heading', { name: /^\d+ responses$/ }).waitFor();
  },

  async 'an .sse file is coloured, with the JSON inside it'({ open, page }) {
    await open('colours.sse', 'data: {"key": "value", "count": 12}\n');
    const colourOf = (text: string) => page.locator('.view-line span span', { hasText: text }).getAttribute('class');
    await eventually(async () => {
      const colours = await Promise.all(['data', 'key', 'value', '12'].map(colourOf));
      assert.equal(new Set(colours).size, 4);
    });
  },
};
