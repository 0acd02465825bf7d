import { basename, relative } from 'node:path';
import type { FileOptions } from '../shared/ide';
import { importReader } from './workspace-files';

/** A file's path from a folder. Of a file outside it, only the name. */
export function pathFrom(folder: string | undefined, file: string): string {
  const path = folder === undefined ? '..' : relative(folder, file);
  return path.startsWith('..') ? basename(file) : path;
}

/** `folder` is the one that the user named, if they did not name the file. */
export function optionsFor(
  file: string,
  folder: string | undefined,
  read?: (file: string) => string | undefined,
): FileOptions {
  return {
    filename: file,
    pathInProject: pathFrom(folder ?? '.', file),
    // Only the language of a file that the user named is guessed from its content.
    languageId: folder === undefined ? undefined : 'plaintext',
    readFile: importReader(file, read),
  };
}
