import { dirname, join, relative } from 'node:path';
import { WORKSPACE_FILE } from './file-names';
import { readWorkspace } from './parse';
import { defaultWorkspace, Workspace, type WorkspaceConfig } from './resolved-config';

export interface Governed {
  workspace: Workspace;
  /** The workspace file, if there is one. */
  path?: string;
  config?: WorkspaceConfig;
  hasMistakes?: boolean;
}

/** Finds the nearest `llm-dialect.config.json` above a file. */
export class Workspaces {
  private readonly byFolder = new Map<string, Governed>();

  /** `textOf` gives nothing for a file that does not exist. */
  constructor(readonly textOf: (path: string) => string | undefined) {}

  forget(): void {
    this.byFolder.clear();
  }

  inFolder(folder: string): Governed {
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

  private read(path: string): Governed | undefined {
    let text: string | undefined;
    try {
      text = this.textOf(path);
    } catch {
      // Like a mistake in it, a file that cannot be read stops no check.
      return { workspace: defaultWorkspace(), path, hasMistakes: true };
    }
    if (text === undefined) return undefined;
    const { config, mistakes } = readWorkspace(text);
    return { workspace: new Workspace(config), path, config, hasMistakes: mistakes.length > 0 };
  }
}

export const isIgnored = ({ workspace, path }: Governed, file: string): boolean =>
  path !== undefined && path !== file && workspace.ignores(relative(dirname(path), file));
