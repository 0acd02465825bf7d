import assert from 'node:assert/strict';
import type { Editor } from './rig/editor';
import { eventually, type Suite } from './rig/suite';

const ALIAS = 'dialect: deepseek\nmodel: deepseek-flash\nthinking:\n  effort: medium # stays\n';

const textOf = ({ evaluate }: Editor) => evaluate(({ window }) => window.activeTextEditor.document.getText());
const wordIn = ({ page }: Editor, word: string) =>
  page.locator('.monaco-editor .view-line').getByText(word, { exact: true }).first();

async function openWithError(editor: Editor, file: string, text: string) {
  await editor.open(file, text);
  await editor.page.locator('.monaco-editor .squiggly-error').first().waitFor();
}

/** Moves the mouse onto a word until its hover holds `text`. */
function hoverOver(editor: Editor, word: string, text: string) {
  const hover = editor.page.locator('.monaco-hover:visible', { hasText: text });
  return eventually(async () => {
    await editor.page.mouse.move(0, 0);
    await wordIn(editor, word).hover();
    await hover.waitFor({ timeout: 3000 });
    return hover;
  });
}

export const tests: Suite<Editor> = {
  async 'a squiggle is fixed with one key'(editor) {
    const { page } = editor;
    await openWithError(editor, 'fix.yaml', ALIAS);
    await wordIn(editor, 'medium').click();
    await eventually(async () => {
      await page.keyboard.press('Control+.');
      await page.locator('.action-widget').getByText('Set `effort` to "high"').waitFor({ timeout: 3000 });
    });
    await page.keyboard.press('Enter');
    await page.locator('.monaco-editor .squiggly-error').waitFor({ state: 'detached' });
    assert.equal(await textOf(editor), ALIAS.replace('medium', 'high'));
  },

  async 'a diagnostic’s code opens its section of the docs'(editor) {
    await openWithError(editor, 'link.yaml', ALIAS);
    await (await hoverOver(editor, 'medium', 'treats effort "medium" as "high"')).getByText('effort-alias').click();
    const heading = editor.webview.locator('h2#effort-alias');
    await eventually(async () =>
      assert.ok(await heading.evaluate((element) => Math.abs(element.getBoundingClientRect().top) < innerHeight)),
    );
  },

  async 'hover shows a model’s capabilities, and an option’s wire field'(editor) {
    await openWithError(editor, 'hover.yaml', `${ALIAS}  mode: enabled\n`);
    await hoverOver(editor, 'deepseek-flash', 'low, high (default), max');
    await hoverOver(editor, 'mode', 'sent to DeepSeek as');
  },

  async 'completion offers the model’s own efforts in half-typed JSON'(editor) {
    const { page } = editor;
    const head = '{\n  "dialect": "kimi",\n  "model": "kimi-k3",\n  "top_p": 0,\n  "thinking": { "effort": ';
    await openWithError(editor, 'complete.json', head);
    await editor.execute('cursorBottom');
    const rows = page.locator('.suggest-widget .monaco-list-row');
    await eventually(async () => {
      await editor.execute('editor.action.triggerSuggest');
      await eventually(
        async () => assert.deepEqual(await rows.locator('.label-name').allInnerTexts(), ['max', 'low', 'high']),
        3000,
      );
    });
    await page.keyboard.press('Enter');
    await eventually(async () => assert.equal(await textOf(editor), `${head}"max"`));
  },

  async 'the lens previews the request beside the config'(editor) {
    const { page } = editor;
    await editor.open('lens.yaml', ALIAS.replace('medium', 'max'));
    await page.locator('.codelens-decoration').getByText('Preview request').click();
    await page
      .locator('.monaco-editor[data-uri*="preview"] .view-line', { hasText: /"reasoning_effort":\s"max"/ })
      .first()
      .waitFor();
  },

  async 'the preview follows its config through edits'(editor) {
    const { page } = editor;
    const previews = (hasText: RegExp) =>
      page.locator('.monaco-editor[data-uri*="preview"] .view-line', { hasText }).first().waitFor();
    const config = (effort: string) =>
      `- { dialect: deepseek, model: deepseek-v4-pro, thinking: { effort: ${effort} } }\n`;
    await editor.open('followed.yaml', config('high'));
    await page.locator('.codelens-decoration').getByText('Preview request').click();
    await previews(/"reasoning_effort":\s"high"/);
    await editor.evaluate(({ window, Range }, other) => {
      const source = window.visibleTextEditors.find(({ document }) => document.languageId === 'yaml');
      const at = source.document.getText().indexOf('high');
      return source.edit((edit) => {
        edit.replace(new Range(0, at, 0, at + 4), 'max');
        edit.replace(new Range(0, 0, 0, 0), other);
      });
    }, config('high'));
    await previews(/"reasoning_effort":\s"max"/);
  },

  async '"Convert to…" names what is lost before it rewrites the config'(editor) {
    const { page } = editor;
    await editor.open(
      'convert.yaml',
      'dialect: qwen\nmodel: qwen3.7-plus\nthinking:\n  mode: enabled\n  budget_tokens: 900\n',
    );
    await editor.runFromPalette('LLM Dialect: Convert to…');
    await page.getByPlaceholder('Choose a model and its provider').fill('kimi-k3.1-pro');
    await editor.pick('kimi-k3.1-pro');
    const dialog = page.locator('.monaco-dialog-box', { hasText: 'Dropped `budget: 900`' });
    await dialog.waitFor();
    await dialog.getByRole('button', { name: 'Convert' }).click();
    await eventually(async () =>
      assert.equal(await textOf(editor), 'dialect: kimi\nmodel: kimi-k3.1-pro\nthinking:\n  mode: enabled\n'),
    );
  },

  async '"Check schema against vendors" reports beside the schema'(editor) {
    const inputSchema = { type: 'object', properties: { seats: { type: 'integer', multipleOf: 2 } } };
    await editor.open('tools.json', JSON.stringify({ tools: [{ name: 'book', inputSchema }] }, null, 2));
    await editor.runFromPalette('LLM Dialect: Check schema against vendors');
    await editor.page
      .locator('.monaco-editor[data-uri*="llm-dialect-schema"] .view-line', { hasText: /Gemini:\s\*\*Rejected/ })
      .waitFor();
  },

  async '"Lint request" marks the broken JSON of a curl command'(editor) {
    const body = '{"model": "kimi-k3" "messages": []}';
    await editor.open('broken.txt', `curl https://api.moonshot.ai/v1/chat/completions -d '${body}'\n`);
    await editor.runFromPalette('LLM Dialect: Lint request');
    await editor.page.locator('.monaco-editor .squiggly-error').waitFor();
    await editor.page.locator('.markers-panel').getByText('syntax-error').waitFor();
    await editor.page.screenshot({ path: 'out/lint-request.png' });
    await editor.execute('workbench.action.closePanel');
  },
};
