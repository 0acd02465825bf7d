import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { asTexts, decodeFile, defineMessages, isDay, isNotebook, LimitError, SourceFile } from '../../shared/ide';
import { optionsFor } from '../file-options';
import { filesIn, hasNulCharacter, readBytes } from '../folder-files';
import type { FoundFile, ProjectReader } from '../project-scan';
import { findWorkspaces, readFileIfExists } from '../workspace-files';
import { reasonOf, UsageError } from './exit';
import { escapeControlChars } from './terminal';

const texts = asTexts(
  defineMessages('cli-project', {
    path: 'A file or a folder. The default is the current folder.',
    today: 'The day that decides which models are retired. The default is the current day in UTC.',
    damaged: 'It is binary or damaged, and was skipped.',
    invalidDay: 'Invalid value "{value}" for --today. Use a date, such as 2027-01-31.',
  }),
);

export const PATHS = { usage: '[PATH…]', help: texts.path() };
export const TODAY_OPTION = { value: 'YYYY-MM-DD', help: texts.today() };

export function checkDay(value: string | undefined): void {
  if (value !== undefined && !isDay(value)) throw new UsageError(texts.invalidDay({ value }));
}

/** The files that the user named, and the wanted ones in the folders that they named. */
export function filesAt(paths: string[], isWanted: (path: string) => boolean): FoundFile[] {
  const files = new Map<string, FoundFile>();
  for (const given of paths.length > 0 ? paths : ['.']) {
    const folder = statSync(given).isDirectory() ? given : undefined;
    for (const path of folder ? filesIn(folder, isWanted) : [given]) {
      // A link and its target are one file.
      const real = realpathSync.native(path);
      if (!files.has(real) || real === resolve(path)) files.set(real, { path, folder });
    }
  }
  return [...files.values()];
}

/** Reads from the disk. A file that cannot be read is named, and does not stop the others. */
export class DiskReader implements ProjectReader {
  readonly workspaces = findWorkspaces();
  readonly textOf = readFileIfExists;
  hasUnreadable = false;

  constructor(readonly today: string | undefined) {
    checkDay(today);
  }

  open({ path, folder }: FoundFile): SourceFile | undefined {
    try {
      const { text } = decodeFile(readBytes(path));
      if (hasNulCharacter(text) && folder) return undefined;
      const source = SourceFile.of(text, optionsFor(path, folder));
      if (hasNulCharacter(text) || (isNotebook(path) && !source.notebook)) throw new UsageError(texts.damaged());
      return source;
    } catch (error) {
      if (!(error instanceof LimitError || (error as NodeJS.ErrnoException).code)) throw error;
      console.error(escapeControlChars(`llm-dialect: ${path}: ${reasonOf(error as Error)}`));
      this.hasUnreadable = true;
      return undefined;
    }
  }
}
