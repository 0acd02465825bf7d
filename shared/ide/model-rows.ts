import type { Message } from '../base/message';
import { defineMessages, render } from '../base/message';
import { THINKING_SETTINGS } from '../calls/settings';
import type { InputKind } from '../catalog/floor';
import type { Status } from '../catalog/lifecycle';
import { adaptersOf, isServedOn, type Matrix, type ResolvedCapabilities } from '../catalog/matrix';
import type { Offering } from '../catalog/offering';
import type { SourcedPrice } from '../catalog/price';
import { describeEnd } from '../catalog/wording';
import type { Setting } from '../protocols/binding';
import type { Availability, Budget, Effort, Limit } from '../protocols/capabilities';
import type { AdapterId } from '../protocols/registry';

/** One model on one endpoint, in words. An empty cell is unknown. */
export interface ModelRow {
  dialect: string;
  adapter: AdapterId;
  model: string;
  /** The names of the host and of the model's maker. */
  host: string;
  maker: string;
  /** The model behind a deployment's name or an alias. */
  serves?: string;
  status: Status;
  /** The day of its end, past or future. */
  date?: string;
  /** The status and the date are the maker's, as the host's own are not known. */
  isMakersDate?: boolean;
  /** The live model that replaces it. */
  successor?: string;
  price?: SourcedPrice;
  /** In tokens. */
  context?: number;
  maxOutput?: number;
  inputs?: readonly InputKind[];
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
  /** Its end, past or announced, and its successor. */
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
  useSuccessor: 'Use {successor} instead.',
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
  'with-temperature': '(with a temperature)',
});

const noteOf = (note: Message, when: Limit['when'] = 'always'): string =>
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

type Lifecycle = Pick<ModelRow, 'status' | 'date' | 'isMakersDate' | 'successor' | 'isRetired' | 'retirement'>;

function lifecycleOf(matrix: Matrix, offering: Offering | undefined): Lifecycle {
  const state = offering && matrix.stateOf(offering);
  if (!offering || !state?.retirement) return { status: state?.status ?? 'unknown', isRetired: false };
  const { status, date, isMakers } = state;
  const successor = matrix.successorOf(offering)?.id;
  return {
    status,
    date,
    isMakersDate: isMakers,
    successor,
    isRetired: !isMakers && status !== 'retiring',
    retirement: render(describeEnd(offering, state)[0], successor ? messages.useSuccessor({ successor }) : undefined),
  };
}

/** On a gateway no rule uses a model's own facts, but a reader wants them. */
function withModelFacts(capabilities: ResolvedCapabilities): ResolvedCapabilities {
  const { family, offering } = capabilities;
  const facts = family ? undefined : (offering?.original?.families[0] ?? offering?.floor?.traits);
  return facts
    ? { ...capabilities, thinking: facts.thinking, efforts: facts.efforts ?? capabilities.efforts }
    : capabilities;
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

export function thinkingOf(resolved: ResolvedCapabilities): string {
  const { thinking } = withModelFacts(resolved);
  return thinking ? render(availabilities[thinking]()) : '';
}

export function describe(matrix: Matrix, resolved: ResolvedCapabilities, model: string): ModelRow {
  const capabilities = withModelFacts(resolved);
  const { dialect, adapter, family, history, offering } = capabilities;
  const provenance = family ?? offering?.floor;
  return {
    dialect: dialect.id,
    adapter,
    model,
    host: dialect.name,
    maker: offering?.model?.maker.name ?? '',
    serves: offering?.served,
    ...lifecycleOf(matrix, offering),
    price: offering?.price,
    context: offering?.context,
    maxOutput: offering?.maxOutput,
    inputs: offering?.inputs,
    thinking: thinkingOf(resolved),
    efforts: effortsOf(capabilities),
    levels: capabilities.efforts ?? [],
    defaultEffort: capabilities.defaultEffort,
    budget: budgetOf(capabilities),
    history: history ? render(availabilities[history]()) : '',
    fields: fieldsOf(capabilities),
    notes: notesOf(capabilities),
    source: provenance?.source ?? '',
    checked: provenance?.checked ?? '',
    confidence: provenance?.confidence ?? '',
  };
}

/** A curated model has a row on each confirmed endpoint, and any other id has one. A host that serves any has one more. */
export function modelRows(matrix: Matrix): ModelRow[] {
  return matrix.dialects.flatMap((dialect) => {
    const adapters = adaptersOf(dialect).filter((adapter) => !dialect.endpoints[adapter]?.unconfirmed);
    const rowOf = (adapter: AdapterId, id: string): ModelRow =>
      describe(matrix, matrix.resolve(dialect, adapter, id) as ResolvedCapabilities, id);
    const listed = matrix.offeringsAt(dialect).flatMap((offering) => {
      const served = adapters.filter((adapter) => isServedOn(offering, adapter));
      return (offering.isCurated ? served : served.slice(0, 1)).map((adapter) => rowOf(adapter, offering.id));
    });
    return [...listed, ...(dialect.servesAnyModel ? adapters.map((adapter) => rowOf(adapter, '(any)')) : [])];
  });
}
