import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { closeEditors } from './close-editors';
import { startCodeServer } from './code-server';
import { listenForDriver } from './driver';
import { createWorkspace } from './folders';
import { eventually } from './suite';

export const THEMES = ['Light Modern', 'Dark Modern', 'High Contrast'] as const;
export type Theme = (typeof THEMES)[number];

export type Editor = Awaited<ReturnType<typeof startEditor>>;

/** A real editor on a copy of examples/, with the steps that a user takes in it. */
export async function startEditor(options: { isTrusted: boolean; hasExtension?: boolean; language?: string }) {
  const workspace = createWorkspace();
  const { env, evaluate, expectNewHost } = listenForDriver();
  const { page, openFolder, stop } = await startCodeServer({ ...options, env });
  await openFolder(workspace);
  await evaluate(() => {});

  const pathOf = (file: string) => join(workspace, file);

  function write(file: string, text: string | Uint8Array) {
    mkdirSync(dirname(pathOf(file)), { recursive: true });
    writeFileSync(pathOf(file), text);
  }

  const execute = (...command: [id: string, ...args: unknown[]]) =>
    evaluate(async ({ commands }, [id, ...args]) => void (await commands.executeCommand(id, ...args)), command);

  /** Shows a file of the workspace, which is first written if `text` is given. */
  async function open(file: string, text?: string) {
    if (text !== undefined) write(file, text);
    await evaluate(
      ({ commands, Uri }, path) => commands.executeCommand('vscode.open', Uri.file(path), { viewColumn: 1 }),
      pathOf(file),
    );
    await page
      .locator(`.monaco-editor[data-uri$="${basename(file)}"] .view-line`)
      .first()
      .waitFor();
  }

  /** Chooses an item of the open quick pick. */
  function pick(label: string) {
    const hasText = new RegExp(`^\\s*${label.replace(/\W/g, '\\$&')}$`);
    return page.locator('.quick-input-list .label-name', { hasText }).first().click();
  }

  return {
    page,
    evaluate,
    pathOf,
    write,
    open,
    execute,
    pick,
    stop,
    /** The document inside the visible webview. */
    webview: page.frameLocator('iframe.webview.ready:visible').frameLocator('#active-frame'),

    async runFromPalette(title: string) {
      await execute('workbench.action.quickOpen', `>${title}`);
      await pick(title);
    },

    /** Right-clicks `target` and chooses `item`. */
    async runFromMenu(target: ReturnType<typeof page.locator>, item: string) {
      const menuItem = page.getByRole('menuitem', { name: item });
      // A menu closes when focus moves, as it may just after an editor opens, and ignores a click that comes at once.
      await eventually(async () => {
        if (!(await menuItem.isVisible())) await target.click({ button: 'right', position: { x: 30, y: 8 } });
        await menuItem.click({ delay: 200, timeout: 3000 });
        await menuItem.waitFor({ state: 'hidden', timeout: 3000 });
      });
    },

    async setTheme(name: Theme) {
      const uiTheme = await evaluate(async ({ extensions, workspace }, name) => {
        const manifest = extensions.getExtension('vscode.theme-defaults')?.packageJSON;
        // Older editors put "Default" before each id.
        const theme = manifest.contributes.themes.find(({ id }: { id: string }) => id.endsWith(name));
        await workspace.getConfiguration('workbench').update('colorTheme', theme.id, true);
        return theme.uiTheme;
      }, name);
      await page.locator(`.monaco-workbench.${uiTheme}`).waitFor();
    },

    /** Waits until the extension host and the workbench have had next to nothing to do for half a second. */
    idle: () =>
      eventually(async () => {
        const load = await evaluate(async () => {
          const before = process.cpuUsage();
          await new Promise((resolve) => setTimeout(resolve, 500));
          return process.cpuUsage(before).user / 500_000;
        });
        await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)).then(() => {}));
        if (load > 0.05) throw new Error('The extension host is still busy.');
      }),

    async reload() {
      await evaluate(({ commands }) => void setTimeout(() => commands.executeCommand('workbench.action.reloadWindow')));
      expectNewHost();
      await evaluate(() => {});
    },

    async reset() {
      await page.keyboard.press('Escape');
      await evaluate(closeEditors);
      // These take room that the next test may need.
      await execute('workbench.action.closePanel');
      const models = page.locator('.pane-header.expanded', { hasText: 'Models' });
      if (await models.isVisible()) await models.locator('.title').click();
    },
  };
}
