// Tells whether a call read what the call before it left in the cache, and if not, why.
import { quote } from '../../base/format';
import { defineMessages, type Message } from '../../base/message';
import type { SourcedPrice } from '../../catalog/price';
import type { CacheUse, PromptChange, Usage } from '../../protocols/normalized-response';
import type { Diagnosis } from '../../responses/diagnostics/diagnosis';
import { estimate, isSameModel, withoutFloatNoise } from '../cost';
import { formatDollars } from '../cost-text';
import type { AnsweredExchange } from '../request-digest';
import type { FirstChange } from './first-change';
import type { CachedPrompt } from './steps';

const messages = defineMessages('cache', {
  tool: 'The tools differ from the previous request, first at {name}.',
  system: 'The system prompt differs from the previous request, at `{pointer}`.',
  systemRemoved: 'The system prompt of the previous request is missing.',
  thinking: 'A thinking setting differs from the previous request.',
  message: 'The message at `{pointer}` differs from the previous request.',
  tool_choice: 'The tool choice differs from the previous request.',
  schema: 'The schema of the answer differs from the previous request.',
  lost: '{model} read {tokens} tokens again that it could have taken from its cache.',
  lostWithCost:
    '{model} read {tokens} tokens again that it could have taken from its cache, which cost about {cost} more.',
  keepTools: 'Send the same tools in the same order in each call.',
  keepSystem: 'Move what changes, such as the time, to the last message.',
  keepMessages: 'Add new messages at the end, and leave the earlier ones unchanged.',
  keepSettings: 'Keep it the same for the whole conversation.',
  expired:
    'The cache expired: the previous call was {minutes} minutes earlier, and the cache lives {lifetime} minutes.',
  probablyExpired: 'The cache has probably expired: the previous call was {minutes} minutes earlier.',
  longerLifetime: 'Ask for a longer cache lifetime if such pauses are common.',
  tooShort:
    'The request asks for caching, but {model} cached nothing. With {tokens} tokens, the prompt is probably too short.',
});

const REMEDIES = {
  tool: messages.keepTools,
  system: messages.keepSystem,
  message: messages.keepMessages,
  thinking: messages.keepSettings,
  tool_choice: messages.keepSettings,
  schema: messages.keepSettings,
};

/** Providers cache nothing below a minimum, which lies between these numbers of tokens. */
const MINIMUM = { least: 1024, most: 4096 };
/** Automatic caches store whole blocks, so the end of a prompt is always read again. */
const BLOCK_SIZE = 1024;
/** The shortest lifetime of any provider's cache, in seconds. */
const SHORTEST_LIFETIME = 300;
/** A prompt also shrinks a little when the provider drops the reasoning of earlier turns. */
const UNCOMPACTED_SHARE = 0.9;
const HOUR = 3600;

export interface CacheReport {
  /** What this call leaves for the next. */
  cached: CachedPrompt | undefined;
  use?: CacheUse;
  diagnosis?: Diagnosis;
}

interface Context {
  exchange: AnsweredExchange;
  price: SourcedPrice | undefined;
  /** Against the request of `earlier`. */
  firstChange: FirstChange | undefined;
}

export function cacheReportOf(own: CachedPrompt, earlier: CachedPrompt | undefined, context: Context): CacheReport {
  const { input_tokens: input = 0, cached_input_tokens: read = 0, cache_write_tokens: written } = own.usage;
  const isSame = earlier !== undefined && isSameModel(earlier.model ?? '', own.model ?? '');
  const hasWorked = read > 0 || (isSame && earlier.hasWorked);
  const writesLong = context.exchange.response.billing?.longCacheWrites;
  // A transcript shows the lifetime only where something is written.
  const lifetime = writesLong ? HOUR : (own.lifetime ?? (own.outline || written ? undefined : earlier?.lifetime));
  const cached = { ...own, lifetime, hasWorked };
  const available = isSame ? Math.min(input, availableAfter(earlier, context.price)) : 0;
  const lost = available - read;
  if (earlier && lost > (earlier.outline?.lastMark ? 0 : BLOCK_SIZE - 1) && isComparable(own, earlier))
    return { cached, ...missOf(own, earlier, lost, context) };
  if (read > 0) return { cached, use: { state: 'hit' } };
  if (written) return { cached, use: { state: 'written' } };
  const isAsked = own.outline?.lastMark !== undefined && written === 0;
  if (input >= (isAsked ? MINIMUM.most : MINIMUM.least) || !(isAsked || earlier)) return { cached };
  const { model, range } = context.exchange.response.fields;
  const cause = messages.tooShort({ model: model ?? own.model ?? '', tokens: input });
  return {
    cached,
    use: { state: 'too-short' },
    ...(isAsked && { diagnosis: { code: 'cache-too-short', cause, range } }),
  };
}

