import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TextDocuments } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { CallSite } from '../../shared/calls/call-site';
import { isIgnored, type WorkspaceLookup, WorkspaceResolver } from '../../shared/config/resolver';
import { defaultWorkspace, type ResolvedWorkspace } from '../../shared/config/workspace';
import type { FileOptions } from '../../shared/extract/file';
import { callSitesOf } from '../../shared/ide/locate';
import type { FileFinding } from '../../shared/lint/engine/file-finding';
import { lintFile } from '../../shared/lint/engine/lint-file';
import { languageOf } from '../../shared/syntax/file-types';
import { Lines } from '../../shared/syntax/lines';
import { readFileIfExists } from '../workspace-files';

/** Nothing for a URI that names no file on this system. Only Windows has a path for `file://server/share`. */
export function pathOf(uri: string | undefined): string | undefined {
  try {
    return uri?.startsWith('file:') ? fileURLToPath(uri) : undefined;
  } catch {
    return undefined;
  }
}

/** One version of a document, and what has been worked out about it so far. */
export class Analysis {
  readonly lines: Lines;
  readonly options: FileOptions;
  readonly workspace: ResolvedWorkspace;
  /** False for a file in another language, or one that the workspace ignores. */
  readonly isChecked: boolean;
  readonly version: number;
  private cachedFindings?: FileFinding[];
  private cachedCallSites?: CallSite[];

  constructor(
    readonly document: TextDocument,
    readonly lookup: WorkspaceLookup,
  ) {
    const path = pathOf(document.uri);
    this.version = document.version;
    this.lines = new Lines(document.getText());
    this.options = { filename: path ?? document.uri.replace(/[?#].*/, ''), languageId: document.languageId };
    this.workspace = lookup.workspace;
    this.isChecked =
      languageOf(this.options.filename, document.languageId) !== undefined && !(path && isIgnored(lookup, path));
  }

  get findings(): FileFinding[] {
    this.cachedFindings ??= this.isChecked ? lintFile(this.lines, this.options, this.workspace) : [];
    return this.cachedFindings;
  }

  get sites(): CallSite[] {
    this.cachedCallSites ??= this.isChecked ? callSitesOf(this.lines.text, this.options, this.workspace) : [];
    return this.cachedCallSites;
  }
}

/** The open documents, and the workspace files that govern them. */
export class Documents {
  readonly open = new TextDocuments(TextDocument);
  readonly workspaces = new WorkspaceResolver((path) => this.at(path)?.getText() ?? readFileIfExists(path));
  /** The editor's folders, for a file that is in none or not yet saved. */
  folders: string[] = [];
  private readonly analyses = new WeakMap<TextDocument, Analysis>();

  at(path: string): TextDocument | undefined {
    return this.open.all().find(({ uri }) => pathOf(uri) === path);
  }

  workspaceFor(uri: string | undefined): WorkspaceLookup {
    const path = pathOf(uri);
    const folder = path ? dirname(path) : this.folders[0];
    return folder ? this.workspaces.inFolder(folder) : { workspace: defaultWorkspace() };
  }

  analyze(uri: string): Analysis | undefined {
    const document = this.open.get(uri);
    if (!document) return undefined;
    const lookup = this.workspaceFor(uri);
    const known = this.analyses.get(document);
    const earlier = known?.workspace === lookup.workspace ? known : undefined;
    if (earlier?.version === document.version) return earlier;
    const analysis = new Analysis(document, lookup);
    this.analyses.set(document, analysis);
    return analysis;
  }
}
