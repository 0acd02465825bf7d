import { cached, cachedLast } from '../base/cached';
import { bySimilarity } from '../base/did-you-mean';
import type { Capabilities, CapabilityKey } from '../protocols/capabilities';
import type { AdapterId } from '../protocols/registry';
import { generic } from './dialects/generic';
import { type MergedCapabilities, mergeLayers } from './layers';
import { currentDay, isLive, type ModelState } from './lifecycle';
import { Listing } from './listing';
import { makerFor, modelKey } from './makers';
import { nearMissOf } from './near-miss';
import { adaptersOf, describes, Offering } from './offering';
import type { SourcedPrice } from './price';
import type { Dialect, Endpoint, Family, Tool } from './types';
import { hasHost, hostIn, isBelow } from './url';

export { adaptersOf, describes };

/** All that is known of one model on one endpoint. */
export interface ResolvedCapabilities extends MergedCapabilities {
  /** Absent when the id means nothing to the catalogue. */
  offering?: Offering;
}

export interface Gateway {
  /** A URL prefix. */
  url: string;
  dialect: string;
}

/** Longer text is no model's id. An ARN may have 2,048 characters. */
const MAX_ID_LENGTH = 2048;

export function isVerified({ endpoint, family, unverified }: ResolvedCapabilities, key: CapabilityKey): boolean {
  return !endpoint.unconfirmed && family?.confidence !== 'unverified' && !unverified?.includes(key);
}

export const mainAdapterOf = (dialect: Dialect): AdapterId => adaptersOf(dialect)[0] as AdapterId;
export const needsBudget = ({ budget }: Capabilities): boolean => budget !== false && budget?.required === true;

export const withoutPrefix = ({ modelPrefix }: Endpoint, model: string): string =>
  modelPrefix && model.startsWith(modelPrefix) ? model.slice(modelPrefix.length) : model;

/** Whether the offering can be called on an adapter. Without entries, it can on any. */
export const isServedOn = ({ families }: Offering, adapter: AdapterId): boolean =>
  families.length === 0 || families.some((family) => describes(family, adapter));

/** "openai/gpt-4o" becomes "openai/gpt-6-luna". Nothing for an id that does not end in the maker's. */
const inSameSpelling = (id: string, makers: string, next: string): string | undefined =>
  id.endsWith(makers) ? id.slice(0, -makers.length) + next : undefined;

interface HostCache {
  listing: Listing;
  offerings: Map<string, Offering>;
  merged: Map<AdapterId, Map<Family | undefined, MergedCapabilities>>;
}

/** A set of hosts, and what each serves on one day. */
export class Matrix {
  private readonly byId: Map<string, Dialect>;
  private readonly caches = new Map<Dialect, HostCache>();
  private readonly resolved = new Map<Offering, Partial<Record<AdapterId, ResolvedCapabilities>>>();
  private curatedMakers?: Map<string, Dialect>;
  private byModel?: Map<string, Dialect[]>;

  constructor(
    dialects: readonly Dialect[],
    private readonly gateways: readonly Gateway[] = [],
    /** Without it, the day is the clock's, even in a program that runs for weeks. */
    private readonly fixedDay?: string,
  ) {
    this.byId = new Map(dialects.map((dialect) => [dialect.id, dialect]));
  }

  get today(): string {
    return this.fixedDay ?? currentDay();
  }

  get dialects(): Dialect[] {
    return [...this.byId.values()];
  }

  get generic(): Dialect {
    return this.dialect(generic.id) ?? generic;
  }

  dialect(id: string | undefined): Dialect | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  readonly dialectAt = cachedLast((url) => this.findDialectAt(url));

  private findDialectAt(url: string): Dialect | undefined {
    const [gateway] = this.gateways
      .filter((each) => isBelow(url, each.url))
      .sort((a, b) => b.url.length - a.url.length);
    if (gateway) return this.dialect(gateway.dialect);
    const host = hostIn(url);
    // A user's own dialect comes last, and may claim a host that a built-in one has.
    return this.dialects.findLast((dialect) => hasHost(dialect, host));
  }

  /** The host that another tool calls by this name. */
  dialectNamed(tool: Tool, name: string | undefined): Dialect | undefined {
    return name === undefined ? undefined : this.dialects.find(({ names }) => names?.[tool]?.includes(name));
  }

