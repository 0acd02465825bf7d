import { readFileSync, statSync } from 'node:fs';
import * as path from 'node:path';
import { createWorkspaceResolver, decodeFile, type WorkspaceResolver } from '../shared/ide';

export function readFileIfExists(file: string): string | undefined {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? decodeFile(readFileSync(file)).text : undefined;
}

export const findWorkspaces = (read = readFileIfExists): WorkspaceResolver =>
  createWorkspaceResolver({ ...path, read });
