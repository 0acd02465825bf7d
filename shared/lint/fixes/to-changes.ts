import type { Layer } from '../../calls/call-site';
import { canSpell, spell } from '../../calls/codec';
import { childOf, keyTreeOf } from '../../calls/key-tree';
import { bindingsOf, type Field } from '../../calls/read-settings';
import type { Intent } from '../../calls/resolved-call';
import type { Binding, Setting } from '../../protocols/binding';
import type { Change } from '../../syntax/edit';
import type { Scalar } from '../../syntax/tree';
import type { Remedy } from '../engine/rule';
import { changeAt } from './intents';

interface Home {
  layer: Layer;
  binding: Binding;
}

/** Where a value goes: where the setting already stands if it can, or else in the first layer that takes it. */
function homeFor(intent: Intent, setting: Setting, value: Scalar, old: Field | undefined): Home | undefined {
  if (old && canSpell(old.binding, setting, value)) return old;
  for (const layer of intent.subject.layers) {
    const takes = (binding: Binding): boolean =>
      canSpell(binding, setting, value) && (layer.takes?.(binding.path[0] as string) ?? true);
    const isTaken = (binding: Binding): boolean => takes(binding) && !layer.skips?.(binding.path[0] as string);
    const binding = layer.sharedAt ? undefined : bindingsOf(layer, intent.capabilities).find(isTaken);
    if (binding) return { layer, binding };
  }
  return undefined;
}

/** A binding's path in the file's own spelling, which may be snake case where the protocol takes both. */
function asWritten(intent: Intent, layer: Layer, path: readonly string[]): string[] {
  if (layer.bindings || !intent.protocol.isProtobuf) return [...path];
  let object = layer.base.get(...layer.path);
  let keys = keyTreeOf(intent.capabilities.bindings);
  return path.map((key) => {
    const parent = keys;
    keys = childOf(parent, key, false) ?? keys;
    object = object?.members.find((member) => childOf(parent, member.key, true) === keys);
    return object?.key ?? key;
  });
}

function changesForSetting(intent: Intent, setting: Setting, value: Scalar | undefined): Change[] | undefined {
  const { fields, overruled } = intent.reading;
  const old = fields.get(setting);
  const olds = [old ?? [], overruled.filter(({ by }) => by === old).map(({ field }) => field)].flat();
  const removals = olds.filter(({ layer }) => layer === old?.layer).map(({ at }) => changeAt(intent, at));
  if (value === undefined) return removals;
  const home = homeFor(intent, setting, value, old);
  // Where "on" has no spelling of its own, it is the default or comes with an effort.
  if (!home) return setting === 'mode' && value === 'enabled' ? removals : undefined;
  const { layer, binding } = home;
  const writes = spell(binding, value).map(({ path, value }) => ({
    base: layer.base,
    path: [...layer.path, ...asWritten(intent, layer, path)],
    value,
  }));
  return [...removals, ...writes];
}

/** A switch that was written for the budget's sake is respelled when the budget goes. */
function withSwitchRespelled(intent: Intent, set: Remedy['set'] = {}): NonNullable<Remedy['set']> {
  const { needs, turnsOn } = intent.reading.fields.get('budget')?.binding ?? {};
  const dropsBudget = 'budget' in set && set.budget === undefined && (needs || turnsOn);
  const isOnByIt = intent.thinks && intent.isAbsent('mode') && intent.capabilities.thinking === 'off';
  return dropsBudget && (intent.get('mode')?.value === 'enabled' || isOnByIt) ? { mode: 'enabled', ...set } : set;
}

/** The changes that carry out a remedy, or nothing if this file cannot express it. */
export function changesFor(intent: Intent, { set, model, changes = [] }: Remedy): Change[] | undefined {
  const all = [...changes];
  for (const [setting, value] of Object.entries(withSwitchRespelled(intent, set))) {
    const some = changesForSetting(intent, setting as Setting, value);
    if (!some) return undefined;
    all.push(...some);
  }
  if (model !== undefined) {
    const { at, change } = intent.subject.model ?? {};
    if (!at) return undefined;
    all.push(change?.(model) ?? changeAt(intent, at, { value: model }));
  }
  // Removals go first, so that a field that one setting leaves and another takes is kept.
  const isRemoval = (change: Change): boolean => change.value === undefined && change.rename === undefined;
  return [...all.filter(isRemoval), ...all.filter((change) => !isRemoval(change))];
}