  private cacheOf(dialect: Dialect): HostCache {
    return cached(this.caches, dialect, () => ({
      listing: new Listing(dialect),
      offerings: new Map(),
      merged: new Map(),
    }));
  }

  listingOf(dialect: Dialect): Listing {
    return this.cacheOf(dialect).listing;
  }

  /** A listed id. On a host that serves any model or resells, also any spelling of a maker's. */
  offering(dialect: Dialect, id: string | undefined): Offering | undefined {
    if (id === undefined || id.length > MAX_ID_LENGTH) return undefined;
    const { offerings } = this.cacheOf(dialect);
    const known = offerings.get(id);
    if (known) return known;
    const offering = new Offering(dialect, id, this);
    const takesOthers = dialect.servesAnyModel || dialect.resells;
    if (!offering.isListed && !(takesOthers && offering.original)) return undefined;
    offerings.set(id, offering);
    return offering;
  }

  /** Every id that a host lists, retired ones included. */
  offeringsAt(dialect: Dialect): Offering[] {
    return this.listingOf(dialect).ids.flatMap((id) => this.offering(dialect, id) ?? []);
  }

  /** Every listed id, with the hosts that list it. It loads the index of ids, and no host's data. */
  get hostsById(): ReadonlyMap<string, readonly Dialect[]> {
    if (!this.byModel) {
      this.byModel = new Map();
      for (const dialect of this.dialects)
        for (const id of this.listingOf(dialect).ids) cached(this.byModel, id, () => []).push(dialect);
    }
    return this.byModel;
  }

  /** The hosts that list an id, with or without a region or a route such as "eu." and ":nitro". */
  hostsOf(id: string): readonly Dialect[] {
    const lists = (dialect: Dialect): boolean =>
      dialect.idAffixes !== undefined && this.listingOf(dialect).has(id.replace(dialect.idAffixes, ''));
    return this.hostsById.get(id) ?? (/[.:@]/.test(id) ? this.dialects.filter(lists) : []);
  }

  /** The host of the model's maker, if it lists this very id. */
  makerOf(model: string): Dialect | undefined {
    this.curatedMakers ??= new Map(
      this.dialects
        .toReversed()
        .flatMap((dialect) =>
          dialect.families.flatMap(({ ids, hosted }) => (hosted ? [] : ids.map((id) => [id, dialect] as const))),
        ),
    );
    if (this.curatedMakers.has(model) || model.length > MAX_ID_LENGTH) return this.curatedMakers.get(model);
    const home = this.dialect(makerFor(modelKey(model))?.id);
    return home && !home.kind && this.listingOf(home).has(model) ? home : undefined;
  }

  /** The host whose way of spelling this id is, such as Groq for "llama3-8b-8192". */
  spellerOf(id: string): Dialect | undefined {
    return this.dialects.find((dialect) => dialect.ownIds?.test(id) && this.offering(dialect, id)?.isListed);
  }

  /**
   * What an id most likely stands for when nothing says where it is sent: the model on its maker's host, or else on
   * the only host that spells it so, as with "us.anthropic.claude-…", or else on a generic host.
   */
  homeOf(model: string): Offering | undefined {
    const home = this.makerOf(model) ?? this.spellerOf(model);
    if (home) return this.offering(home, model);
    const hosts = this.hostsOf(model);
    return (
      this.offering(hosts.length === 1 ? (hosts[0] as Dialect) : this.generic, model) ??
      this.offering(hosts[0] ?? this.generic, model)
    );
  }

  /** The model that an unlisted id misspells on its maker's own host. Other hosts' lists are too incomplete for that. */
  nearMissOn(dialect: Dialect, id: string): Offering | undefined {
    if (dialect.kind || id.length > MAX_ID_LENGTH || this.listingOf(dialect).has(id)) return undefined;
    const meant = nearMissOf(id, this.listingOf(dialect).ids);
    return dialect.ignoresCase && meant?.toLowerCase() === id.toLowerCase() ? undefined : this.offering(dialect, meant);
  }

  /** The entries for a model, on any adapter. */
  familiesOf(dialect: Dialect, model: string | undefined): Family[] {
    return this.offering(dialect, model)?.families ?? [];
  }

  stateOf(offering: Offering): ModelState {
    return offering.stateOn(this.today);
  }

