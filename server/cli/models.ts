import { parseArgs } from 'node:util';
import { type ModelRow, modelRows, searchRows } from '../../shared/ide';
import { findWorkspaces } from '../workspace-files';
import { type Command, EXIT, type ExitCode, oneOf } from './command';
import { escapeControlChars, table } from './terminal';

const HEADINGS = ['MODEL', 'DIALECT', 'ADAPTER', 'THINKING', 'EFFORTS', 'BUDGET', 'HISTORY', ''];

function cellsOf(row: ModelRow): string[] {
  const starred = row.levels.map((level) => (level === row.defaultEffort ? `${level}*` : level)).join(', ');
  const capabilities = [row.thinking, starred || row.efforts, row.budget, row.history].map((cell) => cell || '?');
  return [row.model, row.dialect, row.adapter, ...capabilities, row.retirement ?? ''];
}

export const command: Command = {
  usage: '[FILTER…] [--format text|json]',
  summary: 'Prints the capability matrix.',
  options: {
    FILTER: 'Words that must all stand in a row: a model, a dialect, an effort, a field.',
    '--format FORMAT': 'text (the default), or json with each row’s notes and source.',
  },
  async run(args): Promise<ExitCode> {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: { format: { type: 'string', default: 'text' } },
    });
    const format = oneOf('format', values.format, ['text', 'json']);
    const rows = searchRows(
      modelRows(findWorkspaces().inFolder(process.cwd()).workspace.matrix),
      positionals.join(' '),
    );
    const text =
      rows.length > 0
        ? `${table([HEADINGS, ...rows.map(cellsOf)])}\n\n* is the default effort, and ? is unknown.`
        : 'No model matches.';
    console.log(escapeControlChars(format === 'json' ? JSON.stringify(rows, null, 2) : text));
    return EXIT.ok;
  },
};
