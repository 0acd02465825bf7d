// The keys of a provider config that seem to be meant for the request, and that no mapping reads.

import { closestName, foldCase, type Suggestion } from '../base/did-you-mean';
import { PROTOCOLS } from '../protocols/registry';
import { isProtocolField } from '../protocols/request-protocol';
import type { NodePath } from '../syntax/node-path';
import { childOf, type KeyTree, keyTreeOf } from './key-tree';
import { readAsOtherDialect, settingsUnder } from './other-dialects';
import type { ResolvedCall } from './resolved-call';
import { CONFIG_BINDINGS, CONFIG_KEYS, EXTRA_KEY, OPTIONS_KEY } from './settings';
import type { RequestedSettings } from './support';

export type StrayKey = { at: NodePath } & (
  | { kind: 'typo'; near: Suggestion }
  /** It asks for a setting that a config spells differently. */
  | { kind: 'setting'; requested: RequestedSettings }
  /** A wire field that the application fills for each call, one of this endpoint, or one of another protocol. */
  | { kind: 'per-call' | 'wire' | 'foreign' }
);

const SETTING_KEYS = keyTreeOf(CONFIG_BINDINGS);
const THINKING_KEYS = SETTING_KEYS.children.get('thinking') as KeyTree;
const KNOWN_KEYS = [...Object.keys(CONFIG_KEYS), OPTIONS_KEY, ...SETTING_KEYS.children.keys()];
/** What the SDKs call two of the keys. */
const SYNONYMS = new Map([
  ['extrabody', EXTRA_KEY],
  ['apibase', 'base_url'],
]);
// Short names are too similar: `top_n` is not a typo of `top_p`.
const SHORTEST_TYPO = 6;

function nearMissOf({ key, parent }: NodePath): Suggestion | undefined {
  const same = KNOWN_KEYS.find((name) => foldCase(name) === foldCase(key)) ?? SYNONYMS.get(foldCase(key));
  if (same) return { name: same, isPlainTypo: false };
  const near = key.length >= SHORTEST_TYPO ? closestName(key, KNOWN_KEYS) : undefined;
  // Beside `model`, a list of `models` is the application's own.
  return near?.isPlainTypo && !parent?.find(near.name) ? near : undefined;
}

function settingsAskedBy({ matrix }: ResolvedCall, at: NodePath): RequestedSettings | undefined {
  const misplaced = childOf(THINKING_KEYS, at.key, true);
  const requested = misplaced ? settingsUnder(misplaced, at) : readAsOtherDialect(matrix, [at.key], at)?.requested;
  return requested && Object.keys(requested).length > 0 ? requested : undefined;
}

function wireKindOf(
  { protocol, capabilities }: ResolvedCall,
  key: string,
): 'per-call' | 'wire' | 'foreign' | undefined {
  if (key === protocol.conversation.key || protocol.owned.includes(key)) return 'per-call';
  const isOwn = capabilities.ownFields?.includes(key) || capabilities.bindings.some(({ path }) => path[0] === key);
  if (isOwn || protocol.fields.includes(key)) return 'wire';
  // A config's own keys follow Chat Completions, so people expect its other fields to work too.
  return isProtocolField(PROTOCOLS['openai-completions'].request, key) ? 'foreign' : undefined;
}

function strayKeyAt(call: ResolvedCall, at: NodePath): StrayKey | undefined {
  const near = nearMissOf(at);
  if (near) return { at, kind: 'typo', near };
  const requested = settingsAskedBy(call, at);
  if (requested) return { at, kind: 'setting', requested };
  const kind = wireKindOf(call, at.key);
  return kind && { at, kind };
}

export function strayKeysOf(call: ResolvedCall): StrayKey[] {
  const { root, isOnlyConfig } = call.site;
  if (!isOnlyConfig) return [];
  const unread = root.members.filter(({ key, scalar }) => scalar !== null && !KNOWN_KEYS.includes(key));
  return unread.flatMap((at) => strayKeyAt(call, at) ?? []);
}
