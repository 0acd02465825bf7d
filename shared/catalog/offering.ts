import type { CapabilityKey } from '../protocols/capabilities';
import type { AdapterId } from '../protocols/registry';
import type { FloorEntry, InputKind } from './floor';
import { type ModelState, stateOn } from './lifecycle';
import type { Listing } from './listing';
import { type Model, makerFor, modelKey } from './makers';
import type { SourcedPrice } from './price';
import type { Dialect, Family, Provenance, Retirement } from './types';

/** What an offering needs to know of the other hosts. */
export interface Hosts {
  dialect(id: string): Dialect | undefined;
  listingOf(dialect: Dialect): Listing;
  offering(dialect: Dialect, id: string): Offering | undefined;
}

export const adaptersOf = (dialect: Dialect): AdapterId[] => Object.keys(dialect.endpoints) as AdapterId[];
export const describes = (family: Family, adapter: AdapterId): boolean => family.adapters?.includes(adapter) ?? true;

function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

/** One id on one host. Each fact is looked up when it is first asked for, as most calls need no generated data. */
export class Offering {
  /** The model's id, when this one is a deployment's name or an alias. */
  readonly served?: string;
  private readonly listing: Listing;
  private readonly curated: Family[];
  /** The ids under which its facts may be listed, the most exact first. */
  private readonly listedIds: string[];

  constructor(
    readonly dialect: Dialect,
    readonly id: string,
    private readonly hosts: Hosts,
  ) {
    this.listing = hosts.listingOf(dialect);
    this.served = this.listing.familiesOf(id)[0]?.serves;
    const ids = this.served === undefined ? [id] : [id, this.served];
    const { idAffixes } = dialect;
    this.listedIds = idAffixes ? ids.flatMap((each) => [each, each.replace(idAffixes, '')]) : ids;
    this.curated = this.listedIds.map((each) => this.listing.familiesOf(each)).find(({ length }) => length > 0) ?? [];
  }

  /** False for an id that only spells a maker's model in a way that this host may take. */
  get isListed(): boolean {
    return this.listedIds.some((id) => this.listing.has(id));
  }

  get isCurated(): boolean {
    return this.curated.length > 0;
  }

  private readonly findFloor = once(() => this.listedIds.map((id) => this.listing.floorOf(id)).find(Boolean));

  get floor(): FloorEntry | undefined {
    return this.findFloor();
  }

  private readonly findModel = once((): { model?: Model; original?: Offering } => {
    const id = this.served ?? this.id;
    const key = modelKey(id);
    const maker = makerFor(key);
    if (!maker) return {};
    const home = this.hosts.dialect(maker.id);
    const listing = home && this.hosts.listingOf(home);
    const ownId = listing && (listing.has(id) ? id : listing.idFor(key));
    return {
      model: { id: ownId ?? key, maker, isOpenWeight: maker.open?.test(key) === true },
      original: home && ownId !== undefined && home !== this.dialect ? this.hosts.offering(home, ownId) : undefined,
    };
  });

  get model(): Model | undefined {
    return this.findModel().model;
  }

  /** The same model on its maker's host, when this is another host. */
  get original(): Offering | undefined {
    return this.findModel().original;
  }

  /** The original, if it is the very service that answers here. */
  get upstream(): Offering | undefined {
    return this.dialect.kind === 'local' || this.model?.isOpenWeight ? undefined : this.original;
  }

  get context(): number | undefined {
    return this.floor?.context ?? this.original?.context;
  }

  get maxOutput(): number | undefined {
    return this.floor?.maxOutput ?? this.upstream?.maxOutput;
  }

  get inputs(): readonly InputKind[] | undefined {
    return this.floor?.inputs ?? this.original?.inputs;
  }

  /** The first curated value of a key, under any of its ids. */
  private curatedFact<Key extends 'price' | 'retired'>(key: Key): Family | undefined {
    for (const id of this.listedIds) {
      const family = this.listing.familiesOf(id).find((each) => each[key] !== undefined);
      if (family) return family;
    }
    return undefined;
  }

