// Which constraints hold for one model on one endpoint.

import type { AdapterId } from '../../protocols/registry';
import { makerFor, modelKey, undated } from '../makers';
import type { Offering } from '../offering';
import type { Dialect } from '../types';
import { ANTHROPIC } from './anthropic';
import { BEDROCK } from './bedrock';
import { GOOGLE } from './google';
import { HOSTS } from './hosts';
import { OPEN_MODELS } from './open-models';
import { OPENAI } from './openai';
import { type Constraint, type ConstraintLayer, doubtful } from './types';

/** The widest come first, so that the entry of a narrower layer replaces theirs. */
export const LAYERS: readonly ConstraintLayer[] = [
  ...OPEN_MODELS,
  ...OPENAI,
  ...ANTHROPIC,
  ...GOOGLE,
  ...BEDROCK,
  ...HOSTS,
];

/** Every constraint that some host has on a protocol, or on any. */
export function constraintsOn(adapter?: AdapterId): Constraint[] {
  const layers = LAYERS.filter(({ adapters }) => !adapter || (adapters?.includes(adapter) ?? true));
  return [...new Set(layers.flatMap(({ constraints }) => constraints))];
}

export interface ConstraintTarget {
  dialect: Dialect;
  adapter: AdapterId;
  model?: string;
  offering?: Offering;
}

/** A constraint, and whose it is. */
export interface LayeredConstraint {
  constraint: Constraint;
  owner: 'protocol' | 'host' | 'model';
}

/** How far a layer can be relied on there, if it holds at all. */
function certaintyOf(
  { adapters, hosts, models, lacksInput, reach = 'resellers', exceptHosts }: ConstraintLayer,
  { dialect, adapter, offering }: ConstraintTarget,
  key: string,
): 'certain' | 'likely' | undefined {
  if (adapters?.includes(adapter) === false || exceptHosts?.includes(dialect.id)) return undefined;
  if (models?.test(key) === false || hosts?.includes(dialect.id) === false) return undefined;
  if (lacksInput)
    return dialect.id !== 'generic' && offering?.inputs?.includes(lacksInput) === false ? 'likely' : undefined;
  if (hosts || !models) return 'certain';
  if (reach === 'any-host') return 'likely';
  const maker = makerFor(key)?.id ?? '';
  if (maker === dialect.id) return 'certain';
  const isReached = reach === 'known-hosts' ? dialect.id !== 'generic' : dialect.resells?.includes(maker);
  return isReached ? 'likely' : undefined;
}

export function constraintsFor(destination: ConstraintTarget): LayeredConstraint[] {
  const key = undated(modelKey(destination.offering?.served ?? destination.model ?? ''));
  const byId = new Map<string, LayeredConstraint>();
  for (const layer of LAYERS) {
    const certainty = certaintyOf(layer, destination, key);
    if (!certainty) continue;
    const owner = layer.models || layer.lacksInput ? 'model' : layer.hosts ? 'host' : 'protocol';
    for (const each of layer.constraints)
      byId.set(each.id, { constraint: certainty === 'certain' ? each : doubtful(each), owner });
  }
  return [...byId.values()];
}
