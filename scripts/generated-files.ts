import { lint } from '../shared';
import { inBackticks } from '../shared/base/format';
import { formatList, render } from '../shared/base/message';
import type { Dialect } from '../shared/catalog/types';
import { workspaceSchema } from '../shared/config/schema';
import { defaultWorkspace, type ResolvedWorkspace } from '../shared/config/workspace';
import { configSchema } from '../shared/ide/config-schema';
import { fenced, literal, withCodeSpans } from '../shared/ide/markdown';
import { type ModelRow, modelRows } from '../shared/ide/model-rows';
import type { RuleDoc } from '../shared/lint/engine/rule';
import { RULE_CODES, RULE_DOCS } from '../shared/lint/rules';
import { setLocale } from '../shared/locales/locale';

const NOTICE = '<!-- Written by `npm run generate`. Edit the definitions in shared/ instead. -->';
/** A fixed day keeps the files the same from one day to the next. */
const TODAY = '2027-01-04';

function ruleSection({ code, description, example, exampleName = 'chat.llm.yaml' }: RuleDoc): string {
  const findings = example
    ? lint(example, { filename: exampleName, today: TODAY }).filter((finding) => finding.code === code)
    : [];
  const shown = findings.map(({ severity, message, fixes = [] }) => {
    const titles = fixes.map(({ title, safe }) => `${withCodeSpans(title)}${safe ? ' (safe)' : ''}`);
    return `> **${severity}** ${withCodeSpans(message)}${titles.length > 0 ? `\n>\n> Fixes: ${titles.join(' · ')}` : ''}`;
  });
  return [`## ${code}`, description, example && fenced(example, exampleName.replace(/.*\./, '')), ...shown]
    .filter(Boolean)
    .join('\n\n');
}

function rulesPage(): string {
  const intro = `There is one section for each finding code. [Linting](linting.md) explains the severities, and how to change or turn off a rule.`;
  return `${[NOTICE, '# Rules', intro, ...RULE_DOCS.map(ruleSection)].join('\n\n')}\n`;
}

function endNote({ status, date, successor, retirement }: ModelRow): string | undefined {
  return retirement && [status, date && `on ${date}`, successor && `(use ${successor})`].filter(Boolean).join(' ');
}

/** Models that do the same, on adapters that do the same, share a row. */
function dialectSection({ id, name, hosts, endpoints }: Dialect, rows: ModelRow[]): string {
  const groups = new Map<string, Map<string, string[]>>();
  for (const row of rows.filter(({ dialect }) => dialect === id)) {
    const { adapter, model, source, checked, confidence, notes } = row;
    const origin =
      source &&
      `${source.startsWith('https://') ? `[${new URL(source).host}](${source})` : literal(source)} (${confidence}, ${checked})`;
    const cells = [
      ...[row.thinking, row.efforts, row.budget, row.history, row.fields].map((cell) => literal(cell) || '?'),
      literal([endNote(row), ...notes].filter(Boolean).join('; ')),
      origin,
    ].join(' | ');
    const byAdapter = groups.get(cells) ?? new Map<string, string[]>();
    groups.set(cells, byAdapter.set(adapter, [...(byAdapter.get(adapter) ?? []), `\`${model}\``]));
  }
  const lines = [...groups].flatMap(([cells, byAdapter]) => {
    const byModels = new Map<string, string[]>();
    for (const [adapter, models] of byAdapter)
      byModels.set(models.join(', '), [...(byModels.get(models.join(', ')) ?? []), adapter]);
    return [...byModels].map(([models, adapters]) => `| ${models} | ${adapters.join(', ')} | ${cells} |`);
  });
  const adapters = Object.entries(endpoints).map(
    ([adapter, { unconfirmed }]) => `\`${adapter}\`${unconfirmed ? ' (unconfirmed)' : ''}`,
  );
  const head = '| Models | Adapters | Thinking | Efforts | Budget | History | Fields | Notes | Source |';
  return [
    `## ${id}`,
    `Adapters: ${formatList(adapters, 'and')}.`,
    ...(hosts.length > 0 ? [`Hosts of ${name}: ${formatList(hosts.map(inBackticks), 'and')}.`] : []),
    lines.length > 0 ? [head, head.replace(/[^|]+/g, ' --- '), ...lines].join('\n') : 'No model is listed.',
  ].join('\n\n');
}

function matrixPage({ matrix }: ResolvedWorkspace): string {
  const isCurated = ({ dialect, model }: ModelRow): boolean =>
    model === '(any)' || matrix.listingOf(matrix.dialect(dialect) as Dialect).familiesOf(model).length > 0;
  const rows = modelRows(matrix).filter(isCurated);
  const intro = `What each model supports on each host. The data comes from documentation and code: no vendor API was called. \`?\` means unknown, and is not checked. A source is either the \`vendor\`'s own page or SDK, or a \`peer\` project's code or notes. An unverified fact or an unconfirmed protocol never gives an error. The first adapter of a dialect is its default.`;
  return `${[NOTICE, '# Capability matrix', intro, ...matrix.dialects.map((dialect) => dialectSection(dialect, rows))].join('\n\n')}\n`;
}

/** Names and descriptions without constraints: VS Code completes from it, and leaves the errors to the server. */
function hintsOf(schema: unknown): object {
  const { description, properties, items, enum: values, type } = schema as Record<string, object | undefined>;
  const isNamed = (value: unknown): value is string => typeof value === 'string';
  const empty = isNamed(type) ? { array: [], object: {}, string: '' }[type as string] : undefined;
  return {
    description,
    examples: values,
    default: empty,
    items: items && hintsOf(items),
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([key, inner]) => [key, hintsOf(inner)])),
  };
}

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

function workspaceSchemaIn(locale: string): object {
  setLocale(locale);
  const text = JSON.stringify(workspaceSchema(RULE_CODES), (key, value) =>
    key === 'description' ? render(value) : value,
  );
  setLocale('en');
  return JSON.parse(text);
}

const hintsIn = (locale: string): string =>
  json({ allowComments: true, allowTrailingCommas: true, ...hintsOf(workspaceSchemaIn(locale)) });

export function generatedFiles(): Record<string, string> {
  const workspace = defaultWorkspace().on(TODAY);
  return {
    'docs/rules.md': rulesPage(),
    'docs/matrix.md': matrixPage(workspace),
    'schemas/provider-config.json': json(configSchema(workspace.matrix)),
    'schemas/workspace.json': json(workspaceSchemaIn('en')),
    'schemas/workspace-hints.json': hintsIn('en'),
    'schemas/workspace-hints.zh-cn.json': hintsIn('zh-cn'),
  };
}
