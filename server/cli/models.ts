import { asTexts, defineMessages, type ModelRow, modelRows, searchRows, setLocale } from '../../shared/ide';
import { findWorkspaces } from '../workspace-files';
import { defineCommand } from './command';
import { EXIT } from './exit';
import { escapeControlChars, table } from './terminal';

const texts = asTexts(
  defineMessages('cli-models', {
    summary: 'Print the capability matrix.',
    filter: 'Show only rows that contain all of these words, such as a model, maker, host, effort or "retired".',
    format: 'The default is text. JSON adds the price, limits, notes and source of each row.',
    model: 'MODEL',
    dialect: 'DIALECT',
    adapter: 'ADAPTER',
    thinking: 'THINKING',
    efforts: 'EFFORTS',
    budget: 'BUDGET',
    history: 'HISTORY',
    legend: '* is the default effort, and ? is unknown.',
    noMatch: 'No model matches.',
  }),
);

const HEADINGS = (['model', 'dialect', 'adapter', 'thinking', 'efforts', 'budget', 'history'] as const).map((column) =>
  texts[column](),
);

function cellsOf(row: ModelRow): string[] {
  const starred = row.levels.map((level) => (level === row.defaultEffort ? `${level}*` : level)).join(', ');
  const capabilities = [row.thinking, starred || row.efforts, row.budget, row.history].map((cell) => cell || '?');
  return [row.model, row.dialect, row.adapter, ...capabilities, row.retirement ?? ''];
}

export const command = defineCommand({
  summary: texts.summary(),
  operands: { usage: '[FILTER…]', help: texts.filter() },
  options: { format: { choices: ['text', 'json'], default: 'text', help: texts.format() } },
  async run({ format }, words) {
    // Programs compare cells such as `"thinking": "always"`.
    if (format === 'json') setLocale('en');
    const rows = searchRows(modelRows(findWorkspaces().inFolder(process.cwd()).workspace.matrix), words.join(' '));
    const text = rows.length > 0 ? `${table([HEADINGS, ...rows.map(cellsOf)])}\n\n${texts.legend()}` : texts.noMatch();
    console.log(escapeControlChars(format === 'json' ? JSON.stringify(rows, null, 2) : text));
    return EXIT.ok;
  },
});
