// The generated data under the curated entries. `npm run catalog` writes it.
import { type Availability, type Capabilities, EFFORTS } from '../protocols/capabilities';
import { SOURCES } from './generated/sources';
import { PRICE_VARIANTS, type Price, type PriceVariant, type Rates, type Tariff } from './price';
import type { Provenance } from './types';

export type InputKind = 'text' | 'image';

/** In the rows, 0 is unknown. */
export type RatesRow = [input: number, output: number, cacheRead?: number, cacheWrite?: number, cacheWrite1h?: number];
export type TariffRow = [rates: RatesRow, ...tiers: [above: number, rates: RatesRow][]];
export type PriceDetails = Partial<Record<PriceVariant, TariffRow>> & Pick<Price, 'peakHours' | 'cacheLifetimes'>;

export type FloorRow = [
  id: string,
  /** An index into `SOURCES`. */
  source: number,
  context: number,
  maxOutput: number,
  /** The initials of the input kinds. */
  inputs: string,
  thinking: Availability | '',
  /** A digit for each level, which is its index in `EFFORTS`. */
  efforts: string,
  priceSource?: number,
  tariff?: TariffRow,
  details?: PriceDetails,
];

/** What the generated data says of one id on one host. */
export interface FloorEntry extends Provenance {
  /** The newest source for this host lists it. Otherwise it may be gone. */
  isCurrent: boolean;
  context?: number;
  maxOutput?: number;
  inputs?: readonly InputKind[];
  traits: Pick<Capabilities, 'thinking' | 'efforts' | 'budget'>;
  price?: Price & { date: string };
}

export interface FloorSource {
  name: string;
  /** The day of its release, as YYYY-MM-DD. */
  date: string;
  /** It has dropped what the hosts no longer serve. */
  isCurrent?: boolean;
}

const INPUT_KINDS: readonly InputKind[] = ['text', 'image'];
const CACHE_RATES = ['cacheRead', 'cacheWrite', 'cacheWrite1h'] as const;

const sourceAt = (index: number): FloorSource => SOURCES[index] as FloorSource;

/** The day of the newest generated data. */
export const catalogDate = (): string => sourceAt(0).date;

function ratesOf([input, output, ...cache]: RatesRow): Rates {
  const known = CACHE_RATES.flatMap((name, index) => (cache[index] ? [[name, cache[index]]] : []));
  return { input, output, ...Object.fromEntries(known) };
}

const tariffOf = ([rates, ...tiers]: TariffRow): Tariff => ({
  ...ratesOf(rates),
  ...(tiers.length > 0 && { tiers: tiers.map(([above, higher]) => ({ above, ...ratesOf(higher) })) }),
});

function priceOf(tariff: TariffRow, details: PriceDetails): Price {
  const variants = PRICE_VARIANTS.flatMap((name) => (details[name] ? [[name, tariffOf(details[name])]] : []));
  return { ...tariffOf(tariff), ...details, ...Object.fromEntries(variants) };
}

export function decodeRow(row: FloorRow): FloorEntry {
  const [, source, context, maxOutput, inputs, thinking, efforts, priceSource = 0, tariff, details = {}] = row;
  const { name, date, isCurrent = false } = sourceAt(source);
  const hasEfforts = efforts !== '' || thinking === 'never';
  return {
    source: name,
    checked: date,
    confidence: 'generated',
    isCurrent,
    context: context || undefined,
    maxOutput: maxOutput || undefined,
    inputs: inputs ? INPUT_KINDS.filter((kind) => inputs.includes(kind.charAt(0))) : undefined,
    traits: {
      ...(thinking && { thinking }),
      ...(thinking === 'never' && { budget: false }),
      ...(hasEfforts && { efforts: EFFORTS.filter((_, index) => efforts.includes(String(index))) }),
    },
    price: tariff && { ...priceOf(tariff, details), date: sourceAt(priceSource).date },
  };
}
