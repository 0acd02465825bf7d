import type { Range } from '../base/finding';
import { Lines } from '../syntax/lines';
import { isNotebook, Notebook } from '../syntax/notebook';
import type { OffsetEdit, Span } from '../syntax/tree';
import type { FileOptions } from './file';

/** The text of a file that is checked. That is all of it, or the code of a notebook. */
export class SourceFile {
  readonly lines: Lines;
  readonly options: FileOptions;

  constructor(
    readonly whole: Lines,
    options: FileOptions,
    readonly notebook?: Notebook,
  ) {
    this.lines = notebook?.lines ?? whole;
    const { filename, pathInProject = filename } = options;
    const named = (path: string): string => `${path}.${notebook?.language}`;
    this.options = notebook
      ? { ...options, filename: named(filename), pathInProject: named(pathInProject), languageId: notebook.language }
      : options;
  }

  /** Throws a `LimitError` for a notebook that is past a limit. */
  static of(text: string | Lines, options: FileOptions): SourceFile {
    const whole = typeof text === 'string' ? new Lines(text) : text;
    return new SourceFile(whole, options, isNotebook(options.filename) ? Notebook.read(whole.text) : undefined);
  }

  /** For the cells that an editor holds. */
  static ofCells(notebook: Notebook, options: FileOptions): SourceFile {
    return new SourceFile(notebook.lines, options, notebook);
  }

  spanInFile(span: Span): Span {
    return this.notebook?.origin?.locate(span) ?? span;
  }

  rangeInFile(span: Span): Range {
    return this.whole.rangeOf(this.spanInFile(span));
  }

  /** Nothing if one of them spans two cells. */
  editsInFile(edits: OffsetEdit[]): OffsetEdit[] | undefined {
    const { origin } = this.notebook ?? {};
    const translated = origin ? edits.map((edit) => origin.translate(edit)) : edits;
    return translated.every((edit) => edit !== undefined) ? translated : undefined;
  }
}
