import { dirname, join, relative } from 'node:path';
import { WORKSPACE_FILE } from './file-names';
import { parseWorkspaceFile } from './parse';
import { defaultWorkspace, ResolvedWorkspace, type WorkspaceConfig } from './workspace';

export interface WorkspaceLookup {
  workspace: ResolvedWorkspace;
  /** The workspace file, if there is one. */
  path?: string;
  config?: WorkspaceConfig;
  hasErrors?: boolean;
}

/** Finds the nearest `llm-dialect.config.json` above a file. */
export class WorkspaceResolver {
  private readonly byFolder = new Map<string, WorkspaceLookup>();

  /** `textOf` gives nothing for a file that does not exist. */
  constructor(readonly textOf: (path: string) => string | undefined) {}

  forget(): void {
    this.byFolder.clear();
  }

  inFolder(folder: string): WorkspaceLookup {
    let found = this.byFolder.get(folder);
    if (!found) {
      const parent = dirname(folder);
      found =
        this.read(join(folder, WORKSPACE_FILE)) ??
        (parent === folder ? { workspace: defaultWorkspace() } : this.inFolder(parent));
      this.byFolder.set(folder, found);
    }
    return found;
  }

  private read(path: string): WorkspaceLookup | undefined {
    let text: string | undefined;
    try {
      text = this.textOf(path);
    } catch {
      // Like a mistake in it, a file that cannot be read stops no check.
      return { workspace: defaultWorkspace(), path, hasErrors: true };
    }
    if (text === undefined) return undefined;
    const { config, errors } = parseWorkspaceFile(text);
    return { workspace: new ResolvedWorkspace(config), path, config, hasErrors: errors.length > 0 };
  }
}

export const isIgnored = ({ workspace, path }: WorkspaceLookup, file: string): boolean =>
  path !== undefined && path !== file && workspace.ignores(relative(dirname(path), file));
