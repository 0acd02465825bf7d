import { type Fields, fieldsOf, listOf, numberOf, textOf } from '../../base/json';
import type { Billing } from '../billing';
import type { Usage } from '../normalized-response';
import { sumOf } from '../response-fields';

const SAMPLING = new Set<unknown>(['message', 'fallback_message']);

export function anthropicUsage(native: Fields): Usage {
  const iterations = listOf(native.iterations).map(fieldsOf);
  // A model that declined before any output is not billed.
  const sampled = iterations.filter(({ type, output_tokens }) => SAMPLING.has(type) && output_tokens);
  const others = iterations.filter(({ type }) => !SAMPLING.has(type));

  /** The top-level count leaves out compactions, advisors, and a model that declined in mid-reply. */
  function billed(key: string): number | undefined {
    const own = numberOf(native[key]);
    if (iterations.length === 0) return own;
    const total = (list: Fields[]): number => list.reduce((sum, counts) => sum + (numberOf(counts[key]) ?? 0), 0);
    return Math.max(own ?? 0, total(sampled)) + total(others) || own;
  }

  const read = billed('cache_read_input_tokens');
  const written = billed('cache_creation_input_tokens');
  return {
    input_tokens: sumOf(billed('input_tokens'), read, written),
    output_tokens: billed('output_tokens'),
    reasoning_tokens: numberOf(fieldsOf(native.output_tokens_details).thinking_tokens),
    cached_input_tokens: read,
    cache_write_tokens: written,
  };
}

export const anthropicBilling = ({ speed, service_tier, cache_creation }: Fields): Billing => ({
  tier: speed === 'fast' ? speed : textOf(service_tier),
  longCacheWrites: numberOf(fieldsOf(cache_creation).ephemeral_1h_input_tokens),
});
