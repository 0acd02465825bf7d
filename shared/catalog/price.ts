/** US dollars for a million tokens. A cache rate that is left out is not known. */
export interface Rates {
  input: number;
  output: number;
  cacheRead?: number;
  /** For the cache's shortest lifetime. */
  cacheWrite?: number;
  /** For a cache that lives an hour. */
  cacheWrite1h?: number;
}

/** The rates for all tokens of a call whose input, cached or not, is longer than `above`. */
export interface Tier extends Rates {
  above: number;
}

export interface Tariff extends Rates {
  /** In rising order. */
  tiers?: readonly Tier[];
}

export const PRICE_VARIANTS = ['batch', 'flex', 'priority', 'offPeak'] as const;
export type PriceVariant = (typeof PRICE_VARIANTS)[number];

export interface Price extends Tariff, Partial<Record<PriceVariant, Tariff>> {
  /** Ranges of hours in UTC, without their ends. At any other hour, `offPeak` applies. */
  peakHours?: readonly (readonly [number, number])[];
  /** For how many seconds a cached prompt can be kept, shortest first. */
  cacheLifetimes?: readonly number[];
}

/** A price, and where it comes from. */
export interface SourcedPrice extends Price {
  source: 'catalog' | 'workspace';
  /** The day on which the catalogue's source listed it, as YYYY-MM-DD. */
  date?: string;
  /** Whose price it is. Where a host's own is not known, the maker's stands in. */
  dialect: string;
}

export function ratesFor(tariff: Tariff, inputTokens: number): Rates {
  return tariff.tiers?.findLast(({ above }) => inputTokens > above) ?? tariff;
}
