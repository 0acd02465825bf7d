// The panel in a real editor: activation, time to screen, huge logs, scrolling, and stalls of the extension host.
import { execSync } from 'node:child_process';
import { manyResponses, stream, words, writeHugeStream } from '../client/logs';
import { hasCodeServer } from '../editor/rig/code-server';
import { type Editor, startEditor } from '../editor/rig/editor';
import { VSIX } from '../editor/rig/folders';
import { panelOf } from '../editor/rig/panel';
import { median, printTable, rounded } from './measure';

const STALL = 'Longest stall of the extension host (ms)';

/** Runs `work`, and gives its figure with the longest time for which the extension host did not answer meanwhile. */
async function watched({ evaluate }: Editor, name: string, work: () => Promise<string>) {
  await evaluate(() => {
    globalThis.delays = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    globalThis.delays.enable();
  });
  const figure = await work();
  const stall = await evaluate(() => globalThis.delays.disable() && globalThis.delays.max / 1e6);
  return { Task: name, Result: figure, [STALL]: stall };
}

/**
 * The editor's own figure, from "Show Running Extensions", which includes loading the bundle. The extension is installed
 * into an idle editor, as at start-up that figure also counts the built-in extensions that wake with it.
 */
async function activation({ evaluate, execute, idle, open, page, reset }: Editor) {
  await open('wake.json', '{}');
  await idle();
  await evaluate(
    ({ commands, Uri }, vsix) => commands.executeCommand('workbench.extensions.installExtension', Uri.file(vsix)),
    VSIX,
  );
  await execute('workbench.action.showRuntimeExtensions');
  const row = page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'LLM Dialect' });
  const [, time] = /(\d+)ms/.exec(await row.locator('.activation-time').innerText());
  await reset();
  return `${time} ms`;
}

/** From the command to the frame after the one in which the panel has `text`. */
async function timeToScreen({ webview, evaluate, pathOf }: Editor, file: string, text: string) {
  const body = webview.locator('body');
  await body.evaluate((element, text) => {
    globalThis.shownAt = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!element.textContent.includes(text)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
      });
      observer.observe(element, { subtree: true, childList: true, characterData: true });
    });
  }, text);
  const start = await evaluate(({ commands, Uri }, path) => {
    const now = Date.now();
    void commands.executeCommand('llmDialect.normalizeResponse', Uri.file(path), []);
    return now;
  }, pathOf(file));
  return (await body.evaluate(() => globalThis.shownAt)) - start;
}

/** Scrolls from the middle of a list, five rows a frame. */
async function scrolling({ webview }: Editor, name: string) {
  const list = webview.getByRole('listbox', { name });
  await list.scrollIntoViewIfNeeded();
  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await list.getByRole('option').first().waitFor();
  const frames = await list.evaluate(async (element) => {
    const frames = [];
    for (let last = await new Promise(requestAnimationFrame); frames.length < 240;) {
      element.scrollTop += 110;
      const now = await new Promise(requestAnimationFrame);
      frames.push({ time: now - last, isBlank: !element.querySelector('[role="option"]') });
      last = now;
    }
    return frames;
  });
  const times = frames.map(({ time }) => time).sort((a, b) => a - b);
  const [middle, slow] = [median(times), times[Math.floor(times.length * 0.95)]].map(rounded);
  return `${middle} ms a frame, 95% within ${slow} ms, ${frames.filter(({ isBlank }) => isBlank).length} of 240 blank`;
}

async function main() {
  execSync('npm run package', { stdio: 'ignore' });
  const editor = await startEditor({ isTrusted: true, hasExtension: false });
  const panel = panelOf(editor);
  const rows = [];
  const measure = async (name: string, work: () => Promise<string>) => rows.push(await watched(editor, name, work));
  const opening = (name: string, file: string, text: string) =>
    measure(name, async () => `${rounded((await timeToScreen(editor, file, text)) / 1000)} s`);

  rows.push({ Task: 'Activation', Result: await activation(editor), [STALL]: '' });
  await panel.normalize('first.sse', stream(['Hello.']));

  const files = [1, 2, 3, 4, 5, 6, 7].map((round) => `small-${round}.sse`);
  await measure('A 100 KB log on screen', async () => {
    const times = [];
    for (const file of files) {
      await editor.open(file, stream([...words(600), `End of ${file}`]));
      await editor.idle();
      times.push(await timeToScreen(editor, file, `End of ${file}`));
    }
    return `${median(times)} ms, at worst ${Math.max(...times)} ms`;
  });

  editor.write('many.log', manyResponses(10_000));
  await opening('Opening 10,000 responses', 'many.log', '1 of 10,000');
  await measure('Scrolling 10,000 responses', () => scrolling(editor, 'Responses'));

  writeHugeStream(editor.pathOf('million.log'), { events: 1_000_000 });
  await opening('Opening a million events', 'million.log', '1,000,00');
  await panel.openTab('Events');
  await measure('Scrolling a million events', () => scrolling(editor, 'Events'));
  await measure('Filtering a million events', async () => {
    const start = performance.now();
    await editor.webview.getByRole('textbox', { name: 'Filter events' }).fill('word777');
    await editor.webview.getByText('1,000 found').waitFor();
    return `${rounded((performance.now() - start) / 1000)} s`;
  });

  const events = writeHugeStream(editor.pathOf('huge.log'), { megabytes: 500 });
  await opening('Opening a 500 MB log', 'huge.log', (events + 3).toLocaleString('en'));

  printTable('The panel, in code-server and Chromium without a GPU', rows);
  await editor.stop();
}

if (hasCodeServer) void main();
else console.log('\nThe benchmark of the panel was left out, as it needs code-server: see .ci/run.');
