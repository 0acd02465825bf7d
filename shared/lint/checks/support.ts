import type { Severity } from '../../base/finding';
import { formatList } from '../../base/format';
import type { Field } from '../../calls/read-settings';
import type { KnownField, ResolvedCall } from '../../calls/resolved-call';
import { configBindingsFor, EXTRA_KEY } from '../../calls/settings';
import type { Setting } from '../../protocols/binding';
import type { Capabilities, Effort, Refusable } from '../../protocols/capabilities';
import type { NodePath } from '../../syntax/node-path';
import type { Scalar } from '../../syntax/tree';
import type { FixIntent, Problem } from '../engine/rule';
import { changeAt, remove, turnOn } from '../fixes/intents';

export const aliasOf = (aliases: Capabilities['aliases'], effort: string): Effort | 'off' | undefined =>
  aliases && Object.hasOwn(aliases, effort) ? aliases[effort] : undefined;

/** On a model that is asked in vain to think, the levels add nothing to that one fault. */
export const isCoveredByModeFinding = (call: ResolvedCall): boolean =>
  call.capabilities.thinking === 'never' && call.get('mode')?.value === 'enabled';

/** How bad it is to ask for what the model lacks, and what happens then. */
export function unsupportedOutcome(
  call: ResolvedCall,
  field: Field,
  what: Refusable,
): { severity: Severity; outcome: string } {
  if (field.layer.isProviderConfig) return { severity: 'error', outcome: 'this cannot be honoured' };
  return call.capabilities.refuses?.includes(what)
    ? { severity: 'error', outcome: 'the request is refused' }
    : { severity: 'warning', outcome: 'this does not have the effect asked for' };
}

/** A wish for which the endpoint has no field, though nothing is known against it. */
export function noWireField(call: ResolvedCall, field: KnownField): Problem | undefined {
  const { capabilities } = call;
  const { setting } = field.binding;
  if (!field.layer.isProviderConfig || call.wireBinding(setting, field.value)) return undefined;
  if (
    setting === 'mode' &&
    (capabilities.thinking === 'never' || (capabilities.family?.retired && !capabilities.thinking))
  )
    return undefined;
  return {
    at: field.at,
    severity: 'error',
    message: `${capabilities.adapter} on ${capabilities.dialect.name} has no field for this, so it cannot be honoured. Remove ${field.at.key}, or put the model’s own field in ${EXTRA_KEY}.`,
    fact: 'bindings',
    fixes: [remove(field)],
  };
}

function isSupported(call: ResolvedCall, setting: Setting, value: Scalar | undefined): boolean {
  const { thinking, efforts, budget, history } = call.capabilities;
  if (
    value === undefined ||
    (call.settings.fields.has(setting) && call.settings.fields.get(setting)?.binding.isFallback !== true)
  )
    return false;
  if (setting === 'mode') return thinking !== (value === 'enabled' ? 'never' : 'always');
  if (setting === 'effort') return efforts?.includes(value as Effort) ?? true;
  if (setting === 'history')
    return history !== 'always' && history !== 'never' && call.wireBinding(setting, value) !== undefined;
  return (setting !== 'budget' || budget !== false) && call.wireBinding(setting, value) !== undefined;
}

type SettingValues = NonNullable<FixIntent['set']>;

/** Of a stray field's wishes, those that the model can honour and that no other field decides. */
export function supportedSettings(call: ResolvedCall, requested: SettingValues): SettingValues {
  return Object.fromEntries(
    Object.entries(requested).filter(([setting, value]) => isSupported(call, setting as Setting, value)),
  );
}

/** Replaces a key by this host's spelling of the wishes in it that the model can honour. */
export function translateSetting(call: ResolvedCall, at: NodePath, requested: SettingValues): FixIntent | undefined {
  const set = supportedSettings(call, requested);
  const kept = Object.keys(set);
  if (kept.length === 0) return undefined;
  const bindings = call.site.kind === 'config' ? configBindingsFor(call.capabilities) : call.capabilities.bindings;
  const paths = kept.map(
    (setting) => bindings.find((binding) => binding.setting === setting)?.path.join('.') ?? setting,
  );
  const dropped = Object.keys(requested).filter((setting) => !(setting in set));
  return {
    title: `Respell as ${formatList([...new Set(paths)], 'and')}${dropped.length > 0 ? `, without the ${formatList(dropped, 'and')}` : ''}`,
    set: { ...(set.mode === 'enabled' ? turnOn(call)?.set : {}), ...set },
    changes: [changeAt(call, at)],
  };
}