  get price(): SourcedPrice | undefined {
    const dialect = this.dialect.id;
    const { price, confidence, checked } = this.curatedFact('price') ?? {};
    if (price && confidence === 'workspace') return { ...price, source: 'workspace', dialect };
    if (price) return { ...price, source: 'catalog', date: checked, dialect };
    return this.floor?.price ? { ...this.floor.price, source: 'catalog', dialect } : this.upstream?.price;
  }

  private readonly findRetirement = once((): (Retirement & Provenance) | false | undefined => {
    const family = this.curatedFact('retired');
    if (!family) return this.listedIds.map((id) => this.listing.retirementOf(id)).find(Boolean);
    const { retired, source, checked, confidence } = family;
    return retired && { ...retired, source, checked, confidence };
  });

  /** The host's own, and never the maker's. */
  get retirement(): (Retirement & Provenance) | undefined {
    return this.findRetirement() || undefined;
  }

  /** Whether its state has a retirement, the host's or the maker's. That does not depend on the day. */
  get hasEnd(): boolean {
    const own = this.findRetirement();
    return own === undefined ? this.dialect.kind !== undefined && this.upstream?.hasEnd === true : own !== false;
  }

  stateOn(today: string): ModelState {
    const own = this.findRetirement();
    if (own) return stateOn(today, own);
    const makers = own === undefined && this.dialect.kind ? this.upstream?.stateOn(today) : undefined;
    if (makers?.retirement) return { ...makers, isMakers: true };
    const isCurrent = this.isCurated || this.floor?.isCurrent || (!this.floor && makers?.status === 'current');
    return { status: isCurrent ? 'current' : 'unknown', isUrgent: false };
  }

  private readonly findFamilies = once((): Family[] => {
    if (this.isCurated) return this.curated;
    const { kind } = this.dialect;
    if (kind === 'gateway' || kind === 'local') return [];
    const resold = this.resoldFamilies();
    return resold.length > 0 ? resold : this.unverifiedFamilies();
  });

  /** What it does here: the host's curated entries, or else its maker's, or else the generated data. */
  get families(): Family[] {
    return this.findFamilies();
  }

  private resoldFamilies(): Family[] {
    const { dialect } = this;
    const original = dialect.resells && this.upstream;
    if (!original || !dialect.resells?.includes(original.dialect.id)) return [];
    const maker = original.dialect;
    return original.families.map(({ retired, price, ...family }) => {
      const adapters = adaptersOf(dialect).filter((adapter) => {
        const spoken = dialect.endpoints[adapter]?.makerFields?.adapter ?? adapter;
        const endpoint = maker.endpoints[spoken];
        return endpoint !== undefined && !endpoint.unconfirmed && describes(family, spoken);
      });
      return { ...family, ids: [this.id], adapters, hosted: true, resoldFrom: maker.id };
    });
  }

  /** Another host may run an open model with other controls, so its maker's levels are unverified there too. */
  private unverifiedFamilies(): Family[] {
    const [makers] = this.floor?.traits.thinking ? [] : (this.original?.families ?? []);
    const provenance = makers ?? this.floor ?? this.retirement;
    if (!provenance) return [];
    const { source, checked, confidence } = provenance;
    const thinking = makers?.thinking === 'on' || makers?.thinking === 'off' ? 'optional' : makers?.thinking;
    const traits = makers
      ? { thinking, efforts: makers.efforts?.length ? makers.efforts : undefined }
      : this.floor?.traits;
    const unverified = Object.keys(traits ?? {}) as CapabilityKey[];
    const hosted = this.model?.maker.id === this.dialect.id ? undefined : true;
    return [{ ids: [this.id], ...traits, unverified, hosted, source, checked, confidence }];
  }
}
