import { modelKey, undated } from '../catalog/makers';
import type { Matrix } from '../catalog/matrix';
import { type Price, ratesFor, type SourcedPrice } from '../catalog/price';
import { tariffFor } from '../catalog/tariff';
import type { Dialect } from '../catalog/types';
import type { Exchange } from '../exchanges/exchange';
import type { Cost, Usage } from '../protocols/normalized-response';
import type { AdapterId } from '../protocols/registry';
import type { ParsedResponse } from '../responses/result';

/** An exchange with its response. Of the request, a price needs only the model. */
export type PricedExchange = Exchange<{ model?: string | undefined }> & { response: ParsedResponse };

const MAX_REMEMBERED_PRICES = 1000;

/** Finds the prices in one matrix. A lookup takes longer than reading a small response, so each is remembered. */
export class PriceList {
  private static readonly lists = new WeakMap<Matrix, PriceList>();
  private readonly prices = new Map<string, SourcedPrice | undefined>();

  private constructor(private readonly matrix: Matrix) {}

  static of(matrix: Matrix): PriceList {
    const list = PriceList.lists.get(matrix) ?? new PriceList(matrix);
    PriceList.lists.set(matrix, list);
    return list;
  }

  priceFor({ request, response: { fields }, url }: PricedExchange, dialect?: string): SourcedPrice | undefined {
    const requested = request?.digest?.model;
    const model = fields.model ?? requested;
    if (model === undefined) return undefined;
    const hasHost = url?.includes('://') ?? false;
    const key = `${dialect} ${hasHost} ${fields.adapter} ${model} ${requested}`;
    if (!this.prices.has(key)) {
      if (this.prices.size === MAX_REMEMBERED_PRICES) this.prices.clear();
      const host = this.matrix.dialect(dialect) ?? this.onlyHostOf(fields.adapter);
      this.prices.set(key, this.find(model, requested ?? model, host, hasHost));
    }
    return this.prices.get(key);
  }

  /** A response in Ollama's own protocol comes from Ollama, even if its URL is not known. */
  private onlyHostOf(adapter: string | null): Dialect | undefined {
    const { dialects, generic } = this.matrix;
    const hosts = dialects.filter((each) => each !== generic && each.endpoints[adapter as AdapterId]);
    return hosts.length === 1 ? hosts[0] : undefined;
  }

  private find(
    model: string,
    requested: string,
    host: Dialect | undefined,
    hasHost: boolean,
  ): SourcedPrice | undefined {
    const { matrix } = this;
    // A response often names a snapshot, and the workspace file the alias or the deployment that was asked for.
    const [exact, alias, asked] = [model, undated(model), requested].map((id) => matrix.priceOf(id, host));
    const declared = [exact, alias, asked].find((price) => price?.source === 'workspace');
    if (declared) return declared;
    // On a server that we do not know, an open model may cost anything, or nothing.
    if (hasHost && !host && matrix.homeOf(model)?.model?.isOpenWeight) return undefined;
    return exact ?? alias ?? (isSameModel(requested, model) ? asked : undefined);
  }
}

/** Whether two ids differ only in their spelling or in a version, as "gpt-4" and "openai/gpt-4-0613" do. */
export function isSameModel(requested: string, answered: string): boolean {
  return requested === answered || wordsOf(requested) === wordsOf(answered);
}

/** Hosts differ in the order: "claude-haiku-4.5" is "claude-4.5-haiku". */
function wordsOf(id: string): string {
  const words = undated(modelKey(id))
    .replace(/-(?:\d{3,8}|\d\d-\d\d|gguf)$/, '')
    .split('-');
  const { numbers = [], names = [] } = Object.groupBy(words, (word) => (/^\d+$/.test(word) ? 'numbers' : 'names'));
  return [...names, ...numbers].join('-');
}

/** The provider's own figure, or else an estimate. Without a price or without token counts, it is `null`. */
export function costOf(exchange: PricedExchange, price: SourcedPrice | undefined): Cost | null {
  const { billing, fields } = exchange.response;
  if (billing?.charge !== undefined) return { total: billing.charge, source: 'provider' };
  const total = price && fields.usage ? estimate(exchange, price, fields.usage) : undefined;
  if (!price || total === undefined) return null;
  return price.date ? { total, source: price.source, date: price.date } : { total, source: price.source };
}

/** What these token counts cost, in US dollars, on the terms of an exchange. */
export function estimate(
  { call, response: { billing = {} } }: PricedExchange,
  price: Price & { dialect: string },
  usage: Usage,
): number | undefined {
  const tariff = tariffFor(price, call?.isBatch ? 'batch' : billing.tier, call?.startedAt ?? billing.time);
  const { input_tokens: input, output_tokens: output = 0 } = usage;
  const { cached_input_tokens: read = 0, cache_write_tokens: written = 0 } = usage;
  // Some hosts and mocks send only zeros, which does not mean that the call was free.
  if (!tariff || !input) return undefined;
  const rates = ratesFor(tariff, input);
  const { cacheRead = rates.input, cacheWrite = rates.input, cacheWrite1h = cacheWrite } = rates;
  const long = Math.min(written, billing.longCacheWrites ?? 0);
  const uncached = Math.max(0, input - read - written);
  const micros =
    uncached * rates.input +
    read * cacheRead +
    (written - long) * cacheWrite +
    long * cacheWrite1h +
    output * rates.output;
  return micros >= 0 ? withoutFloatNoise(micros / 1e6) : undefined;
}

/** 0.0021, not 0.0021000000000000003. */
export const withoutFloatNoise = (dollars: number): number => Math.round(dollars * 1e12) / 1e12;
