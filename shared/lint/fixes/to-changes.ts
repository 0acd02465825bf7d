import type { Layer } from '../../calls/call-site';
import { canEncode, encode } from '../../calls/codec';
import { childOf, keyTreeOf } from '../../calls/key-tree';
import { bindingsOf, type Field, isLenient } from '../../calls/read-settings';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { Binding, Setting } from '../../protocols/binding';
import type { Change } from '../../syntax/edit';
import type { Scalar } from '../../syntax/tree';
import type { FixIntent } from '../engine/rule';
import { changeAt } from './intents';

interface Destination {
  layer: Layer;
  binding: Binding;
}

/** Where a value goes: in the setting's current field if it fits, or else in the first layer that takes it. */
function destinationOf(
  call: ResolvedCall,
  setting: Setting,
  value: Scalar,
  old: Field | undefined,
): Destination | undefined {
  if (old && canEncode(old.binding, setting, value)) return old;
  for (const layer of call.site.layers) {
    const takes = (binding: Binding): boolean =>
      canEncode(binding, setting, value) && (layer.takes?.(binding.path[0] as string) ?? true);
    const isTaken = (binding: Binding): boolean => takes(binding) && !layer.skips?.(binding.path[0] as string);
    const binding = layer.sharedAt ? undefined : bindingsOf(layer, call.capabilities).find(isTaken);
    if (binding) return { layer, binding };
  }
  return undefined;
}

/** A binding's path in the file's own spelling, which may be snake case where the protocol takes both. */
function asWritten(call: ResolvedCall, layer: Layer, path: readonly string[]): string[] {
  if (!isLenient(layer, call.capabilities)) return [...path];
  let object = layer.base.get(...layer.path);
  let keys = keyTreeOf(bindingsOf(layer, call.capabilities));
  return path.map((key) => {
    const parent = keys;
    keys = childOf(parent, key, false) ?? keys;
    object = object?.members.find((member) => childOf(parent, member.key, true) === keys);
    return object?.key ?? key;
  });
}

function changesForSetting(call: ResolvedCall, setting: Setting, value: Scalar | undefined): Change[] | undefined {
  const { fields, overridden } = call.settings;
  const old = fields.get(setting);
  const olds = [old ?? [], overridden.filter(({ by }) => by === old).map(({ field }) => field)].flat();
  const removals = olds.filter(({ layer }) => layer === old?.layer).map(({ at }) => changeAt(call, at));
  if (value === undefined) return removals;
  const destination = destinationOf(call, setting, value, old);
  // An endpoint with no field for "enabled" thinks by default, or when it gets an effort.
  if (!destination) return setting === 'mode' && value === 'enabled' ? removals : undefined;
  const { layer, binding } = destination;
  const writes = encode(binding, value).map(({ path, value }) => ({
    base: layer.base,
    path: [...layer.path, ...asWritten(call, layer, path)],
    value,
  }));
  return [...removals, ...writes];
}

/** When the budget is removed, the `type: "enabled"` that it needed becomes `type: "adaptive"`. */
function withSwitchTranslated(call: ResolvedCall, set: FixIntent['set'] = {}): NonNullable<FixIntent['set']> {
  const { needs, turnsOn } = call.settings.fields.get('budget')?.binding ?? {};
  const dropsBudget = 'budget' in set && set.budget === undefined && (needs || turnsOn);
  const isOnByIt = call.thinks && call.isAbsent('mode') && call.capabilities.thinking === 'off';
  return dropsBudget && (call.get('mode')?.value === 'enabled' || isOnByIt) ? { mode: 'enabled', ...set } : set;
}

/** The changes that carry out a fix, or nothing if this file cannot express it. */
export function changesFor(call: ResolvedCall, { set, model, changes = [] }: FixIntent): Change[] | undefined {
  const all = [...changes];
  for (const [setting, value] of Object.entries(withSwitchTranslated(call, set))) {
    const some = changesForSetting(call, setting as Setting, value);
    if (!some) return undefined;
    all.push(...some);
  }
  if (model !== undefined) {
    const { at, change } = call.site.model ?? {};
    if (!at || at.isImported) return undefined;
    all.push(change?.(model) ?? changeAt(call, at, { value: model }));
  }
  // Removals go first, so that a field that one setting leaves and another takes is kept.
  const isRemoval = (change: Change): boolean => change.value === undefined && change.rename === undefined;
  return [...all.filter(isRemoval), ...all.filter((change) => !isRemoval(change))];
}
