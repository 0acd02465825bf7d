// Merges the sources into one row for each id of a host.
import type { FloorRow, PriceDetails, RatesRow, TariffRow } from '../../shared/catalog/floor';
import { type Availability, EFFORTS } from '../../shared/protocols/capabilities';
import { type GenaiEntry, genaiEntry, genaiNames } from './genai-prices';
import type { PiCost, PiModel } from './packages';
import type { HostSources } from './sources';

/** The indexes of `SOURCES`: pi, genai-prices as the only source, genai-prices as an older one, then pi's earlier releases. */
const [PI, GENAI_ALONE, GENAI, FIRST_EARLIER] = [0, 1, 2, 3];

interface Listed {
  source: number;
  model?: PiModel;
  isPlan?: boolean;
}

interface Priced {
  source: number;
  tariff: TariffRow;
  details: PriceDetails;
}

function trimmed(rates: (number | undefined)[]): RatesRow {
  const rounded = rates.map((rate = 0) => Number(rate.toPrecision(6)));
  return rounded.slice(0, Math.max(2, rounded.findLastIndex(Boolean) + 1)) as RatesRow;
}

const mapRates = ([rates, ...tiers]: TariffRow, change: (rates: RatesRow) => (number | undefined)[]): TariffRow => [
  trimmed(change(rates)),
  ...tiers.map(([above, higher]): [number, RatesRow] => [above, trimmed(change(higher))]),
];

/** OpenRouter's routers have a price of -1, and what pi does not know has 0. */
function piTariff({ cost }: PiModel): TariffRow | undefined {
  const rates = ({ input, output, cacheRead, cacheWrite }: PiCost): RatesRow => [input, output, cacheRead, cacheWrite];
  const tiers = (cost.tiers ?? []).map((tier): [number, RatesRow] => [tier.inputTokensAbove, rates(tier)]);
  return cost.input > 0 && cost.output > 0 ? [rates(cost), ...tiers] : undefined;
}

/** The newer source sets the price. genai-prices adds its tiers and variants only where it has the same one. */
function priced({ source, model, isPlan }: Listed, genai: GenaiEntry | undefined): Priced | undefined {
  const tariff = model && !isPlan ? piTariff(model) : undefined;
  const other = genai?.tariff && { source: GENAI, tariff: genai.tariff, details: genai.details };
  if (!tariff || (other && source > FIRST_EARLIER)) return other;
  if (!other || [0, 1].some((index) => other.tariff[0][index] !== tariff[0][index]))
    return { source, tariff, details: {} };
  const fuller = other.tariff.length >= tariff.length ? other.tariff : tariff;
  const rates = fuller[0].map((rate, index) => tariff[0][index] || rate) as RatesRow;
  return { source, tariff: [rates, ...(fuller.slice(1) as [number, RatesRow][])], details: other.details };
}

function priceCells(
  id: string,
  listed: Listed,
  genai: GenaiEntry | undefined,
  { batchFactor }: HostSources,
): unknown[] {
  const price = priced(listed, genai);
  if (!price) return [];
  // Claude's one-hour cache costs twice the input on every host.
  const tariff = mapRates(price.tariff, ([input, output, read, write, long]) => [
    ...[input, output, read, write],
    long || (write && /claude/.test(id) ? 2 * input : 0),
  ]);
  const { peakHours, ...variants } = price.details;
  const tariffs = Object.entries(variants as Record<string, TariffRow | undefined>);
  const lifetimes = Object.values(listed.model?.promptCache ?? {});
  const details = {
    batch:
      batchFactor && listed.source === PI && mapRates(tariff, (rates) => rates.map((rate = 0) => rate * batchFactor)),
    ...Object.fromEntries(tariffs.map(([name, variant]) => [name, variant && mapRates(variant, (rates) => rates)])),
    peakHours,
    cacheLifetimes: lifetimes.length > 0 && lifetimes,
  };
  const known = Object.entries(details).filter(([, value]) => value);
  return [price.source, tariff, ...(known.length > 0 ? [Object.fromEntries(known)] : [])];
}

function thinkingOf({ reasoning, thinkingLevelMap }: PiModel): Availability {
  if (!reasoning) return 'never';
  return thinkingLevelMap?.off === null ? 'always' : 'optional';
}

/** pi assumes a level that its map leaves out, so only a map of all levels counts. */
function effortsOf({ thinkingLevelMap: levels = {} }: PiModel): string {
  if (!EFFORTS.slice(0, 4).every((effort) => effort in levels)) return '';
  return EFFORTS.flatMap((effort, index) => (levels[effort]?.toLowerCase() === effort ? [index] : [])).join('');
}

function listedIds(sources: HostSources, releases: PiModel[][], curatedIds: string[]): Map<string, Listed> {
  const { pi = [], plans = [], genai = [], pricesOnly, claude, spell = (name: string): string[] => [name] } = sources;
  const listed = new Map<string, Listed>();
  const add = (id: string | undefined, entry: Listed): unknown => id && !listed.has(id) && listed.set(id, entry);
  releases.forEach((models, index) => {
    const source = index === 0 ? PI : FIRST_EARLIER + index - 1;
    for (const provider of [...pi, ...plans])
      for (const model of models.filter((each) => each.provider === provider))
        add(model.id, { source, model, isPlan: plans.includes(provider) });
    for (const model of models.filter(({ provider }) => provider === 'anthropic'))
      add(claude?.(model.id), { source, model });
  });
  const source = listed.size > 0 ? GENAI : GENAI_ALONE;
  for (const id of pricesOnly ? [] : genai.flatMap(genaiNames).flatMap(spell)) add(id, { source });
  for (const id of curatedIds) if (genaiEntry(genai, id)) add(id, { source: GENAI });
  return listed;
}

/** `releases` holds pi's models, newest first. */
export function rowsOf(sources: HostSources, releases: PiModel[][], curatedIds: string[]): FloorRow[] {
  const rows = [...listedIds(sources, releases, curatedIds)].map(([id, listed]) => {
    const { source, model } = listed;
    const genai = genaiEntry(sources.genai ?? [], id);
    return [
      id,
      source,
      model?.contextWindow ?? genai?.context ?? 0,
      model?.maxTokens ?? 0,
      model?.input?.map(([initial]) => initial).join('') ?? '',
      model ? thinkingOf(model) : '',
      model?.reasoning ? effortsOf(model) : '',
      ...priceCells(id, listed, genai, sources),
    ] as FloorRow;
  });
  return rows.sort(([a], [b]) => (a < b ? -1 : 1));
}
