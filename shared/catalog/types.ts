import type { Message } from '../base/message';
import type { OptionSetting } from '../protocols/binding';
import type { Capabilities } from '../protocols/capabilities';
import type { AdapterId } from '../protocols/registry';
import type { FloorRow } from './floor';
import type { Price } from './price';

export interface Provenance {
  source: string;
  /** The day on which the source was read, as YYYY-MM-DD. */
  checked: string;
  /** The vendor's own page or SDK, a third party's code or notes, neither, generated data, or the workspace file. */
  confidence: 'vendor' | 'peer' | 'unverified' | 'generated' | 'workspace';
}

/** The end of an id on one host. */
export interface Retirement {
  /** The first day on which the id no longer serves its model, as YYYY-MM-DD. */
  date?: string;
  /** The replacement, as this host spells it. */
  successor?: string;
  /** Dialect options that the replacement needs to do the same work. */
  successorOptions?: Readonly<Record<OptionSetting, string>>;
  /** The replacement is not served on this model's API. */
  needsOtherApi?: boolean;
  /** The id keeps answering, but the successor serves it. */
  isRerouted?: boolean;
  /** Without a date: the end is announced, and has not come. */
  upcoming?: boolean;
}

export interface RetirementEntry extends Retirement, Provenance {
  ids: readonly string[];
}

/** What some models do on one host. */
export interface Family extends Capabilities, Provenance {
  /** Exact ids. */
  ids: readonly string[];
  /** The adapters that this entry describes. Without it, all that the dialect serves. */
  adapters?: readonly AdapterId[];
  /** The model is refused on any other adapter. */
  nowhereElse?: boolean;
  /** What differs on one adapter. */
  on?: Partial<Record<AdapterId, Capabilities>>;
  /** Another maker's model, so its id does not suggest this host. */
  hosted?: boolean;
  /** It makes images, speech or vectors, so no completion or conversion offers it. */
  isNotForChat?: boolean;
  /** The dialect of the maker, if the host resells the model through the maker's own API. */
  resoldFrom?: string;
  /** The ids are a deployment's name or an alias, and this is the model behind them. */
  serves?: string;
  /** Replaces the host's retirement of these ids. With `false`, they have none. */
  retired?: Retirement | false;
  /** Replaces the generated price. */
  price?: Price;
}

/** One protocol as a host serves it. Its capabilities hold for every model there, listed or not. */
export interface Endpoint extends Capabilities {
  /** What the protocol's SDK takes as its base URL. */
  baseUrl?: string;
  /** Replaces the protocol's headers, where the host takes its key in another one. */
  headers?: readonly string[];
  /** The host serves this protocol, but what its models do there was not confirmed. */
  unconfirmed?: boolean;
  /** An optional prefix of any model id, such as `models/`. */
  modelPrefix?: string;
  /** The host may read fields that are not listed here, so those of other dialects are not reported. */
  hasOtherFields?: boolean;
  /** The object in which the fields of a resold model's own protocol are passed on. */
  makerFields?: { key: string; adapter: AdapterId };
  /** Models that answer only at another path than the protocol's usual one. */
  otherPath?: { path: string; ids: readonly string[] };
}

/** An error message of the vendor's that a lint rule can foresee. */
export interface ErrorPattern {
  message: RegExp;
  rule: string;
  /** Why it happens, and what to do. */
  cause: Message | string;
}

/** Other tools that have their own names for a host. */
export type Tool = 'litellm' | 'continue' | 'opencode';

/** One host, and how it speaks each protocol. */
export interface Dialect {
  id: string;
  name: string;
  /**
   * Without it, the host is a maker's own API.
   * - `cloud` runs other makers' models.
   * - `gateway` passes a request on to another host, and may rewrite it.
   * - `local` is a server that the user runs.
   */
  kind?: 'cloud' | 'gateway' | 'local';
  /** Host names, with the port where it matters. One `*` matches any text. */
  hosts: readonly string[];
  /** What differs on one of those hosts. */
  regions?: Readonly<Record<string, Capabilities>>;
  keyVariable: string;
  servesAnyModel?: boolean;
  /** A request names a deployment, which its owner may call anything. */
  namesDeployments?: boolean;
  /** The dialects of the makers whose own API it serves, so that all their facts hold here. */
  resells?: readonly string[];
  /** Parts of an id that choose a region or a route, and not the model. */
  idAffixes?: RegExp;
  /** Matches the listed ids that only this host spells so. They name the host when no URL does. */
  ownIds?: RegExp;
  /** It takes an id in upper or lower case. */
  ignoresCase?: boolean;
  /** The provider names that stand for this host in other tools. */
  names?: Partial<Record<Tool, readonly string[]>>;
  /** The first is the main one. */
  endpoints: Partial<Record<AdapterId, Endpoint>>;
  families: readonly Family[];
  retirements?: readonly RetirementEntry[];
  /** Loads the generated data, which the curated entries override. Its ids alone are quicker to load. */
  floor?: { ids(): readonly string[]; rows(): readonly FloorRow[] };
  refusals?: readonly ErrorPattern[];
}
