import {
  asTexts,
  costNotes,
  defineMessages,
  formatNumber,
  totalCostText,
  type UsageGroup,
  type UsageReport,
  type UsageTotals,
} from '../../shared/ide';
import { escapeControlChars, paddingFor, styled, widthOf } from './terminal';

const texts = asTexts(
  defineMessages('cli-usage-table', {
    model: 'Model',
    conversation: 'Conversation',
    day: 'Day',
    calls: 'Calls',
    input: 'Input',
    cacheRead: 'Cache read',
    cacheWrite: 'Cache write',
    hitRate: 'Hit rate',
    output: 'Output',
    cost: 'Cost',
    unpriced: 'Unpriced',
    total: 'Total',
    unknown: '(unknown)',
  }),
);

type Report = ReturnType<UsageReport['end']>;

export function usageJson(report: Report, by: UsageGroup): string {
  const lists = [...new Set(['model', by] as const)].map((group) => [
    `${group}s`,
    report[group].map(({ name, ...totals }) => ({ [group]: name, ...totals })),
  ]);
  return escapeControlChars(JSON.stringify({ totals: report.totals, ...Object.fromEntries(lists) }, null, 2));
}

export function usageText(report: Report, by: UsageGroup): string {
  const { totals } = report;
  const columns: [string, (row: UsageTotals) => string | number][] = [
    [texts.calls(), (row) => row.calls],
    [texts.input(), (row) => row.input_tokens],
    [texts.cacheRead(), (row) => row.cached_input_tokens],
    [texts.cacheWrite(), (row) => row.cache_write_tokens],
    [texts.hitRate(), (row) => (row.input_tokens > 0 ? `${(100 * row.cache_hit_rate).toFixed(1)}%` : '')],
    [texts.output(), (row) => row.output_tokens],
    [texts.cost(), totalCostText],
  ];
  if (totals.unpriced_calls > 0) columns.push([texts.unpriced(), (row) => row.unpriced_calls || '']);
  const cellsOf = (name: string, row: UsageTotals): string[] => [
    escapeControlChars(name.replace(/\s+/g, ' ')),
    ...columns.map(([, of]) => of(row)).map((cell) => (typeof cell === 'number' ? formatNumber(cell) : cell)),
  ];
  const lines = rightAligned([
    [texts[by](), ...columns.map(([title]) => title)],
    ...report[by].map((row) => cellsOf(row.name ?? texts.unknown(), row)),
    cellsOf(texts.total(), totals),
  ]);
  const table = lines.map((line, index) => (index === 0 || index === lines.length - 1 ? styled('bold', line) : line));
  return `${table.join('\n')}\n\n${costNotes(totals)}`.trimEnd();
}

/** The first column stays at the left. */
function rightAligned(rows: string[][]): string[] {
  const widths = rows.reduce<number[]>(
    (most, row) => row.map((cell, column) => Math.max(widthOf(cell), most[column] ?? 0)),
    [],
  );
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell + paddingFor(cell, widths[column]) : paddingFor(cell, widths[column]) + cell;
  return rows.map((row) => row.map(padded).join('  ').trimEnd());
}
