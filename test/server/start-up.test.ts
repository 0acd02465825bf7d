// What the built programs load before they are asked for anything rare.
import { spawnSync } from 'node:child_process';
import { basename, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from './cli/folder';

/** The files that are loaded once the code has run. */
function filesLoadedBy(code: string, cwd = '.'): string[] {
  const report = "process.on('exit', () => console.error(JSON.stringify(Object.keys(require.cache))));";
  const { stderr } = spawnSync(process.execPath, ['--eval', `${report}${code}`], { cwd, encoding: 'utf8' });
  return JSON.parse(stderr)
    .map((file) => basename(file))
    .filter((file) => file !== 'pin-day.cjs');
}

const load = (file: string) => `require(${JSON.stringify(resolve('dist', file))})`;

test('the language server loads no lazy module and no heavy package', () => {
  expect(filesLoadedBy(load('cli-lsp.js'))).toEqual(['cli-lsp.js', 'cli-lsp.start.js']);
});

test('the library loads no heavy package', () => {
  expect(filesLoadedBy(load('index.js'))).toEqual(['index.js']);
});

test('linting a JSON config loads no lazy module and no heavy package', () => {
  const { root } = folderWith({
    'a.json': '{ "dialect": "kimi", "model": "kimi-k3", "thinking": { "mode": "disabled" } }',
  });
  const loaded = filesLoadedBy(`${load('cli-lint.js')}.command.run(['a.json'])`, root);
  expect(loaded).toEqual(['cli-lint.js', 'cli-lint.start.js']);
});

test.each(['cli-lsp', 'cli-lint'])('the lazy half of %s loads', (name) => {
  expect(filesLoadedBy(load(`${name}.lazy.js`))).toEqual([`${name}.lazy.js`, `${name}.start.js`]);
});
