import { binarySearchLast } from '../base/binary-search';
import { unescaped } from '../base/escapes';
import type { Position, Range } from '../base/finding';
import { Excerpt, type Quoting } from './excerpt';
import { parseJsonTree } from './languages/json';
import { checkSize } from './limit-error';
import { Lines } from './lines';
import { type NodePath, rootsOf } from './node-path';
import type { SourceMap } from './tree';

export interface CodeCell {
  /** Among all cells, Markdown ones included. */
  index: number;
  source: string;
}

/** A range within one cell. */
export interface CellRange {
  index: number;
  range: Range;
}

/** A cell magic whose body is not the kernel's language, such as `%%bash`. */
const OTHER_PROGRAM = /^\s*%%(?!time|capture|prun)/;
const TEXT_OR_ESCAPE = /[^\\]+|\\u[\da-f]{4}|\\./gis;

export const isNotebook = (filename: string): boolean => /\.ipynb$/i.test(filename);

/** Turns IPython's `%pip install …` and `!ls` into comments of the same length. */
const withoutMagics = (source: string): string =>
  source.replace(OTHER_PROGRAM.test(source) ? /^./gm : /(?<=^[ \t]*)[%!](?=[%\w./])/gm, '#');

const stringsOf = (source: NodePath): NodePath[] =>
  (source.isList ? source.items : [source]).filter(({ text }) => text !== undefined);

/** Leads from the joined cells into their JSON strings. Each cell has its own quoting, so that no edit can span two. */
function sourceMapOf(sources: NodePath[]): SourceMap {
  const excerpt = new Excerpt();
  for (const source of sources) {
    const quoting: Quoting = (text) => JSON.stringify(text).slice(1, -1);
    const strings = stringsOf(source);
    for (const { node, tree } of strings)
      for (const { 0: raw, index } of tree.text.slice(node.start + 1, node.end - 1).matchAll(TEXT_OR_ESCAPE)) {
        const start = node.start + 1 + index;
        excerpt.add(raw.startsWith('\\') ? unescaped(raw) : raw, { start, end: start + raw.length }, quoting);
      }
    const end = (strings.at(-1)?.node.end ?? source.node.end) - 1;
    excerpt.add('\n', { start: end, end }, () => undefined);
  }
  return excerpt;
}

/** The code cells of a notebook as one program, so that a name from one cell is known in the next. */
export class Notebook {
  readonly lines: Lines;
  private readonly starts: number[] = [];
  private sourceMap?: SourceMap;

  constructor(
    private readonly cells: readonly CodeCell[],
    /** An editor's language id. */
    readonly language: string,
    /** Where the cells stand in the `.ipynb` file. An editor's cells have no such place. */
    private readonly sources?: NodePath[],
  ) {
    let text = '';
    for (const { source } of cells) {
      this.starts.push(text.length);
      text += `${language === 'python' ? withoutMagics(source) : source}\n`;
    }
    this.lines = new Lines(text);
  }

  /** Nothing if the file is not valid JSON. */
  static read(text: string): Notebook | undefined {
    checkSize({ start: 0, end: text.length });
    const tree = parseJsonTree(text);
    const [root] = rootsOf(tree);
    if (!root || tree.fault) return undefined;
    const sources: NodePath[] = [];
    const cells = (root.get('cells')?.items ?? []).flatMap((cell, index): CodeCell[] => {
      const source = cell.get('cell_type')?.text === 'code' ? cell.get('source') : undefined;
      if (!source) return [];
      sources.push(source);
      return [
        {
          index,
          source: stringsOf(source)
            .map(({ text }) => text)
            .join(''),
        },
      ];
    });
    const language = root.get('metadata', 'language_info', 'name') ?? root.get('metadata', 'kernelspec', 'language');
    return new Notebook(cells, language?.text?.toLowerCase().replace('#', 'sharp') ?? 'python', sources);
  }

  get origin(): SourceMap | undefined {
    this.sourceMap ??= this.sources && sourceMapOf(this.sources);
    return this.sourceMap;
  }

  private firstLineOf(position: number): number {
    return this.lines.positionAt(this.starts[position] ?? 0).line;
  }

  /** The cell in which a range of the program starts. */
  inCell({ start, end }: Range): CellRange {
    const offset = this.lines.offsetAt(start);
    const position = binarySearchLast(this.starts.length, (each) => (this.starts[each] as number) <= offset);
    const firstLine = this.firstLineOf(position);
    const shifted = ({ line, character }: Position): Position => ({ line: line - firstLine, character });
    return { index: this.cells[position]?.index ?? 0, range: { start: shifted(start), end: shifted(end) } };
  }

  /** The program's line at which a cell starts. Nothing for a cell that is no part of the program. */
  lineOfCell(index: number): number | undefined {
    const position = this.cells.findIndex((cell) => cell.index === index);
    return position < 0 ? undefined : this.firstLineOf(position);
  }
}
