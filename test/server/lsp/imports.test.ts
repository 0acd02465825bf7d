import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, folderWith } from '../cli/folder';
import { startServer } from './session';

const FILES = {
  'app/settings.py': 'MODEL = "kimi-k3"\n',
  'app/ask.py': `from app.settings import MODEL
OpenAI(base_url="https://api.moonshot.ai/v1").chat.completions.create(model=MODEL, top_p=0.5)
`,
};

test('the command line reads a constant from another file', () => {
  const { stdout } = folderWith(FILES).run('lint app/ask.py --format json');
  expect(JSON.parse(stdout)).toMatchObject([{ code: 'refused-sampling' }]);
});

test('the server checks a file again when a constant that it imports is edited', async () => {
  const { root } = folderWith(FILES);
  const { open, change, diagnostics, stop } = await startServer([CLI, 'lsp', '--stdio']);
  onTestFinished(stop);
  const [settings, ask] = Object.keys(FILES).map((name) => pathToFileURL(join(root, name)).href);
  open(settings, FILES['app/settings.py']);
  open(ask, FILES['app/ask.py']);
  expect(await diagnostics(ask)).toMatchObject([{ code: 'refused-sampling' }]);
  change(settings, 2, 'MODEL = "own-model"\n');
  expect(await diagnostics(ask)).toEqual([]);
});
