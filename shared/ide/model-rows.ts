import type { Message } from '../base/message';
import { defineMessages, render } from '../base/message';
import { THINKING_SETTINGS } from '../calls/settings';
import { adaptersOf, describes, isCurrent, type Matrix, type ResolvedCapabilities } from '../catalog/matrix';
import type { Family } from '../catalog/types';
import type { Setting } from '../protocols/binding';
import type { Availability, Budget, Condition, Effort, Limit } from '../protocols/capabilities';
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

const availabilities = defineMessages('model-row-availability', {
  always: 'always',
  on: 'on by default',
  off: 'off by default',
  optional: 'switchable',
  never: 'never',
});

const messages = defineMessages('model-row', {
  none: 'none',
  defaultEffort: '{effort} (default)',
  anyBudget: 'yes',
  budgetFrom: 'from {min}',
  budgetUpTo: 'up to {max}',
  budgetRange: 'from {min} up to {max}',
  required: 'required',
  retired: 'retired; use {successor}',
  retiredOn: 'retired on {date}; use {successor}',
  upcoming: 'will be retired; use {successor}',
  upcomingOn: 'will be retired on {date}; use {successor}',
  aliases: 'aliases: {aliases}',
  effortOrBudget: 'an effort or a budget, not both',
  streamsOnly: 'streaming only',
  noToolChoice: '{kind} tool choice: rejected',
  noTools: 'function tools: rejected',
  onlyValue: '{keys}: only {min}',
  onlyRange: '{keys}: {min} to {max}',
  onlyFrom: '{keys}: at least {min}',
  refused: '{keys}: rejected',
  ignored: '{keys}: ignored',
  unconfirmed: 'not confirmed on this protocol',
  unverified: 'unverified: {capabilities}',
});

/** A label after a note, which says when the note applies. */
const conditions = defineMessages('model-row-condition', {
  thinking: '(when thinking is enabled)',
  'not-thinking': '(when thinking is disabled)',
  budgeted: '(when a thinking budget is set)',
  'several-tools': '(with more than one tool)',
});

const noteOf = (note: Message, when: Condition = 'always'): string =>
  render(note, when === 'always' ? undefined : conditions[when]());

function effortsOf({ efforts, defaultEffort }: ResolvedCapabilities): string {
  if (efforts?.length === 0) return render(messages.none());
  return (
    efforts
      ?.map((effort) => (effort === defaultEffort ? render(messages.defaultEffort({ effort })) : effort))
      .join(', ') ?? ''
  );
}

function budgetRange({ min, max }: Budget): Message {
  if (min === undefined) return max === undefined ? messages.anyBudget() : messages.budgetUpTo({ max });
  return max === undefined ? messages.budgetFrom({ min }) : messages.budgetRange({ min, max });
}

function budgetOf({ budget }: ResolvedCapabilities): string {
  if (!budget) return budget === false ? render(messages.none()) : '';
  return [budgetRange(budget), ...(budget.required ? [messages.required()] : [])]
    .map((cell) => render(cell))
    .join(', ');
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

function limitNote({ of, only, otherwise }: Limit): Message {
  const keys = of.join(', ');
  if (!only) return messages[otherwise]({ keys });
  const [min, max] = only;
  if (min === max) return messages.onlyValue({ keys, min });
  return Number.isFinite(max) ? messages.onlyRange({ keys, min, max }) : messages.onlyFrom({ keys, min });
}

function retirementOf(family: Family | undefined): string | undefined {
  if (!family?.retired) return undefined;
  const { upcoming, date, successor } = family.retired;
  const state = upcoming ? 'upcoming' : 'retired';
  return render(date ? messages[`${state}On`]({ date, successor }) : messages[state]({ successor }));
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
  const aliasList = Object.entries(aliases).map(([alias, real]) => `${alias} → ${real}`);
  return [
    retirementOf(family),
    aliasList.length > 0 && noteOf(messages.aliases({ aliases: aliasList.join(', ') })),
    effortOrBudget && budget && efforts?.length && noteOf(messages.effortOrBudget()),
    streamsOnly && noteOf(messages.streamsOnly(), streamsOnly),
    ...Object.entries(refusedToolChoices).map(([kind, when]) => noteOf(messages.noToolChoice({ kind }), when)),
    capabilities.toolsExcludeThinking && noteOf(messages.noTools(), 'thinking'),
    ...limits.map((limit) => noteOf(limitNote(limit), limit.when)),
    endpoint.unconfirmed && noteOf(messages.unconfirmed()),
    unverified?.length && noteOf(messages.unverified({ capabilities: unverified.join(', ') })),
  ].filter((note) => typeof note === 'string');
}

export function describe(capabilities: ResolvedCapabilities, model: string): ModelRow {
  const { dialect, adapter, family, thinking, history } = capabilities;
  return {
    dialect: dialect.id,
    adapter,
    model,
    thinking: thinking ? render(availabilities[thinking]()) : '',
    efforts: effortsOf(capabilities),
    levels: capabilities.efforts ?? [],
    defaultEffort: capabilities.defaultEffort,
    budget: budgetOf(capabilities),
    history: history ? render(availabilities[history]()) : '',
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
