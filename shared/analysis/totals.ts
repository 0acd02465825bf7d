import type { NormalizedResponse, Usage } from '../protocols/normalized-response';
import { withoutFloatNoise } from './cost';

/** The sums over some calls. */
export interface UsageTotals extends Required<Usage> {
  calls: number;
  /** The share of the input tokens that were read from the cache, from 0 to 1. */
  cache_hit_rate: number;
  /** In US dollars. It leaves out the unpriced calls. */
  cost: number;
  /** The calls whose cost is in `cost`. */
  priced_calls: number;
  /** Of those, the calls for which the provider gave no figure. */
  estimated_calls: number;
  /** The calls without a known price or without token counts. A call that failed without counts is not billed. */
  unpriced_calls: number;
  /** The day of the oldest catalogue price that was used. */
  price_date: string | null;
}

export type CountedCall = Pick<NormalizedResponse, 'usage' | 'cost' | 'error'>;

export const noTotals = (): UsageTotals => ({
  calls: 0,
  input_tokens: 0,
  output_tokens: 0,
  total_tokens: 0,
  reasoning_tokens: 0,
  cached_input_tokens: 0,
  cache_write_tokens: 0,
  cache_hit_rate: 0,
  cost: 0,
  priced_calls: 0,
  estimated_calls: 0,
  unpriced_calls: 0,
  price_date: null,
});

export function addToTotals(totals: UsageTotals, { usage, cost, error }: CountedCall): void {
  if (error?.source === 'input' && !usage) return;
  totals.calls++;
  if (usage) {
    totals.input_tokens += usage.input_tokens ?? 0;
    totals.output_tokens += usage.output_tokens ?? 0;
    totals.total_tokens += usage.total_tokens ?? 0;
    totals.reasoning_tokens += usage.reasoning_tokens ?? 0;
    totals.cached_input_tokens += usage.cached_input_tokens ?? 0;
    totals.cache_write_tokens += usage.cache_write_tokens ?? 0;
    totals.cache_hit_rate = totals.input_tokens && totals.cached_input_tokens / totals.input_tokens;
  }
  if (cost) {
    totals.cost = withoutFloatNoise(totals.cost + cost.total);
    totals.priced_calls++;
    if (cost.source !== 'provider') totals.estimated_calls++;
    if (cost.date && !(totals.price_date && totals.price_date < cost.date)) totals.price_date = cost.date;
  } else if (usage?.total_tokens || !error) totals.unpriced_calls++;
}

/** Sums the token counts and the cost of responses. */
export function totalsOf(responses: Iterable<CountedCall>): UsageTotals {
  const totals = noTotals();
  for (const response of responses) addToTotals(totals, response);
  return totals;
}
