import { basename, relative } from 'node:path';

/** A file's path from a folder. Of a file outside it, only the name. */
export function pathFrom(folder: string | undefined, file: string): string {
  const path = folder === undefined ? '..' : relative(folder, file);
  return path.startsWith('..') ? basename(file) : path;
}
