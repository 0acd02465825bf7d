import { readFileSync, statSync } from 'node:fs';
import * as path from 'node:path';
import { createWorkspaceResolver, decodeFile, type WorkspaceResolver } from '../shared/ide';

export function readFileIfExists(file: string): string | undefined {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? decodeFile(readFileSync(file)).text : undefined;
}

/** Reads the files that `file` imports. One that cannot be read leaves its values unknown. */
export const importReader =
  (file: string, read = readFileIfExists) =>
  (imported: string): string | undefined => {
    try {
      return read(path.resolve(file, '..', imported));
    } catch {
      return undefined;
    }
  };

export const findWorkspaces = (read = readFileIfExists): WorkspaceResolver =>
  createWorkspaceResolver({ ...path, read });
