import { type Fields, fieldsOf, numberOf, textOf } from '../base/json';
import { sumOf } from './response-fields';

/** What a response says about its bill, besides its token counts. */
export interface Billing {
  /** The provider's own figure, in US dollars. */
  charge?: number | undefined;
  /** The service tier in the provider's own word, such as `flex` or `ON_DEMAND_PRIORITY`. */
  tier?: string | undefined;
  /** Of the cache writes, those that live an hour. */
  longCacheWrites?: number | undefined;
  /** When the response was created, in milliseconds since 1970. */
  time?: number | undefined;
}

/** xAI counts in ten-billionths of a dollar. */
const TICKS_PER_DOLLAR = 1e10;

/** Gateways put their figure among the token counts of whichever protocol they serve. */
export function chargeIn(counts: Fields): number | undefined {
  const ticks = numberOf(counts.cost_in_usd_ticks);
  if (ticks !== undefined) return ticks / TICKS_PER_DOLLAR;
  const own = numberOf(fieldsOf(counts.cost).total_cost ?? counts.cost ?? counts.estimated_cost);
  // With the user's own key, `cost` is only the gateway's fee, and the host bills the rest.
  return counts.is_byok === true ? sumOf(own, fieldsOf(counts.cost_details).upstream_inference_cost) : own;
}

/** Chat Completions and Responses name the tier and the time beside the token counts, not among them. */
export function billingBeside({ service_tier, created, created_at }: Fields): Billing {
  const seconds = numberOf(created ?? created_at);
  // Some hosts send 0, and some send milliseconds.
  const time = seconds && (seconds < 1e11 ? seconds * 1000 : seconds);
  return { tier: textOf(service_tier) || undefined, time: time || undefined };
}
