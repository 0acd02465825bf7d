import type { Message } from '../base/message';
import type { Capabilities } from '../protocols/capabilities';
import type { AdapterId } from '../protocols/registry';

export interface Provenance {
  source: string;
  /** The day on which the source was read, as YYYY-MM-DD. */
  checked: string;
  /** The vendor's own page or SDK, a third party's code or notes, neither, or the workspace file. */
  confidence: 'vendor' | 'peer' | 'unverified' | 'workspace';
}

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
  /** `upcoming`: still served, with an end announced. */
  retired?: { date?: string; successor: string; upcoming?: boolean };
}

/** One protocol as a host serves it. Its capabilities hold for every model there, listed or not. */
export interface Endpoint extends Capabilities {
  /** What the protocol's SDK takes as its base URL. */
  baseUrl?: string;
  /** The host serves this protocol, but what its models do there was not confirmed. */
  unconfirmed?: boolean;
  /** An optional prefix of any model id, such as `models/`. */
  modelPrefix?: string;
}

/** An error message of the vendor's that a lint rule can foresee. */
export interface ErrorPattern {
  message: RegExp;
  rule: string;
  /** Why it happens, and what to do. */
  cause: Message | string;
}

export interface Dialect {
  id: string;
  name: string;
  /** Host names, with the port where it matters. A leading `*` matches any prefix. */
  hosts: readonly string[];
  /** What differs on one of those hosts. */
  regions?: Readonly<Record<string, Capabilities>>;
  keyVariable: string;
  servesAnyModel?: boolean;
  /** The first is the main one. */
  endpoints: Partial<Record<AdapterId, Endpoint>>;
  families: readonly Family[];
  refusals?: readonly ErrorPattern[];
}
