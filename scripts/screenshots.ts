// Takes the pictures of the README and the docs in a real editor.
// With a folder as its argument, it puts the panel there instead, in every theme, wide and narrow, to be looked over.
import { join, parse } from 'node:path';
import type { Locator } from 'playwright-core';
import { type Editor, startEditor, THEMES, type Theme } from '../test/editor/rig/editor';
import { panelOf } from '../test/editor/rig/panel';
import { SCENES } from '../test/editor/rig/scenes';

interface Shot {
  file: keyof typeof SCENES;
  theme: Theme;
  width: number;
}

const PUBLISHED: Shot[] = [
  { file: 'healthy.sse', theme: 'Dark Modern', width: 660 },
  { file: 'cut.log', theme: 'Light Modern', width: 660 },
  { file: 'failed.sse', theme: 'High Contrast', width: 660 },
  { file: 'refused.log', theme: 'Light Modern', width: 660 },
  { file: 'many.log', theme: 'Dark Modern', width: 940 },
  { file: 'run.har', theme: 'Dark Modern', width: 940 },
];

async function shoot({ idle, page }: Editor, area: Locator, path: string): Promise<void> {
  await page.mouse.move(0, 0);
  await idle();
  await page.screenshot({ path, clip: (await area.boundingBox()) ?? undefined });
  console.log(path);
}

async function showPanel(editor: Editor, { file, theme, width }: Shot): Promise<void> {
  const panel = panelOf(editor);
  await editor.setTheme(theme);
  await panel.normalize(file);
  await panel.setWidth(width);
  if (file === 'run.har') await panel.button('Costliest').click();
}

async function showQuickFix({ page, reset, setTheme, open, execute }: Editor): Promise<void> {
  await reset();
  await page.setViewportSize({ width: 848, height: 600 });
  await setTheme('Dark Modern');
  await open('configs/providers.llm.yaml');
  await page.locator('.squiggly-error').first().waitFor();
  await page.getByText('Preview request').first().waitFor();
  await page.locator('.view-line', { hasText: 'K3' }).getByText('disabled').click();
  await execute('editor.action.quickFix');
  await page.locator('.action-widget').first().waitFor();
}

async function showModels({ page, reset, setTheme, open, execute }: Editor): Promise<void> {
  await reset();
  await page.setViewportSize({ width: 1248, height: 560 });
  await setTheme('Light Modern');
  await open('app/settings.py');
  await execute('llmDialect.findModels');
  await page.getByRole('treeitem', { name: /gpt-4o-mini/ }).click();
  await page.locator('.pane-header[aria-label^="Explorer Section"]').first().click();
  const sash = await page.locator('.part.sidebar').boundingBox();
  await page.mouse.move((sash?.x ?? 0) + (sash?.width ?? 0), 300);
  await page.mouse.down();
  await page.mouse.move(560, 300);
  await page.mouse.up();
  await page.locator('.view-line').getByText('claude-3-5-sonnet').click();
  await execute('editor.action.showHover');
  await page.locator('.monaco-hover:visible').waitFor();
}

async function publish(editor: Editor): Promise<void> {
  const editors = editor.page.locator('.part.editor');
  for (const shot of PUBLISHED) {
    await showPanel(editor, shot);
    await shoot(editor, editors, `docs/images/${parse(shot.file).name}.png`);
  }
  await showQuickFix(editor);
  await shoot(editor, editors, 'docs/images/quick-fix.png');
  await showModels(editor);
  await shoot(editor, editor.page.locator('.monaco-workbench'), 'docs/images/models.png');
}

async function review(editor: Editor, folder: string): Promise<void> {
  const shots = THEMES.flatMap((theme) =>
    PUBLISHED.flatMap(({ file }) => [350, 940].map((width) => ({ file, theme, width }))),
  );
  for (const shot of shots) {
    await showPanel(editor, shot);
    const name = `${parse(shot.file).name}-${shot.width}-${shot.theme.replace(' ', '')}.png`;
    await shoot(editor, editor.page.locator('iframe.webview'), join(folder, name));
  }
}

async function publishChinese(editor: Editor): Promise<void> {
  await showPanel(editor, { file: 'cut.log', theme: 'Light Modern', width: 660 });
  await shoot(editor, editor.page.locator('.part.editor'), 'docs/images/chinese.png');
}

async function inEditor(work: (editor: Editor) => Promise<void>, language?: string): Promise<void> {
  const editor = await startEditor({ isTrusted: true, language });
  for (const [file, text] of Object.entries(SCENES)) editor.write(file, text);
  await editor.evaluate(async ({ workspace }) => {
    await workspace.getConfiguration('editor').update('wordWrap', 'on', true);
    await workspace.getConfiguration('editor').update('occurrencesHighlight', 'off', true);
  });
  await editor.page.setViewportSize({ width: 1248, height: 780 });
  await editor.execute('workbench.action.closeSidebar');
  await work(editor).finally(editor.stop);
}

async function main(folder?: string): Promise<void> {
  if (folder) return inEditor((editor) => review(editor, folder));
  await inEditor(publish);
  await inEditor(publishChinese, 'zh-cn');
}

void main(process.argv[2]);