  /** The ids that a fix, a completion or a conversion may lead to, on one endpoint or on any. */
  modelsOf(dialect: Dialect, adapter?: AdapterId): string[] {
    const { today } = this;
    const fits = (offering: Offering): boolean =>
      !adapter || (isServedOn(offering, adapter) && !offering.families[0]?.isNotForChat);
    return this.offeringsAt(dialect)
      .filter((offering) => isLive(offering.stateOn(today)) && fits(offering))
      .map(({ id }) => id);
  }

  /** The vendor's replacement, or its replacement in turn, as this host spells it. It is a live model. */
  successorOf(offering: Offering): Offering | undefined {
    const { dialect, id } = offering;
    const { retirement, isMakers } = this.stateOf(offering);
    const named = retirement?.successor;
    if (named === undefined) return retirement && offering.upstream && this.respelled(offering, offering.upstream);
    if (isMakers) return this.respelled(offering, offering.upstream as Offering);
    const seen = new Set([id]);
    let last: Offering | undefined;
    for (let next: string | undefined = named; next !== undefined && !seen.has(next);) {
      seen.add(next);
      const candidate = this.offering(dialect, next);
      const state: ModelState | undefined = candidate && this.stateOf(candidate);
      if (state && isLive(state)) last = candidate;
      next = state?.isMakers ? undefined : state?.retirement?.successor;
    }
    return last;
  }

  /** The successor of a model's original, under the id that is most like the offering's: in the same region, say. */
  private respelled({ dialect, id }: Offering, original: Offering): Offering | undefined {
    const successor = this.successorOf(original);
    if (!successor) return undefined;
    const ids = dialect.floor
      ? this.listingOf(dialect).spellingsOf(successor.id)
      : [inSameSpelling(id, original.id, successor.id) ?? ''];
    const candidates = bySimilarity(id, [...ids]).flatMap((each) => this.offering(dialect, each) ?? []);
    // A cloud may have ended the successor before its maker did.
    return candidates.find((each) => isLive(this.stateOf(each))) ?? (candidates[0] && this.successorOf(candidates[0]));
  }

  /**
   * The price of the model that a request or a response names. Without a host, it is the workspace's, or the maker's
   * for the maker's own id, or the one on which all hosts of that id agree.
   */
  priceOf(model: string, dialect?: Dialect): SourcedPrice | undefined {
    if (dialect && dialect !== this.generic) {
      const listed = this.offering(dialect, model)?.price;
      return listed ?? this.offering(dialect, this.listingOf(dialect).idFor(modelKey(model)))?.price;
    }
    const declaring = this.dialects.find(({ families }) =>
      families.some(({ ids, price, serves }) => (price ?? serves) !== undefined && ids.includes(model)),
    );
    const own = this.offering(declaring ?? this.makerOf(model) ?? this.generic, model)?.price;
    if (own && (declaring || own.source === 'workspace' || this.makerOf(model))) return own;
    const prices = this.hostsOf(model).flatMap((host) => this.offering(host, model)?.price ?? []);
    const [first] = prices;
    return first && prices.every(({ input, output }) => input === first.input && output === first.output) ? first : own;
  }

  private merged(dialect: Dialect, adapter: AdapterId, family: Family | undefined): MergedCapabilities {
    const byFamily = cached(this.cacheOf(dialect).merged, adapter, () => new Map());
    return cached(byFamily, family, () => mergeLayers(dialect, adapter, family, this.dialect(family?.resoldFrom)));
  }

  /** Nothing when the dialect does not serve the adapter. */
  resolve(dialect: Dialect, adapter: AdapterId, model: string | undefined): ResolvedCapabilities | undefined {
    const endpoint = dialect.endpoints[adapter];
    if (!endpoint) return undefined;
    const offering = this.offering(dialect, model && withoutPrefix(endpoint, model));
    if (!offering) return this.merged(dialect, adapter, undefined);
    const byAdapter = cached(this.resolved, offering, (): Partial<Record<AdapterId, ResolvedCapabilities>> => ({}));
    byAdapter[adapter] ??= {
      ...this.merged(
        dialect,
        adapter,
        offering.families.find((family) => describes(family, adapter)),
      ),
      offering,
    };
    return byAdapter[adapter];
  }
}
