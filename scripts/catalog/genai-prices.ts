// Reads @pydantic/genai-prices, for the ids and the rates that pi lacks.
import { calcPrice, findProvider, type MatchLogic, type ModelInfo } from '@pydantic/genai-prices';
import type { PriceDetails, RatesRow, TariffRow } from '../../shared/catalog/floor';
import { GENAI_PRICES } from './sources';

type Rate = number | { base: number; tiers: { start: number; price: number }[] } | undefined;
type Prices = Record<string, Rate>;

interface Variant {
  when?: Record<string, string>;
  constraint?: { start_date?: string; start_time?: string; end_time?: string };
  prices: Prices;
}

export interface GenaiEntry {
  context?: number;
  tariff?: TariffRow;
  details: PriceDetails;
}

const RATES = ['input_mtok', 'output_mtok', 'cache_read_mtok', 'cache_write_mtok', 'cache_write_1h_mtok'];
const VARIANTS = ['batch', 'flex', 'priority'] as const;
const NOT_FOR_CHAT = /embed|rerank|whisper|-tts|ocr|voice|orpheus|\bbge-|moderation|sonic|decider/i;

function rateAbove(tokens: number, rate: Rate): number {
  if (typeof rate !== 'object') return rate ?? 0;
  return rate.tiers.findLast(({ start }) => start <= tokens)?.price ?? rate.base;
}

function tariffOf(prices: Prices): TariffRow | undefined {
  const rates = RATES.map((name) => prices[name]);
  const starts = rates.flatMap((rate) => (typeof rate === 'object' ? rate.tiers.map(({ start }) => start) : []));
  const row = (tokens: number): RatesRow => rates.map((rate) => rateAbove(tokens, rate)) as RatesRow;
  const tiers = [...new Set(starts)].sort((a, b) => a - b).map((start): [number, RatesRow] => [start, row(start)]);
  return row(0)[0] && row(0)[1] ? [row(0), ...tiers] : undefined;
}

function entryOf(model: ModelInfo): GenaiEntry {
  const periods = (Array.isArray(model.prices) ? model.prices : [{ prices: model.prices }]) as Variant[];
  const peaks = periods.filter(({ constraint }) => constraint?.start_time);
  const hasBegun = ({ constraint }: Variant): boolean => (constraint?.start_date ?? '') <= GENAI_PRICES.date;
  const usual = periods.findLast((period) => !peaks.includes(period) && hasBegun(period))?.prices ?? {};
  const prices = peaks[0]?.prices ?? usual;
  const variants = ((model as { price_variants?: Variant[] }).price_variants ?? []).filter(hasBegun);
  const details: PriceDetails = {};
  for (const name of VARIANTS) {
    const variant = variants.findLast(({ when = {} }) => Object.values(when).join() === name);
    if (variant) details[name] = tariffOf({ ...prices, ...variant.prices });
  }
  if (peaks.length > 0) {
    const hour = (time = ''): number => Number(time.slice(0, 2)) + Number(time.slice(3, 5)) / 60;
    details.offPeak = tariffOf(usual);
    details.peakHours = peaks.map(({ constraint }) => [hour(constraint?.start_time), hour(constraint?.end_time)]);
  }
  return { context: model.context_window, tariff: tariffOf(prices), details };
}

export function genaiEntry(providers: string[], id: string): GenaiEntry | undefined {
  const found = providers.map((providerId) => calcPrice({ input_tokens: 1 }, id, { providerId })).find(Boolean);
  return found ? entryOf(found.model) : undefined;
}

function exactNames(match: MatchLogic): string[] {
  if ('or' in match) return match.or.flatMap(exactNames);
  return 'equals' in match ? [match.equals] : [];
}

/** It matches ids in lower case, so only a model's own id shows the capitals. */
export function genaiNames(providerId: string): string[] {
  const provider = findProvider({ providerId });
  if (provider?.id !== providerId) throw new Error(`genai-prices has no provider "${providerId}".`);
  return provider.models
    .flatMap(({ id, match }) => [id, ...exactNames(match).filter((name) => name.toLowerCase() !== id.toLowerCase())])
    .filter((name) => !NOT_FOR_CHAT.test(name));
}
