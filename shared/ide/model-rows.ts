import { formatNumber } from '../base/format';
import { THINKING_SETTINGS } from '../calls/settings';
import { adaptersOf, describes, isCurrent, type Matrix, type ResolvedCapabilities } from '../catalog/matrix';
import type { Family } from '../catalog/types';
import { phraseFor, rangeIn } from '../lint/checks/limits';
import type { Setting } from '../protocols/binding';
import type { Availability, Effort, Limit } from '../protocols/capabilities';
import type { AdapterId } from '../protocols/registry';

/** One model on one endpoint, in words. An empty cell is unknown. */
export interface ModelRow {
  dialect: string;
  adapter: AdapterId;
  model: string;
  thinking: string;
  efforts: string;
  /** The same as values, for a host that marks the default in its own way. */
  levels: readonly Effort[];
  defaultEffort?: Effort;
  budget: string;
  history: string;
  /** The vendor's fields for thinking. */
  fields: string;
  isRetired: boolean;
  /** Its end, past or announced, and its successor. It is among the notes too. */
  retirement?: string;
  notes: string[];
  source: string;
  checked: string;
  confidence: string;
}

const AVAILABILITY: Record<Availability, string> = {
  always: 'always',
  on: 'on by default',
  off: 'off by default',
  optional: 'switchable',
  never: 'never',
};

function effortsOf({ efforts, defaultEffort }: ResolvedCapabilities): string {
  if (efforts?.length === 0) return 'none';
  return efforts?.map((effort) => (effort === defaultEffort ? `${effort} (default)` : effort)).join(', ') ?? '';
}

function budgetOf({ budget }: ResolvedCapabilities): string {
  if (!budget) return budget === false ? 'none' : '';
  const { min, max, required } = budget;
  const bounds = [
    min === undefined ? '' : `from ${formatNumber(min)}`,
    max === undefined ? '' : `up to ${formatNumber(max)}`,
  ]
    .join(' ')
    .trim();
  return `${bounds || 'yes'}${required ? ', required' : ''}`;
}

function fieldsOf({ bindings, thinking, efforts, budget, history }: ResolvedCapabilities): string {
  const isChoice = (availability?: Availability): boolean => availability !== 'always' && availability !== 'never';
  const applies: Partial<Record<Setting, boolean>> = {
    mode: isChoice(thinking),
    effort: efforts?.length !== 0,
    budget: budget !== false,
    history: isChoice(history),
  };
  const first = THINKING_SETTINGS.flatMap(
    (setting) => (applies[setting] && bindings.find((each) => each.setting === setting)) || [],
  );
  return [...new Set(first.map(({ path }) => path.join('.')))].join(', ');
}

function limitNote({ of, when, only, otherwise }: Limit): string {
  const names = of.join(', ');
  if (only) return `${names}: ${rangeIn(only)}${phraseFor(when)}`;
  return `${names}: ${otherwise}${phraseFor(when)}`;
}

function retirementOf(family: Family | undefined): string | undefined {
  if (!family?.retired) return undefined;
  const { upcoming, date, successor } = family.retired;
  return `${upcoming ? 'to be retired' : 'retired'}${date ? ` on ${date}` : ''}; use ${successor}`;
}

function notesOf(capabilities: ResolvedCapabilities): string[] {
  const {
    family,
    endpoint,
    aliases = {},
    streamsOnly,
    refusedToolChoices = {},
    effortOrBudget,
    efforts,
    budget,
    unverified,
  } = capabilities;
  const { limits = [] } = family ?? {};
  return [
    retirementOf(family),
    Object.keys(aliases).length > 0 &&
      `aliases: ${Object.entries(aliases)
        .map(([alias, real]) => `${alias} → ${real}`)
        .join(', ')}`,
    effortOrBudget && budget && efforts?.length && 'an effort or a budget, not both',
    streamsOnly && `streams only${phraseFor(streamsOnly)}`,
    ...Object.entries(refusedToolChoices).map(([kind, when]) => `no ${kind} tool choice${phraseFor(when)}`),
    capabilities.toolsExcludeThinking && `no function tools${phraseFor('thinking')}`,
    ...limits.map(limitNote),
    endpoint.unconfirmed && 'not confirmed on this protocol',
    unverified?.length && `unverified: ${unverified.join(', ')}`,
  ].filter((note) => typeof note === 'string');
}

export function describe(capabilities: ResolvedCapabilities, model: string): ModelRow {
  const { dialect, adapter, family, thinking, history } = capabilities;
  return {
    dialect: dialect.id,
    adapter,
    model,
    thinking: thinking ? AVAILABILITY[thinking] : '',
    efforts: effortsOf(capabilities),
    levels: capabilities.efforts ?? [],
    defaultEffort: capabilities.defaultEffort,
    budget: budgetOf(capabilities),
    history: history ? AVAILABILITY[history] : '',
    fields: fieldsOf(capabilities),
    isRetired: family !== undefined && !isCurrent(family),
    retirement: retirementOf(family),
    notes: notesOf(capabilities),
    source: family?.source ?? '',
    checked: family?.checked ?? '',
    confidence: family?.confidence ?? '',
  };
}

/** Every listed model on each confirmed endpoint, and one row for a host that serves any. */
export function modelRows(matrix: Matrix): ModelRow[] {
  return matrix.dialects.flatMap((dialect) =>
    adaptersOf(dialect).flatMap((adapter) => {
      const listed = dialect.families.filter((family) => describes(family, adapter)).flatMap(({ ids }) => ids);
      const ids = dialect.endpoints[adapter]?.unconfirmed
        ? []
        : [...new Set(listed), ...(dialect.servesAnyModel ? ['(any)'] : [])];
      return ids.map((id) => describe(matrix.resolve(dialect, adapter, id) as ResolvedCapabilities, id));
    }),
  );
}
