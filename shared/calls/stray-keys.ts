// The keys of a provider config that seem to be meant for the request, and that no mapping reads.

import { cached } from '../base/cached';
import { byFoldedKey, closestName, foldCase, type Suggestion } from '../base/did-you-mean';
import type { ResolvedCapabilities } from '../catalog/matrix';
import { PROTOCOLS } from '../protocols/registry';
import { isProtocolField } from '../protocols/request-protocol';
import type { NodePath } from '../syntax/node-path';
import type { Tree } from '../syntax/tree';
import { childOf, type KeyTree, keyTreeOf } from './key-tree';
import { otherDialectKeys, readAsOtherDialect, settingsUnder } from './other-dialects';
import type { ResolvedCall } from './resolved-call';
import { CONFIG_BINDINGS, CONFIG_KEYS, EXTRA_KEY, OPTIONS_KEY } from './settings';
import type { RequestedSettings } from './support';

type WireField =
  | { kind: 'wire'; field: string }
  /** One that the application fills for each call, or one of another protocol. */
  | { kind: 'per-call' | 'foreign' };

export type StrayKey = { at: NodePath } & (
  | { kind: 'typo'; near: Suggestion }
  /** It asks for a setting that a config spells differently. */
  | { kind: 'setting'; requested: RequestedSettings }
  | WireField
);

const SETTING_KEYS = keyTreeOf(CONFIG_BINDINGS);
const THINKING_KEYS = SETTING_KEYS.children.get('thinking') as KeyTree;
const KNOWN_KEYS = new Set([...Object.keys(CONFIG_KEYS), OPTIONS_KEY, ...SETTING_KEYS.children.keys()]);
/** What the SDKs call two of the keys. */
const SYNONYMS = Object.entries({ extra_body: EXTRA_KEY, api_base: 'base_url' });
const KNOWN_IN_ANY_CASE = byFoldedKey([...KNOWN_KEYS.entries(), ...SYNONYMS]);
/** People write the fields of these protocols whatever the host. */
const FAMILIAR_ADAPTERS = ['openai-completions', 'anthropic-messages'] as const;
// Short names are too similar: `top_n` is not a typo of `top_p`.
const SHORTEST_TYPO = 6;

function nearMissOf(key: string): Suggestion | undefined {
  const same = KNOWN_IN_ANY_CASE.get(foldCase(key));
  if (same) return { name: same, isPlainTypo: false };
  const near = key.length >= SHORTEST_TYPO ? closestName(key, KNOWN_KEYS) : undefined;
  return near?.isPlainTypo ? near : undefined;
}

/** The wire field that a key names, in snake case or camel case. */
function wireFieldNamed({ protocol, capabilities }: ResolvedCall, key: string): WireField | undefined {
  const among = (...names: readonly string[]): string | undefined =>
    names.find((name) => foldCase(name) === foldCase(key));
  if (among(protocol.conversation.key, ...protocol.owned)) return { kind: 'per-call' };
  const bound = capabilities.bindings.flatMap(({ path }) => path.slice(0, 1));
  const field = among(...protocol.fields, ...(capabilities.ownFields ?? []), ...bound);
  if (field) return { kind: 'wire', field };
  const isFamiliar = FAMILIAR_ADAPTERS.some((id) => isProtocolField(PROTOCOLS[id].request, key));
  return isFamiliar ? { kind: 'foreign' } : undefined;
}

/** What a key may stand for, whatever its value. */
interface Meanings {
  near: Suggestion | undefined;
  misplaced: KeyTree | undefined;
  isOtherDialects: boolean;
  wire: WireField | undefined;
}

const meaningsOf = (call: ResolvedCall, key: string): Meanings => ({
  near: nearMissOf(key),
  misplaced: childOf(THINKING_KEYS, key, true),
  isOtherDialects: otherDialectKeys(call.matrix, [key]) !== undefined,
  wire: wireFieldNamed(call, key),
});

/** The configs of one file repeat the application's own keys, such as `name`. */
const meaningsByTree = new WeakMap<Tree, Map<ResolvedCapabilities, Map<string, Meanings>>>();

function strayKeyAt({ matrix }: ResolvedCall, at: NodePath, meanings: Meanings): StrayKey | undefined {
  const { near, misplaced, isOtherDialects, wire } = meanings;
  // Beside `model`, a list of `models` is the application's own.
  if (near && !(near.isPlainTypo && at.parent?.find(near.name))) return { at, kind: 'typo', near };
  const requested = misplaced
    ? settingsUnder(misplaced, at)
    : isOtherDialects && readAsOtherDialect(matrix, [at.key], at)?.requested;
  if (requested && Object.keys(requested).length > 0) return { at, kind: 'setting', requested };
  return wire && { at, ...wire };
}

export function strayKeysOf(call: ResolvedCall): StrayKey[] {
  const { root, isOnlyConfig } = call.site;
  if (!isOnlyConfig || root.node.kind !== 'object') return [];
  const byModel = cached(meaningsByTree, root.tree, () => new Map());
  const meanings = cached(byModel, call.capabilities, () => new Map());
  const strays: StrayKey[] = [];
  for (const member of root.node.members) {
    if (KNOWN_KEYS.has(member.key)) continue;
    const at = root.enter(member);
    const stray =
      at.scalar !== null &&
      strayKeyAt(
        call,
        at,
        cached(meanings, at.key, (key) => meaningsOf(call, key)),
      );
    if (stray) strays.push(stray);
  }
  return strays;
}
