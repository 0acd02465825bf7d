import { globSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from './folder';

const CONFIG = { 'a.json': '{ "dialect": "kimi", "model": "kimi-k3" }' };
/** The test runner may have a cache of its own. */
const NO_CACHE = { NODE_COMPILE_CACHE: '', NODE_DISABLE_COMPILE_CACHE: undefined, LOCALAPPDATA: '' };

test('compiled code is kept in the cache folder, and a damaged copy is harmless', () => {
  const { root, run, write } = folderWith(CONFIG);
  const lint = () => run('lint a.json', '', { ...NO_CACHE, XDG_CACHE_HOME: join(root, 'cache') });
  const { stdout } = lint();
  const files = globSync('cache/llm-dialect/compiled/*/*', { cwd: root });
  expect(files).not.toEqual([]);
  for (const file of files) write(file, 'damaged'.repeat(100));
  expect(lint()).toMatchObject({ status: 0, stdout });
});

test.each([
  ['cannot be made', (root) => ({ XDG_CACHE_HOME: join(root, 'a.json') })],
  ['is not known', () => ({ XDG_CACHE_HOME: '', HOME: '' })],
])('a command runs and writes nothing if the cache folder %s', (_, envIn) => {
  const { root, run } = folderWith(CONFIG);
  expect(run('lint a.json', '', { ...NO_CACHE, TMPDIR: root, ...envIn(root) }).status).toBe(0);
  expect(globSync(['*', '.*'], { cwd: root })).toEqual(['a.json']);
});
