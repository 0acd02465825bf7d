import { statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import {
  asTexts,
  decodeFile,
  defineMessages,
  type FileMigration,
  type MigrationChoice,
  modelPlaces,
  type Requests,
  SourceFile,
  usedModels,
  type WorkspacePlace,
} from '../../shared/ide';
import { optionsFor } from '../file-options';
import { filesIn, hasNulCharacter, isLintable, readBytes } from '../folder-files';
import { type FoundFile, migrate, openEach, type ProjectReader } from '../project-scan';
import { type Documents, pathOf } from './documents';
import type { Connection } from './library';

const texts = asTexts(
  defineMessages('inventory-progress', {
    scanning: 'Finding models',
    files: '{done} of {total} files',
  }),
);

/** Other requests are answered between two slices of a scan. */
const SLICE_MILLISECONDS = 20;

/** The models that the editor's folders use. A file is read again only when it has changed. */
export class Inventory {
  private files = new Map<string, FoundFile>();
  private readonly places = new Map<string, { stamp: unknown; uses: WorkspacePlace[] }>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly documents: Documents,
  ) {}

  private open({ path, folder }: FoundFile): SourceFile | undefined {
    const { documents } = this;
    const options = optionsFor(path, folder, (file) => documents.textOf(file));
    const open = documents.notebookAt(path);
    if (open) return SourceFile.ofCells(open.notebook, options);
    try {
      const text = documents.at(path)?.getText() ?? decodeFile(readBytes(path)).text;
      return hasNulCharacter(text) ? undefined : SourceFile.of(text, options);
    } catch {
      // It was deleted, cannot be read, or is past a limit.
      return undefined;
    }
  }

  /** Runs one scan at a time, with progress. */
  private scan<T>(
    find: () => FoundFile[],
    work: (files: FoundFile[], reader: ProjectReader) => Promise<T>,
  ): Promise<T> {
    const run = async (): Promise<T> => {
      const { documents } = this;
      const files = find();
      const progress = files.length > 100 ? await this.connection.window.createWorkDoneProgress() : undefined;
      progress?.begin(texts.scanning(), 0);
      let resumed = performance.now();
      const pause = async (done: number): Promise<void> => {
        if (performance.now() - resumed < SLICE_MILLISECONDS) return;
        progress?.report(Math.floor((100 * done) / files.length), texts.files({ done, total: files.length }));
        await setImmediate();
        resumed = performance.now();
      };
      const { workspaces } = documents;
      const reader = {
        workspaces,
        pause,
        open: (file: FoundFile) => this.open(file),
        textOf: (path: string) => documents.textOf(path),
      };
      return work(files, reader).finally(() => progress?.done());
    };
    const result = this.queue.then(run, run);
    this.queue = result;
    return result;
  }

  private walk(): FoundFile[] {
    const files = new Map<string, FoundFile>();
    for (const folder of this.documents.folders)
      for (const path of filesIn(folder, isLintable)) files.set(path, { path, folder });
    this.files = files;
    for (const path of this.places.keys()) if (!files.has(path)) this.places.delete(path);
    return [...files.values()];
  }

  /** Changes with the file's text, and with its workspace file. */
  private stampOf(path: string): unknown[] {
    const { documents } = this;
    const text = documents.notebookAt(path) ?? documents.at(path)?.getText();
    const stats = statSync(path, { throwIfNoEntry: false });
    return [
      text ?? `${stats?.mtimeMs} ${stats?.size}`,
      JSON.stringify(documents.workspaceFor(pathToFileURL(path).href).config),
    ];
  }

  /** If `changed` names only files that are known, the folders are not searched again. */
  models({ changed }: Requests['inventory']['params']): Promise<Requests['inventory']['result']> {
    const find = (): FoundFile[] => {
      const known = changed?.map((uri) => this.files.get(pathOf(uri) ?? ''));
      const files = known?.every((file) => file !== undefined) ? known : this.walk();
      return files.filter(({ path }) => {
        const [stamp, old] = [this.stampOf(path), this.places.get(path)?.stamp];
        const isCurrent = Array.isArray(old) && stamp.every((part, index) => part === old[index]);
        if (!isCurrent) this.places.set(path, { stamp, uses: [] });
        return !isCurrent;
      });
    };
    return this.scan(find, async (files, reader) => {
      for await (const { path, source, workspace } of openEach(files, reader)) {
        const uri = pathToFileURL(path).href;
        for (const place of modelPlaces(source, workspace, false)) this.places.get(path)?.uses.push({ ...place, uri });
      }
      return usedModels([...this.files.keys()].flatMap((path) => this.places.get(path)?.uses ?? []));
    });
  }

  migration(choice: MigrationChoice): Promise<Requests['migration']['result']> {
    return this.scan(
      () => this.walk(),
      async (files, reader) => [...(await migrate(files, reader, choice))].map(([path, each]) => changesOf(path, each)),
    );
  }
}

function changesOf(path: string, { file, edits, notes }: FileMigration): Requests['migration']['result'][number] {
  const { lines, notebook } = file;
  return {
    uri: pathToFileURL(path).href,
    edits: edits.map((edit) => {
      const range = lines.rangeOf(edit);
      const cell = notebook?.inCell(range);
      return {
        range: cell?.range ?? range,
        cell: cell?.index,
        oldText: lines.text.slice(edit.start, edit.end),
        newText: edit.text,
      };
    }),
    notes: notes.map(({ message }) => message),
  };
}
