import type { NodePath } from '../syntax/node-path';
import type { JsonValue } from '../syntax/tree';
import type { Binding } from './binding';
import type { Capabilities } from './capabilities';

/** A call or its result. Without an id, it pairs by order. */
export interface ToolStep {
  at: NodePath;
  id?: string;
  /** The protocol lets it stand without its other half, as a call whose result comes in a later request. */
  isOptional?: boolean;
}

/** One entry of a conversation, in terms that all protocols share. */
export interface Turn {
  at: NodePath;
  /** `unknown` when the entry, or what it holds, is decided at run time. */
  speaker: 'user' | 'assistant' | 'tool' | 'other' | 'unknown';
  calls?: ToolStep[];
  results?: ToolStep[];
  /** The user's words. */
  texts?: NodePath[];
  /** The effort that holds from this turn on. */
  effort?: NodePath;
  hasReasoning?: boolean;
  /** The thinking block or tool call that lacks its signature. */
  unsigned?: { thinking?: NodePath; calls?: NodePath };
  /** A stored reasoning item that lacks the item it was produced with. */
  isOrphanedReasoning?: boolean;
  /** Set when the role is one that the protocol lacks at this position. */
  badRole?: NodePath;
}

/** The request side of one adapter. */
export interface RequestProtocol {
  /** What holds on every host, and the protocol's own spelling of each setting. */
  capabilities: Capabilities & { bindings: readonly Binding[] };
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
  /** The header that asks for a stream, where no field of the body does. */
  streamHeader?: string;
  /** The key of the conversation, and one user turn for it. With `listKey`, the turns are under that key inside it. */
  conversation: { key: string; listKey?: string; sample: JsonValue };
  /** The object that holds the fields which other protocols have at the top level, such as `tools`. */
  optionsKey?: string;
  /** Top-level fields beside the model, the conversation and the bound settings. */
  fields: readonly string[];
  /** Of those, the ones that an adapter fills for each call. */
  owned: readonly string[];
  roles: readonly string[];
  /** When a body without a URL fits several protocols, the lowest wins. The one that the others imitate comes last. */
  detectionOrder: number;
  /** Whether a body without a URL shows something that only this protocol has. */
  isEvident(body: NodePath): boolean;
  /** For a body that need not name its model: `isEvident` holds only where one of these keys stands in it. */
  distinctKeys?: readonly string[];
  /** Keys of other APIs whose bodies have this shape too. Without the endpoint's URL, such a body is not taken for it. */
  lookalikeKeys?: readonly string[];
  /** Whether the server holds history that comes before the request's own. */
  continues?(body: NodePath): boolean;
  /** Results may stand anywhere after their calls, not only in the next turn. */
  pairsLoosely?: boolean;
  /** A turn's calls may all go without a result. Only results for some of them are refused. */
  toleratesSkippedCalls?: boolean;
  /** Whether a replayed reasoning item has `encrypted_content` and was never stored. */
  isSelfContained?(item: NodePath, fieldOf: (key: string) => NodePath | undefined): boolean;
  isFunctionTool?(tool: NodePath): boolean;
  readTurn(entry: NodePath, next: NodePath | undefined): Turn;
  /** The header that carries the key, with `$KEY` for it, and any other that is needed. */
  headers: readonly string[];
}

export const BEARER = ['Authorization: Bearer $KEY'];
export const HELLO = [{ role: 'user', content: 'Hello' }];

export const stepAt = (at: NodePath, ...idPath: string[]): ToolStep => ({ at, id: at.get(...idPath)?.name });
export const hasAny = (object: NodePath, keys: readonly string[]): boolean => keys.some((key) => object.find(key));

export const isBlank = (value: NodePath | undefined): boolean => value === undefined || value.text === '';

/** A flag that is true, or may be at run time. */
export const isSet = (flag: NodePath | undefined): boolean => flag !== undefined && flag.scalar !== false;

/** A list that is partly or wholly decided at run time. */
export const isUnreadable = (list: NodePath | undefined): boolean =>
  list !== undefined && (list.node.kind === 'unknown' || list.items.some((item) => item.isOpen));

/** The role, if it is written out and the protocol lacks it. */
export function badRoleOf(entry: NodePath, roles: readonly string[]): NodePath | undefined {
  const role = entry.get('role');
  return role?.name !== undefined && !roles.includes(role.name) ? role : undefined;
}

/** Whether the protocol itself defines a top-level field. */
export function isProtocolField({ fields, conversation, capabilities }: RequestProtocol, key: string): boolean {
  return (
    key === 'model' ||
    key === conversation.key ||
    fields.includes(key) ||
    capabilities.bindings.some(({ path }) => path[0] === key)
  );
}
