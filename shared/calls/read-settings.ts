import type { ResolvedCapabilities } from '../catalog/matrix';
import type { Binding, Setting } from '../protocols/binding';
import { PROTOCOLS } from '../protocols/registry';
import type { NodePath } from '../syntax/node-path';
import type { Member, ObjectNode, Scalar } from '../syntax/tree';
import type { CallSite, Layer } from './call-site';
import { canEncode, decode, isSamePath } from './codec';
import type { KeyTree } from './key-tree';
import { childOf, keyTreeOf } from './key-tree';

/** A setting as it is written. Without a value, it is set to something that is invalid or not known until run time. */
export interface Field {
  value?: Scalar;
  at: NodePath;
  binding: Binding;
  layer: Layer;
}

/** A value that no binding takes, or a key that none reads. */
export interface UnreadEntry {
  at: NodePath;
  layer: Layer;
  /** For a value, its own key; for an unknown key, its parent's. */
  keys: KeyTree;
}

export interface CallSettings {
  fields: Map<Setting, Field>;
  /** Fields that lost to another for the same setting. */
  overridden: { field: Field; by: Field }[];
  invalid: UnreadEntry[];
  unknownKeys: UnreadEntry[];
  /** Settings that are not written may still be set, as by a spread. */
  isOpen: boolean;
}

/** Whether a layer takes a key in any case, and a number as text. */
export const isLenient = (layer: Layer, { adapter }: ResolvedCapabilities): boolean | undefined =>
  layer.bindings ? layer.isLenient : PROTOCOLS[adapter].request.isProtobuf;

export const bindingsOf = (layer: Layer, capabilities: ResolvedCapabilities): readonly Binding[] =>
  layer.bindings?.(capabilities) ?? capabilities.bindings;

function wirePathOf(
  { layer, binding, value }: Field,
  { bindings }: ResolvedCapabilities,
): readonly string[] | undefined {
  if (!layer.bindings) return binding.path;
  const { setting } = binding;
  return bindings.find((each) => (value === undefined ? each.setting === setting : canEncode(each, setting, value)))
    ?.path;
}

class LayerReader {
  private readonly style: { isProviderConfig?: boolean; isProtobuf?: boolean };
  private readonly root: KeyTree;

  constructor(
    private readonly settings: CallSettings,
    private readonly fallbacks: Field[],
    private readonly layer: Layer,
    private readonly capabilities: ResolvedCapabilities,
  ) {
    this.style = {
      isProviderConfig: layer.isProviderConfig,
      isProtobuf: isLenient(layer, capabilities),
    };
    this.root = keyTreeOf(bindingsOf(layer, capabilities));
  }

  readAll(object: NodePath): void {
    if (object.node.kind === 'object') this.object(object, this.root);
    else if (object.isUnknown) this.settings.isOpen = true;
    else this.settings.invalid.push({ at: object, layer: this.layer, keys: { ...this.root, all: [] } });
  }

  private object(object: NodePath, keys: KeyTree): void {
    const { layer, settings } = this;
    const { members, isOpen } = object.node as ObjectNode;
    if (isOpen) settings.isOpen = true;
    // The last of a repeated key is the one that counts.
    const bound: { child: KeyTree; member: Member }[] = [];
    for (const member of members) {
      const { key, value } = member;
      if (keys === this.root && layer.skips?.(key)) continue;
      const child = childOf(keys, key, this.style.isProtobuf === true);
      const earlier = child && bound.find((each) => each.child === child);
      if (earlier) earlier.member = member;
      else if (child) bound.push({ child, member });
      else if (
        (keys !== this.root || (layer.passesOn?.(key) ?? true)) &&
        !member.isMergeKey &&
        !(value.kind === 'scalar' && value.value === null)
      ) {
        settings.unknownKeys.push({ at: object.enter(member), layer, keys });
      }
    }
    for (const { child, member } of bound) {
      const at = object.enter(member);
      if (at.scalar !== null) this.value(at, child);
    }
  }

  private value(at: NodePath, keys: KeyTree): void {
    const { layer } = this;
    if (keys.children.size > 0 && at.node.kind === 'object') {
      this.object(at, keys);
      return;
    }
    const decoded = at.isUnknown ? undefined : (decode(at, keys.own, this.style) ?? this.asNeededSwitch(at, keys));
    if (decoded) {
      if (decoded.value !== 'default' || !decoded.binding.also)
        this.add({ binding: decoded.binding, value: decoded.value, at, layer });
      return;
    }
    const accepts = ({ otherValues }: Binding): boolean =>
      otherValues === 'accepted' || (otherValues === 'objects' && at.node.kind === 'object');
    const isTolerated = at.isUnknown || at.isOpen || keys.own.some(accepts);
    if (!isTolerated) this.settings.invalid.push({ at, layer, keys });
    for (const binding of keys.all) this.add({ at, binding, layer });
  }

  /** `{ type: "enabled", budget_tokens: 2000 }` enables thinking, even on a model whose usual type is "adaptive". */
  private asNeededSwitch(at: NodePath, { own: [binding] }: KeyTree): { binding: Binding; value: Scalar } | undefined {
    const isNeeded = ({ needs, path }: Binding): boolean =>
      needs !== undefined &&
      needs.value === at.scalar &&
      isSamePath(needs.path, binding?.path ?? []) &&
      at.parent?.get(path.at(-1) as string) !== undefined;
    return binding && this.root.all.some((each) => each.setting === 'budget' && isNeeded(each))
      ? { binding, value: 'enabled' }
      : undefined;
  }

  private add(field: Field): void {
    const by = this.layer.isProviderConfig ? undefined : this.overriderOf(field);
    if (field.binding.isFallback) this.fallbacks.push(field);
    else if (by) this.settings.overridden.push({ field, by });
    else addField(this.settings, field, this.root.all);
  }

  /** `reasoning_effort: "none"` sets the mode, but `reasoning_effort: "low"` in a higher layer still replaces it. */
  private overriderOf(field: Field): Field | undefined {
    const { layer, capabilities, settings } = this;
    const path = wirePathOf(field, capabilities);
    const overrides = (other: Field): boolean =>
      other.layer !== layer && isSamePath(wirePathOf(other, capabilities) ?? [], path ?? []);
    return path && [...settings.fields.values()].find(overrides);
  }
}

function addField({ fields, overridden }: CallSettings, field: Field, order: readonly Binding[]): void {
  const other = fields.get(field.binding.setting);
  const wins = !other || (other.layer === field.layer && order.indexOf(field.binding) < order.indexOf(other.binding));
  if (wins) fields.set(field.binding.setting, field);
  if (other && other.at !== field.at) overridden.push(wins ? { field: other, by: field } : { field, by: other });
}

/** Reads any spelling of the settings, ours or a vendor's or another tool's, into the same terms. */
export function readSettings(
  { layers, addsOptions = false }: CallSite,
  capabilities: ResolvedCapabilities,
): CallSettings {
  const settings: CallSettings = {
    fields: new Map(),
    overridden: [],
    invalid: [],
    unknownKeys: [],
    isOpen: addsOptions,
  };
  const fallbacks: Field[] = [];
  for (const layer of layers) {
    const object = layer.base.get(...layer.path);
    if (object) new LayerReader(settings, fallbacks, layer, capabilities).readAll(object);
  }
  for (const field of fallbacks) {
    const by = settings.fields.get('mode') ?? settings.fields.get('effort');
    if (by) settings.overridden.push({ field, by });
    else settings.fields.set(field.binding.setting, field);
  }
  return settings;
}
