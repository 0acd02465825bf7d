import type { Place } from '../syntax/node-path';
import type { Plain } from '../syntax/tree';
import type { Binding } from './binding';
import type { Traits } from './capabilities';

/** A call or its result. Without an id, it pairs by order. */
export interface ToolStep {
  at: Place;
  id?: string;
}

/** One entry of a conversation, in terms that all protocols share. */
export interface Turn {
  at: Place;
  /** `unknown` when the entry, or what it holds, is decided at run time. */
  speaker: 'user' | 'assistant' | 'tool' | 'other' | 'unknown';
  calls?: ToolStep[];
  results?: ToolStep[];
  /** The user's words. */
  texts?: Place[];
  hasReasoning?: boolean;
  /** A thinking block, or the call that should carry the signature, without one. */
  unsigned?: { thinking?: Place; calls?: Place };
  /** A stored reasoning item that lacks the item it was produced with. */
  isOrphanedReasoning?: boolean;
  /** Set when the role is one that the protocol lacks at this position. */
  badRole?: Place;
}

/** The request side of one adapter. */
export interface Protocol {
  name: string;
  /** What holds on every host, and the protocol's own spelling of each setting. */
  traits: Traits & { bindings: readonly Binding[] };
  /** Matches the endpoint's path. Its group, if it has one, is the model. */
  url: RegExp;
  /** The endpoint, after the base URL. */
  pathFor(model: string, isStream: boolean): string;
  /** The model and the choice to stream are in the URL, not in the body. */
  isAddressed?: boolean;
  /** Keys are taken in camel case and in snake case, enum names in any case, and numbers as strings. */
  isProtobuf?: boolean;
  /** Its SDKs want an output limit, even for a host that does without. */
  expectsOutputLimit?: boolean;
  /** No host takes another protocol's name for the output limit. */
  hasOneLimitName?: boolean;
  /** The key of the conversation, and one user turn for it. */
  conversation: { key: string; sample: Plain };
  /** Top-level fields beside the model, the conversation and the bound settings. */
  fields: readonly string[];
  /** Of those, the ones that an adapter fills for each call. */
  owned: readonly string[];
  roles: readonly string[];
  /** Whether a body without a URL shows something that only this protocol has. */
  isEvident(body: Place): boolean;
  /** Whether the server holds history that comes before the request's own. */
  continues?(body: Place): boolean;
  /** Results may stand anywhere after their calls, not only in the next turn. */
  pairsLoosely?: boolean;
  /** Whether a replayed reasoning item brings all that the server has of it. */
  isSelfContained?(item: Place, fieldOf: (key: string) => Place | undefined): boolean;
  isFunctionTool?(tool: Place): boolean;
  readTurn(entry: Place, next: Place | undefined): Turn;
  /** The header that carries the key, with `$KEY` for it, and any other that is needed. */
  headers: readonly string[];
}

export const BEARER = ['Authorization: Bearer $KEY'];
export const HELLO = [{ role: 'user', content: 'Hello' }];

export const stepAt = (at: Place, ...idPath: string[]): ToolStep => ({ at, id: at.get(...idPath)?.name });
export const hasAny = (object: Place, keys: readonly string[]): boolean => keys.some((key) => object.find(key));

export const isBlank = (value: Place | undefined): boolean => value === undefined || value.text === '';

/** A list that is partly or wholly decided at run time. */
export const isUnreadable = (list: Place | undefined): boolean =>
  list !== undefined && (list.node.kind === 'unknown' || list.items.some((item) => item.isOpen));

/** The role, if it is written out and the protocol lacks it. */
export function badRoleOf(entry: Place, roles: readonly string[]): Place | undefined {
  const role = entry.get('role');
  return role?.name !== undefined && !roles.includes(role.name) ? role : undefined;
}

/** Whether the protocol itself defines a top-level field. */
export function isProtocolField({ fields, conversation, traits }: Protocol, key: string): boolean {
  return (
    key === 'model' ||
    key === conversation.key ||
    fields.includes(key) ||
    traits.bindings.some(({ path }) => path[0] === key)
  );
}
