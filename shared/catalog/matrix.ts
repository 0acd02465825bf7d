import { type Binding, overrideBindings } from '../protocols/binding';
import type { Capabilities, CapabilityKey } from '../protocols/capabilities';
import type { AdapterId } from '../protocols/registry';
import { PROTOCOLS } from '../protocols/registry';
import { generic } from './dialects/generic';
import type { Dialect, Endpoint, Family } from './types';
import { isBelow, isHostOf } from './url';

/** All that is known of one model on one endpoint. */
export interface ResolvedCapabilities extends Capabilities {
  dialect: Dialect;
  adapter: AdapterId;
  endpoint: Endpoint;
  /** Absent when the model is unknown there. */
  family?: Family;
  bindings: readonly Binding[];
}

export interface Gateway {
  /** A URL prefix. */
  url: string;
  dialect: string;
}

function mergeLayers(dialect: Dialect, adapter: AdapterId, endpoint: Endpoint, family?: Family): ResolvedCapabilities {
  const layers: Capabilities[] = [
    PROTOCOLS[adapter].request.capabilities,
    endpoint,
    family ?? {},
    family?.on?.[adapter] ?? {},
  ];
  return {
    ...Object.assign({}, ...layers),
    dialect,
    adapter,
    endpoint,
    family,
    bindings: layers.reduce<readonly Binding[]>((base, { bindings }) => overrideBindings(base, bindings), []),
    // The narrowest comes first, as the first limit that a value breaks is the one reported.
    limits: layers.toReversed().flatMap(({ limits }) => limits ?? []),
    refuses: layers.flatMap(({ refuses }) => refuses ?? []),
    unverified: layers.flatMap(({ unverified }) => unverified ?? []),
  };
}

export function isVerified({ endpoint, family, unverified }: ResolvedCapabilities, key: CapabilityKey): boolean {
  return !endpoint.unconfirmed && family?.confidence !== 'unverified' && !unverified?.includes(key);
}

export const adaptersOf = (dialect: Dialect): AdapterId[] => Object.keys(dialect.endpoints) as AdapterId[];
export const mainAdapterOf = (dialect: Dialect): AdapterId => adaptersOf(dialect)[0] as AdapterId;
export const describes = (family: Family, adapter: AdapterId): boolean => family.adapters?.includes(adapter) ?? true;
export const needsBudget = ({ budget }: Capabilities): boolean => budget !== false && budget?.required === true;
export const isCurrent = ({ retired }: Family): boolean => !retired || retired.upcoming === true;

/** A set of dialects, indexed. */
export class Matrix {
  private readonly byId: Map<string, Dialect>;
  private readonly byModel = new Map<string, Map<Dialect, Family[]>>();
  private readonly resolved = new Map<Endpoint, Map<Family | undefined, ResolvedCapabilities>>();

  constructor(
    dialects: readonly Dialect[],
    private readonly gateways: readonly Gateway[] = [],
  ) {
    this.byId = new Map(dialects.map((dialect) => [dialect.id, dialect]));
    for (const dialect of this.dialects) {
      for (const family of dialect.families) {
        for (const id of family.ids) {
          const hosts = this.byModel.get(id) ?? new Map<Dialect, Family[]>();
          this.byModel.set(id, hosts.set(dialect, [...(hosts.get(dialect) ?? []), family]));
        }
      }
    }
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

  dialectAt(url: string): Dialect | undefined {
    const [gateway] = this.gateways
      .filter((each) => isBelow(url, each.url))
      .sort((a, b) => b.url.length - a.url.length);
    if (gateway) return this.dialect(gateway.dialect);
    return this.dialects.find((dialect) => isHostOf(dialect, url));
  }

  /** The dialect of the model's maker. */
  makerOf(model: string): Dialect | undefined {
    return [...(this.byModel.get(model) ?? [])].find(([, families]) => families.some(({ hosted }) => !hosted))?.[0];
  }

  /** The entries for a model, on any adapter. */
  familiesOf(dialect: Dialect, model: string | undefined): Family[] {
    return this.byModel.get(model ?? '')?.get(dialect) ?? [];
  }

  /** The ids that are served today on one endpoint, or on any. */
  modelsOf(dialect: Dialect, adapter?: AdapterId): string[] {
    const served = dialect.families.filter((family) => isCurrent(family) && (!adapter || describes(family, adapter)));
    return [...new Set(served.flatMap(({ ids }) => ids))];
  }

  /** Nothing when the dialect does not serve the adapter. */
  resolve(dialect: Dialect, adapter: AdapterId, model: string | undefined): ResolvedCapabilities | undefined {
    const endpoint = dialect.endpoints[adapter];
    if (!endpoint) return undefined;
    const { modelPrefix } = endpoint;
    const id = modelPrefix && model?.startsWith(modelPrefix) ? model.slice(modelPrefix.length) : model;
    const family = this.familiesOf(dialect, id).find((each) => describes(each, adapter));
    const cache = this.resolved.get(endpoint) ?? new Map<Family | undefined, ResolvedCapabilities>();
    const cached = cache.get(family);
    if (cached?.adapter === adapter && cached.dialect === dialect) return cached;
    const capabilities = mergeLayers(dialect, adapter, endpoint, family);
    this.resolved.set(endpoint, cache.set(family, capabilities));
    return capabilities;
  }
}
