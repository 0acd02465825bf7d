// The walk over a project that the inventory and a migration share, on the command line and in the server.

import { dirname, resolve } from 'node:path';
import {
  FileMigration,
  type MigrationChoice,
  type ResolvedWorkspace,
  type SourceFile,
  type WorkspaceResolver,
} from '../shared/ide';
import { importReader } from './workspace-files';

/** A file, and the folder that was searched for it. A file that the user named has none. */
export interface FoundFile {
  path: string;
  folder?: string;
}

/** What the two hosts do differently. */
export interface ProjectReader {
  workspaces: WorkspaceResolver;
  today?: string;
  /** Nothing for a file that is no text or cannot be read. */
  open(file: FoundFile): SourceFile | undefined;
  textOf(path: string): string | undefined;
  /** Called after each file. */
  pause?(done: number): Promise<void>;
}

export interface OpenFile extends FoundFile {
  source: SourceFile;
  workspace: ResolvedWorkspace;
}

/** Opens the files that their workspace file does not ignore, one at a time. */
export async function* openEach(files: readonly FoundFile[], reader: ProjectReader): AsyncGenerator<OpenFile> {
  for (const [index, file] of files.entries()) {
    const absolute = resolve(file.path);
    const source = reader.workspaces.isIgnored(absolute) ? undefined : reader.open(file);
    if (source)
      yield { ...file, source, workspace: reader.workspaces.inFolder(dirname(absolute)).workspace.on(reader.today) };
    await reader.pause?.(index + 1);
  }
}

/** The files that a migration changes or has a note for, by their paths. */
export async function migrate(
  files: readonly FoundFile[],
  reader: ProjectReader,
  choice: MigrationChoice,
): Promise<Map<string, FileMigration>> {
  const migrations = new Map<string, FileMigration>();
  const replaced = new Map<string, string>();
  for await (const { path, source, workspace } of openEach(files, reader)) {
    const migration = new FileMigration(source, workspace, choice);
    if (migration.count > 0) replaced.set(resolve(path), migration.text);
    if (migration.isConcerned) migrations.set(path, migration);
  }
  for (const [path, migration] of migrations) {
    migration.mendOptions(importReader(path, (file) => replaced.get(file) ?? reader.textOf(file)));
    if (migration.edits.length + migration.notes.length === 0) migrations.delete(path);
  }
  return migrations;
}
