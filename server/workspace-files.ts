import { readFileSync, statSync } from 'node:fs';
import { decodeFile } from '../shared/base/text-file';

export function readFileIfExists(path: string): string | undefined {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? decodeFile(readFileSync(path)).text : undefined;
}
