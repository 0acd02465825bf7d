import { dirname, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  type FileFinding,
  LintedDocument,
  type Mark,
  NO_WORKSPACE,
  type Position,
  type Range,
  SourceFile,
  type WorkspaceLookup,
} from '../../shared/ide';
import { pathFrom } from '../file-options';
import { findWorkspaces, importReader, readFileIfExists } from '../workspace-files';
import { type Location, TextDocuments } from './library';
import { Notebooks, type OpenNotebook } from './notebooks';

/** Undefined for a URI that names no file on this system. Only Windows has a path for `file://server/share`. */
export function pathOf(uri: string | undefined): string | undefined {
  try {
    return uri?.startsWith('file:') ? fileURLToPath(uri) : undefined;
  } catch {
    return undefined;
  }
}

export const filenameOf = (uri: string): string => pathOf(uri) ?? uri.replace(/[?#].*/, '');

/** What is checked for a URI: its own text, or all the code of the notebook whose cell it is. */
export interface LintedView {
  linted: LintedDocument;
  /** The marks that the URI shows. */
  marks: Mark[];
  inLinted(position: Position): Position;
  locate(range: Range): Location;
}

/** The open documents, and the workspace files that apply to them. */
export class Documents {
  readonly open = new TextDocuments(TextDocument);
  readonly notebooks = new Notebooks();
  readonly workspaces = findWorkspaces((path) => this.textOf(path));
  /** The editor's folders, for a file that is in none or not yet saved. */
  folders: string[] = [];
  onWorkspaceChange?: () => void;
  private readonly cache = new WeakMap<
    TextDocument | OpenNotebook,
    { version: number; lookup: WorkspaceLookup; linted: LintedDocument; imports: Map<string, string> }
  >();

  at(path: string): TextDocument | undefined {
    return this.open.all().find(({ uri }) => pathOf(uri) === path);
  }

  notebookAt(path: string): OpenNotebook | undefined {
    return this.notebooks.all.find(({ uri }) => pathOf(uri) === path);
  }

  /** The text in the editor, or else on disk. */
  textOf(path: string): string | undefined {
    return this.at(path)?.getText() ?? readFileIfExists(path);
  }

  folderOf(path: string): string | undefined {
    return this.folders.find((folder) => path.startsWith(folder + sep));
  }

  workspaceFor(uri: string | undefined): WorkspaceLookup {
    const path = pathOf(this.notebooks.withCell(uri ?? '')?.uri ?? uri);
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
    return document && this.lintedOf(document);
  }

  viewOf(uri: string): LintedView | undefined {
    const open = this.notebooks.withCell(uri);
    const linted = open ? this.lintedOf(open) : this.linted(uri);
    if (!linted) return undefined;
    if (!open)
      return {
        linted,
        marks: linted.marks,
        inLinted: (position) => position,
        locate: (range) => ({ uri, range }),
      };
    const { notebook, cellUris } = open;
    const locate = (inProgram: Range): Location => {
      const { index, range } = notebook.inCell(inProgram);
      return { uri: cellUris[index] as string, range };
    };
    const start = notebook.lineOfCell(cellUris.indexOf(uri));
    const marks = linted.marks.filter(({ range }) => locate(range).uri === uri);
    if (start === undefined) return undefined;
    return { linted, marks, locate, inLinted: ({ line, character }) => ({ line: start + line, character }) };
  }

  /** A notebook is a new object after each change, so it needs no version. */
  private lintedOf(document: TextDocument | OpenNotebook): LintedDocument | undefined {
    const { uri } = document;
    const version = 'version' in document ? document.version : 0;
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
    const options = { filename, pathInProject, readFile };
    const code =
      'notebook' in document
        ? SourceFile.ofCells(document.notebook, options)
        : { lines: { text: document.getText() }, options: { ...options, languageId: document.languageId } };
    const linted = new LintedDocument(
      code.lines.text,
      code.options,
      lookup.workspace,
      cached?.lookup === lookup ? cached.linted : undefined,
    );
    this.cache.set(document, { version, lookup, linted, imports });
    return linted;
  }
}
