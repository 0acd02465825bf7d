import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const CLI = resolve('dist/cli.js');

/** A folder with these files, for one test, in which the built command line runs. */
export function folderWith(files: Record<string, string | Uint8Array>) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'llm-dialect-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    root,
    write,
    read: (name: string) => readFileSync(join(root, name)),
    run: (args: string, input?: string, env?: object) =>
      spawnSync(process.execPath, [CLI, ...args.split(' ')], {
        cwd: root,
        input,
        encoding: 'utf8',
        env: { ...process.env, ...env },
      }),
  };
}
