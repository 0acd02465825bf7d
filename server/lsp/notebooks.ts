import { TextDocument } from 'vscode-languageserver-textdocument';
import { type CodeCell, Notebook } from '../../shared/ide';
import { type Connection, type NotebookDocument, NotebookDocuments } from './library';

const CODE_CELL = 2;

/** An open notebook, with the URI of each cell by its index. */
export interface OpenNotebook {
  uri: string;
  notebook: Notebook;
  cellUris: string[];
}

/** The notebooks that the editor holds. Their cells are no documents of their own, as they share their names. */
export class Notebooks {
  private readonly store = new NotebookDocuments(TextDocument);
  private readonly byUri = new Map<string, OpenNotebook>();
  private readonly byCell = new Map<string, OpenNotebook>();

  /** `onChange` gets every cell whose diagnostics may have changed, closed ones included. */
  listen(connection: Connection, onChange: (cellUris: Iterable<string>) => void): void {
    const update = (document: NotebookDocument, isOpen: boolean): void => {
      const old = this.byUri.get(document.uri)?.cellUris ?? [];
      for (const uri of old) this.byCell.delete(uri);
      this.byUri.delete(document.uri);
      const open = isOpen ? this.read(document) : undefined;
      if (open) this.byUri.set(document.uri, open);
      for (const uri of open?.cellUris ?? []) this.byCell.set(uri, open as OpenNotebook);
      onChange(new Set([...old, ...(open?.cellUris ?? [])]));
    };
    this.store.onDidOpen((document) => update(document, true));
    this.store.onDidChange(({ notebookDocument }) => update(notebookDocument, true));
    this.store.onDidClose((document) => update(document, false));
    this.store.listen(connection);
  }

  private read({ uri, cells }: NotebookDocument): OpenNotebook {
    const documents = cells.map((cell) => (cell.kind === CODE_CELL ? this.store.getCellTextDocument(cell) : undefined));
    const language = documents.find(Boolean)?.languageId ?? 'python';
    const code = documents.flatMap((document, index): CodeCell[] =>
      document?.languageId === language ? [{ index, source: document.getText() }] : [],
    );
    return { uri, notebook: new Notebook(code, language), cellUris: cells.map(({ document }) => document) };
  }

  get all(): OpenNotebook[] {
    return [...this.byUri.values()];
  }

  withCell(uri: string): OpenNotebook | undefined {
    return this.byCell.get(uri);
  }
}
