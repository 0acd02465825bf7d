import { WORKSPACE_FILE } from './file-names';
import { parseWorkspaceFile } from './parse';
import { defaultWorkspace, ResolvedWorkspace, type WorkspaceConfig } from './workspace';

/** What a host provides. The path functions are those of `node:path`. */
export interface FileSystem {
  /** Undefined for a file that does not exist. */
  read(path: string): string | undefined;
  dirname(path: string): string;
  join(folder: string, name: string): string;
  relative(from: string, to: string): string;
}

/** The workspace that applies to a folder. */
export interface WorkspaceLookup {
  readonly workspace: ResolvedWorkspace;
  /** The workspace file, if there is one. */
  path?: string;
  config?: WorkspaceConfig;
  hasErrors?: boolean;
}

export const NO_WORKSPACE: WorkspaceLookup = {
  get workspace(): ResolvedWorkspace {
    return defaultWorkspace();
  },
};

/** Finds the nearest `llm-dialect.config.json` above a file. */
export class WorkspaceResolver {
  private readonly byFolder = new Map<string, WorkspaceLookup>();

  constructor(
    private readonly files: FileSystem,
    private readonly ruleCodes: readonly string[],
  ) {}

  clearCache(): void {
    this.byFolder.clear();
  }

  inFolder(folder: string): WorkspaceLookup {
    let found = this.byFolder.get(folder);
    if (!found) {
      const parent = this.files.dirname(folder);
      found =
        this.read(this.files.join(folder, WORKSPACE_FILE)) ??
        (parent === folder ? NO_WORKSPACE : this.inFolder(parent));
      this.byFolder.set(folder, found);
    }
    return found;
  }

  isIgnored(file: string): boolean {
    const { files } = this;
    const { workspace, path } = this.inFolder(files.dirname(file));
    return path !== undefined && path !== file && workspace.ignores(files.relative(files.dirname(path), file));
  }

  private read(path: string): WorkspaceLookup | undefined {
    let text: string | undefined;
    try {
      text = this.files.read(path);
    } catch {
      // An unreadable workspace file must not stop the other files from being checked.
      return { workspace: defaultWorkspace(), path, hasErrors: true };
    }
    if (text === undefined) return undefined;
    const { config, errors } = parseWorkspaceFile(text, this.ruleCodes);
    return { workspace: new ResolvedWorkspace(config), path, config, hasErrors: errors.length > 0 };
  }
}
