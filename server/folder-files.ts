import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { globby } from 'globby';
import { isNotebook, languageOf, MAX_DOCUMENT_SIZE, mayUseModels } from '../shared/ide';

// No character takes more than three bytes for each of its UTF-16 units.
const CERTAINLY_TOO_LARGE = 3 * MAX_DOCUMENT_SIZE + 4;

/** Whether a file may hold a call or use a model id. */
export const isLintable = (path: string): boolean =>
  languageOf(path) !== undefined || isNotebook(path) || mayUseModels(path);

/** The wanted files below a folder, without those that git ignores. */
export async function filesIn(folder: string, isWanted: (path: string) => boolean): Promise<string[]> {
  const found = await globby('**', {
    cwd: folder,
    dot: true,
    gitignore: true,
    ignore: ['**/node_modules', '**/site-packages', '**/.git', '**/.ipynb_checkpoints'],
    followSymbolicLinks: false,
    // With `onlyFiles`, globby would skip symbolic links to files.
    onlyFiles: false,
    suppressErrors: true,
  });
  return found
    .filter(isWanted)
    .sort()
    .map((path) => join(folder, path))
    .filter((path) => existsSync(path) && statSync(path).isFile());
}

/** A file's bytes. Of a file past the size limit, only enough to exceed it. For JSON Lines, the limit is per line. */
export function bytesOf(path: string): Uint8Array {
  const descriptor = openSync(path, 'r');
  try {
    if (fstatSync(descriptor).size <= CERTAINLY_TOO_LARGE || languageOf(path) === 'jsonl')
      return readFileSync(descriptor);
    const head = Buffer.allocUnsafe(CERTAINLY_TOO_LARGE);
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}
