import { LimitError } from '../limit-error';
import type { Program } from './program';

/**
 * Gives the text of another file of the project, or nothing if there is none. `path` starts at the folder of the file
 * that is being checked, and has forward slashes: `../settings.py`.
 */
export type ReadFile = (path: string) => string | undefined;

/** Each file that is read is parsed again at every edit. */
const MAX_FILES = 16;
const MAX_FILE_LENGTH = 500_000;

function joined(importer: string, path: string): string {
  const parts: string[] = [];
  for (const part of [...importer.split('/').slice(0, -1), ...path.split('/')]) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** The files that one file imports. Each is read when a value in it is first needed. */
export class Project {
  private readonly files = new Map<string, Program | undefined>();
  private readonly paths = new Map<Program, string>();

  constructor(
    private readonly read: ReadFile,
    private readonly parse: (text: string, path: string) => Program,
  ) {}

  /** The file that an imported name comes from, and the names to look up there. */
  find(importer: Program, qualified: readonly string[]): { program: Program; names: string[] } | undefined {
    for (const { path, names } of importer.grammar.filesOf(qualified)) {
      const full = joined(this.paths.get(importer) ?? '', path);
      if (!this.files.has(full)) this.files.set(full, this.load(full));
      const program = this.files.get(full);
      if (program) return { program, names };
    }
    return undefined;
  }

  private load(path: string): Program | undefined {
    const text = this.paths.size < MAX_FILES ? this.read(path) : undefined;
    if (text === undefined || text.length > MAX_FILE_LENGTH) return undefined;
    try {
      const program = this.parse(text, path);
      this.paths.set(program, path);
      return program;
    } catch (error) {
      // That file gets its own finding when it is checked.
      if (error instanceof LimitError) return undefined;
      throw error;
    }
  }
}
