import type { Price, Rates, Tariff } from './price';

/** Each provider's word for a tier that has rates of its own. Any other word means the standard rates. */
const TIERS = [
  ['batch', /batch/i],
  ['flex', /flex/i],
  ['priority', /priority|^fast$/i],
] as const;

/** These hosts bill a batch at half price, also for a model whose batch rates are not listed. */
const HALF_PRICE_BATCHES = ['anthropic', 'openai', 'azure', 'google', 'vertex', 'bedrock', 'mistral', 'groq', 'qwen'];

const HOUR = 3_600_000;

const halved = <T extends Rates>(rates: T): T => ({
  ...rates,
  input: rates.input / 2,
  output: rates.output / 2,
  cacheRead: rates.cacheRead && rates.cacheRead / 2,
  cacheWrite: rates.cacheWrite && rates.cacheWrite / 2,
  cacheWrite1h: rates.cacheWrite1h && rates.cacheWrite1h / 2,
});

/**
 * The rates for a service tier at a time in milliseconds since 1970. Without a time, they are those of the peak hours.
 * Gives nothing for a tier whose rates are not known.
 */
export function tariffFor(price: Price & { dialect: string }, tier = '', time?: number): Tariff | undefined {
  const [variant] = TIERS.find(([, pattern]) => pattern.test(tier)) ?? [];
  if (variant === 'batch' && !price.batch && HALF_PRICE_BATCHES.includes(price.dialect))
    return { ...halved(price), tiers: price.tiers?.map(halved) };
  if (variant) return price[variant];
  if (time === undefined || !price.peakHours) return price;
  const hour = (time / HOUR) % 24;
  return price.peakHours.some(([from, to]) => hour >= from && hour < to) ? price : (price.offPeak ?? price);
}
