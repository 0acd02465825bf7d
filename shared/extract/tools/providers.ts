import type { Message } from '../../base/message';
import type { BaseUrl, CallSite, Layer, NamedValue } from '../../calls/call-site';
import type { Matrix } from '../../catalog/matrix';
import { type Binding, bind } from '../../protocols/binding';
import type { AdapterId } from '../../protocols/registry';
import type { NodePath } from '../../syntax/node-path';
import type { Scalar } from '../../syntax/tree';

/** What another tool's provider name stands for. */
export interface Provider {
  /** Without one, only a URL tells the host. */
  dialect?: string;
  /** By default, Chat Completions. */
  adapter?: AdapterId;
}

export const CHAT = 'openai-completions';

/**
 * The host of an entry in another tool's config: its URL's, or else its provider's.
 * Undefined for an unknown gateway or a URL such as `os.environ/BASE`, which may serve any model.
 */
export function hostOf(url: NodePath | undefined, dialect: string | undefined, matrix: Matrix): NamedValue | undefined {
  const id = url && url.text !== '' ? (url.text === undefined ? undefined : matrix.dialectAt(url.text)?.id) : dialect;
  return id === undefined ? undefined : { value: id };
}

/** An entry whose options the tool sends in a way that is not known. Only its model is checked. */
export const modelOnlySite = (root: NodePath, dialect: NamedValue, model: NamedValue | undefined): CallSite => ({
  kind: 'options',
  isThirdParty: true,
  addsOptions: true,
  root,
  dialect,
  model,
  layers: [],
});

/** A tool's base URL, with the path that its client adds for each protocol. */
export function baseUrlOf(
  at: NodePath | undefined,
  adapter: AdapterId,
  paths: Partial<Record<AdapterId, string>>,
): BaseUrl | undefined {
  const adds = paths[adapter];
  return at && adds ? { at, adds, isAssumed: true } : undefined;
}

/** What the official SDKs add to a base URL. */
export const SDK_PATHS = {
  [CHAT]: '/chat/completions',
  'openai-responses': '/responses',
  'anthropic-messages': '/v1/messages',
};
/** The same for clients whose base URL always ends in the version. */
export const UNVERSIONED_PATHS = { ...SDK_PATHS, 'anthropic-messages': '/messages' };

/** A layer of the tool's own typed options. The tool does not send other keys. */
export const typedLayer = (base: NodePath, path: string[], bindings: Layer['bindings'], caveat?: Message): Layer => ({
  base,
  path,
  bindings,
  passesOn: () => false,
  caveat,
});

/** An effort or a flag that the tool turns into a budget of its own choosing. */
export const bindBudgets = (
  key: string,
  budgets: readonly (readonly [Scalar, number])[],
  unset: Scalar[] = [],
): Binding =>
  bind('budget', key, {
    values: {},
    also: [...budgets, ...unset.map((value) => [value, 'default'] as const)],
    otherValues: 'accepted',
    turnsOn: true,
  });
