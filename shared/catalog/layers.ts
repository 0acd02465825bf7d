// What a model does on one endpoint: the protocol's facts, under the host's, under the model's.
import { type Binding, overrideBindings, type Setting } from '../protocols/binding';
import type { Capabilities } from '../protocols/capabilities';
import { type AdapterId, PROTOCOLS } from '../protocols/registry';
import type { Dialect, Endpoint, Family } from './types';

export interface MergedCapabilities extends Capabilities {
  dialect: Dialect;
  adapter: AdapterId;
  endpoint: Endpoint;
  /** Absent when nothing is known of what the model does there. */
  family?: Family;
  bindings: readonly Binding[];
}

/** Converse has fields of its own for the other settings. */
const PASSED_ON: readonly Setting[] = ['mode', 'effort', 'budget', 'summary', 'top_k'];

const bindingsOf = (layers: Capabilities[]): readonly Binding[] =>
  layers.reduce<readonly Binding[]>((base, { bindings }) => overrideBindings(base, bindings), []);

const nestedIn = (key: string, { path, needs, ...binding }: Binding): Binding => ({
  ...binding,
  path: [key, ...path],
  needs: needs && { ...needs, path: [key, ...needs.path] },
});

/** The facts of a resold model's own API. */
function makerLayer(maker: Dialect, adapter: AdapterId, { makerFields }: Endpoint, family: Family): Capabilities {
  if (!makerFields) return maker.endpoints[adapter] ?? {};
  const own = maker.endpoints[makerFields.adapter] ?? {};
  const layers = [PROTOCOLS[makerFields.adapter].request.capabilities, own, family.on?.[makerFields.adapter] ?? {}];
  const passedOn = bindingsOf(layers).filter(({ setting }) => PASSED_ON.includes(setting));
  return { ...own, bindings: passedOn.map((binding) => nestedIn(makerFields.key, binding)) };
}

export function mergeLayers(
  dialect: Dialect,
  adapter: AdapterId,
  family: Family | undefined,
  resoldFrom: Dialect | undefined,
): MergedCapabilities {
  const endpoint = dialect.endpoints[adapter] as Endpoint;
  const layers: Capabilities[] = [
    PROTOCOLS[adapter].request.capabilities,
    family && resoldFrom ? makerLayer(resoldFrom, adapter, endpoint, family) : {},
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
    bindings: bindingsOf(layers),
    // The narrowest comes first, as the first limit that a value breaks is the one reported.
    limits: [...new Set(layers.toReversed().flatMap(({ limits }) => limits ?? []))],
    refuses: layers.flatMap(({ refuses }) => refuses ?? []),
    unverified: layers.flatMap(({ unverified }) => unverified ?? []),
  };
}
