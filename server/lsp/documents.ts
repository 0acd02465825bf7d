import { dirname, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { type FileFinding, LintedDocument, NO_WORKSPACE, type WorkspaceLookup } from '../../shared/ide';
import { pathFrom } from '../project-path';
import { findWorkspaces, importReader, readFileIfExists } from '../workspace-files';
import { TextDocuments } from './library';

/** Undefined for a URI that names no file on this system. Only Windows has a path for `file://server/share`. */
export function pathOf(uri: string | undefined): string | undefined {
  try {
    return uri?.startsWith('file:') ? fileURLToPath(uri) : undefined;
  } catch {
    return undefined;
  }
}

export const filenameOf = (uri: string): string => pathOf(uri) ?? uri.replace(/[?#].*/, '');

/** The open documents, and the workspace files that apply to them. */
export class Documents {
  readonly open = new TextDocuments(TextDocument);
  readonly workspaces = findWorkspaces((path) => this.textOf(path));
  /** The editor's folders, for a file that is in none or not yet saved. */
  folders: string[] = [];
  onWorkspaceChange?: () => void;
  private readonly cache = new WeakMap<
    TextDocument,
    { version: number; lookup: WorkspaceLookup; linted: LintedDocument; imports: Map<string, string> }
  >();

  at(path: string): TextDocument | undefined {
    return this.open.all().find(({ uri }) => pathOf(uri) === path);
  }

  /** The text in the editor, or else on disk. */
  textOf(path: string): string | undefined {
    return this.at(path)?.getText() ?? readFileIfExists(path);
  }

  folderOf(path: string): string | undefined {
    return this.folders.find((folder) => path.startsWith(folder + sep));
  }

  workspaceFor(uri: string | undefined): WorkspaceLookup {
    const path = pathOf(uri);
    const folder = path ? dirname(path) : this.folders[0];
    return folder ? this.workspaces.inFolder(folder) : NO_WORKSPACE;
  }

  /** The problems of a workspace file that is not open. */
  findingsOnDisk({ path, workspace }: WorkspaceLookup): FileFinding[] {
    return path ? new LintedDocument(readFileIfExists(path) ?? '', { filename: path }, workspace).findings : [];
  }

  /** The open documents that have read a value from this one. */
  importersOf(uri: string): string[] {
    const path = pathOf(uri) ?? '';
    return this.open.all().flatMap((document) => (this.cache.get(document)?.imports.has(path) ? document.uri : []));
  }

  /** Undefined for a document that is closed, or ignored by the workspace. */
  linted(uri: string): LintedDocument | undefined {
    const document = this.open.get(uri);
    if (!document) return undefined;
    const { version, languageId } = document;
    const lookup = this.workspaceFor(uri);
    const cached = this.cache.get(document);
    const isCurrent = cached?.version === version && cached.lookup === lookup;
    if (isCurrent && [...cached.imports].every(([file, text]) => this.textOf(file) === text)) return cached.linted;
    const path = pathOf(uri);
    const filename = filenameOf(uri);
    if (path && this.workspaces.isIgnored(path)) return undefined;
    const imports = new Map<string, string>();
    const read = (file: string): string | undefined => {
      const text = imports.get(file) ?? this.textOf(file);
      if (text !== undefined) imports.set(file, text);
      return text;
    };
    const readFile = path ? importReader(path, read) : undefined;
    const pathInProject = pathFrom(this.folderOf(filename), filename);
    const options = { filename, pathInProject, languageId, readFile };
    const linted = new LintedDocument(document.getText(), options, lookup.workspace);
    this.cache.set(document, { version, lookup, linted, imports });
    return linted;
  }
}
