import type { Message } from '../base/message';
import type { ResolvedCapabilities } from '../catalog/matrix';
import type { Binding, Setting } from '../protocols/binding';
import type { Change } from '../syntax/edit';
import type { NodePath } from '../syntax/node-path';
import type { Scalar, Span } from '../syntax/tree';
import type { Outcome } from './outcome';

/** An adapter, dialect, model or URL. Without a value, it is given but cannot be read. */
export interface NamedValue {
  value?: string;
  at?: NodePath;
  /** For one that cannot be read: the default that is written in its expression. */
  fallback?: string;
  /** Where it is shown, when that is not the whole of `at`. */
  span?: Span;
  /** It is written in another entry, and is reported there. */
  isInherited?: boolean;
  /** How to write another, when it is not simply the value of `at`. */
  change?: (value: string) => Change;
}

/** One object whose members make up a part of the request. */
export interface Layer {
  /** The object is at `path` below `base`. It need not exist yet. */
  base: NodePath;
  path: readonly string[];
  /** The source's own names for the settings. Without it, the vendor's apply. */
  bindings?: (capabilities: ResolvedCapabilities) => readonly Binding[];
  /** We map its settings to a request, so one that the model does not support cannot be mapped. */
  isProviderConfig?: boolean;
  /** Its tool takes a key in any case, and a number as text. */
  isLenient?: boolean;
  /** Whether a top-level key that no binding reads reaches the vendor. By default, all do. */
  passesOn?: (key: string) => boolean;
  /** Top-level keys that are not this layer's, though they are in its object. */
  skips?: (key: string) => boolean;
  /** Whether a new top-level key may be put here. By default, any may. */
  takes?: (key: string) => boolean;
  /** Why the outcome of its settings is not certain. Their findings are warnings at most. */
  caveat?: Message;
  /** Where this call inherits a layer that other calls share. */
  sharedAt?: Span;
}

/** An option that the source's tool accepts and does not send. */
export interface DroppedOption {
  at: NodePath;
  outcome: Outcome;
  /** What the tool does with it, and what to do instead. */
  message: Message;
  /** What the user asked for, so that a fix can translate it for the vendor. */
  requested?: Partial<Record<Setting, Scalar>>;
  /** The layer in which the key works as it is written. */
  belongsIn?: Layer;
}

/** A base URL, and the path that a client adds to it. */
export interface BaseUrl {
  at: NodePath;
  adds: string;
  /** The client or its version is not known, so it may add another path. */
  isAssumed?: boolean;
}

/** A header's name in lower case. Its value is absent when it is decided at run time, and is never shown. */
export interface RequestHeader {
  name: string;
  value?: string;
}

/** One call, as an extractor found it. Nothing in it has been checked. */
export interface CallSite {
  /**
   * `options` come from another tool's config, which adds the conversation and decides on streaming.
   * Of an `id`, only the model is known.
   */
  kind: 'config' | 'request' | 'options' | 'id';
  root: NodePath;
  adapter?: NamedValue;
  dialect?: NamedValue;
  model?: NamedValue;
  url?: NamedValue;
  /** Code that gives `url` whole, and not as the base URL of a client. */
  isUrlWhole?: boolean;
  /** Set when `url` is only the start of the request's URL. */
  baseUrl?: BaseUrl;
  /** Set only when all of them are known. */
  headers?: readonly RequestHeader[];
  /** Where two set the same thing, the earlier wins. */
  layers: readonly Layer[];
  droppedOptions?: (call: { capabilities: ResolvedCapabilities; thinks: boolean | undefined }) => DroppedOption[];
  /** Only its keys say that it is a request, and no URL or SDK. */
  isKnownByShape?: boolean;
  /** The call streams, whatever its fields say. */
  isStreamed?: boolean;
  /** The tool adds options of its own, so one that is absent may still be set. */
  addsOptions?: boolean;
  /** The dialect that is called unless something that we cannot see says otherwise. */
  defaultDialect?: string;
  /** It is in another tool's file, where an unlisted model is not a problem. */
  isThirdParty?: boolean;
  /** The object is meant to be a provider config, and not a part of an application's own settings. */
  isOnlyConfig?: boolean;
  isStrict?: boolean;
}

export const named = (at: NodePath | undefined): NamedValue | undefined => at && { value: at.name, at };
export const wireLayer = (base: NodePath, ...path: string[]): Layer => ({ base, path });
