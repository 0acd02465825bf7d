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
  | { kind: 'wire'; field: string }
  /** A wire field that the application fills for each call, or one of another protocol. */
  | { kind: 'per-call' | 'foreign' }
);

const SETTING_KEYS = keyTreeOf(CONFIG_BINDINGS);
const THINKING_KEYS = SETTING_KEYS.children.get('thinking') as KeyTree;
const KNOWN_KEYS = [...Object.keys(CONFIG_KEYS), OPTIONS_KEY, ...SETTING_KEYS.children.keys()];
/** What the SDKs call two of the keys. */
const SYNONYMS = new Map([
  ['extrabody', EXTRA_KEY],
  ['apibase', 'base_url'],
]);
/** People write the fields of these protocols whatever the host. */
const FAMILIAR_ADAPTERS = ['openai-completions', 'anthropic-messages'] as const;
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

/** The wire field that a key names, in snake case or camel case. */
function wireFieldAt({ protocol, capabilities }: ResolvedCall, at: NodePath): StrayKey | undefined {
  const among = (...names: readonly string[]): string | undefined =>
    names.find((name) => foldCase(name) === foldCase(at.key));
  if (among(protocol.conversation.key, ...protocol.owned)) return { at, kind: 'per-call' };
  const bound = capabilities.bindings.flatMap(({ path }) => path.slice(0, 1));
  const field = among(...protocol.fields, ...(capabilities.ownFields ?? []), ...bound);
  if (field) return { at, kind: 'wire', field };
  const isFamiliar = FAMILIAR_ADAPTERS.some((id) => isProtocolField(PROTOCOLS[id].request, at.key));
  return isFamiliar ? { at, kind: 'foreign' } : undefined;
}

function strayKeyAt(call: ResolvedCall, at: NodePath): StrayKey | undefined {
  const near = nearMissOf(at);
  if (near) return { at, kind: 'typo', near };
  const requested = settingsAskedBy(call, at);
  return requested ? { at, kind: 'setting', requested } : wireFieldAt(call, at);
}

export function strayKeysOf(call: ResolvedCall): StrayKey[] {
  const { root, isOnlyConfig } = call.site;
  if (!isOnlyConfig) return [];
  const unread = root.members.filter(({ key, scalar }) => scalar !== null && !KNOWN_KEYS.includes(key));
  return unread.flatMap((at) => strayKeyAt(call, at) ?? []);
}