/** Without requests, a prompt that got much shorter was compacted, which is no miss. */
const isComparable = (own: CachedPrompt, earlier: CachedPrompt): boolean =>
  own.outline !== undefined || (own.usage.input_tokens ?? 0) >= UNCOMPACTED_SHARE * (earlier.usage.input_tokens ?? 0);

/** How many tokens of a call the next one could read from the cache. */
function availableAfter({ usage, outline, hasWorked }: CachedPrompt, price: SourcedPrice | undefined): number {
  const { input_tokens: input = 0, cached_input_tokens: read, cache_write_tokens: written } = usage;
  // A host that bills its writes also reports them, and caches nothing else.
  if (written || (written === 0 && (outline?.lastMark || price?.cacheWrite))) return (read ?? 0) + (written ?? 0);
  const hasCache =
    hasWorked || outline?.asksForCache || (outline && !price?.cacheWrite && (read ?? price?.cacheRead) !== undefined);
  return hasCache && input >= MINIMUM.least ? input : 0;
}

function missOf(own: CachedPrompt, earlier: CachedPrompt, lost: number, context: Context): Omit<CacheReport, 'cached'> {
  const { exchange, price, firstChange } = context;
  const extra = price && extraCostOf(exchange, price, own.usage, lost);
  const loss = { lost_tokens: lost, ...(extra !== undefined && { lost_cost: extra }) };
  const values = { model: own.model ?? '', tokens: lost };
  const details = [extra ? messages.lostWithCost({ ...values, cost: formatDollars(extra) }) : messages.lost(values)];
  const pause = own.time === undefined || earlier.time === undefined ? 0 : (own.time - earlier.time) / 1000;
  const isMarked = earlier.outline ? earlier.outline.lastMark !== undefined : Boolean(earlier.usage.cache_write_tokens);
  const lifetime = earlier.lifetime ?? (isMarked ? (price?.cacheLifetimes?.[0] ?? SHORTEST_LIFETIME) : undefined);
  const change = firstChange?.isInCachedPrefix ? firstChange.change : undefined;
  // Where the lifetime is not known, a change is the surer cause.
  if (pause > (lifetime ?? (change ? Infinity : SHORTEST_LIFETIME))) {
    const minutes = Math.ceil(pause / 60);
    const cause = lifetime
      ? messages.expired({ minutes, lifetime: lifetime / 60 })
      : messages.probablyExpired({ minutes });
    const remedy = lifetime && lifetime < HOUR ? [messages.longerLifetime()] : [];
    const { range } = exchange.response.fields;
    return { use: { state: 'expired', ...loss }, diagnosis: { code: 'cache-expired', cause, details, remedy, range } };
  }
  if (!change) return { use: { state: 'missed', ...loss } };
  const isCountedOn = earlier.outline?.asksForCache || own.outline?.asksForCache || earlier.hasWorked;
  const { pointer, range } = change;
  return {
    use: { state: 'changed', ...loss },
    diagnosis: {
      code: 'cache-prefix-changed',
      severity: isCountedOn ? 'warning' : 'info',
      cause: causeOf(change),
      details,
      remedy: [REMEDIES[change.part]()],
      pointer,
      range,
    },
  };
}

function causeOf({ part, name, pointer }: PromptChange): Message {
  if (part === 'system' && pointer === '') return messages.systemRemoved();
  return messages[part]({ name: quote(name ?? pointer), pointer });
}

/** What the call cost, less what it would have cost with a hit. The lost tokens were written anew, if any were. */
function extraCostOf(exchange: AnsweredExchange, price: SourcedPrice, usage: Usage, lost: number): number | undefined {
  const { cached_input_tokens: read = 0, cache_write_tokens: written = 0 } = usage;
  const withHit = { ...usage, cached_input_tokens: read + lost, cache_write_tokens: Math.max(0, written - lost) };
  const [paid, least] = [usage, withHit].map((counts) => estimate(exchange, price, counts));
  return paid === undefined || least === undefined ? undefined : withoutFloatNoise(paid - least);
}
