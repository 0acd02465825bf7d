// Whether a model supports a setting, and what happens if it does not.

import type { Binding, Setting } from '../protocols/binding';
import type { Capabilities, Effort, Refusable } from '../protocols/capabilities';
import type { Scalar } from '../syntax/tree';
import type { Outcome } from './outcome';
import type { Field } from './read-settings';
import type { KnownField, ResolvedCall } from './resolved-call';
import { THINKING_SETTINGS } from './settings';

export const aliasOf = (aliases: Capabilities['aliases'], effort: string): Effort | 'off' | undefined =>
  aliases && Object.hasOwn(aliases, effort) ? aliases[effort] : undefined;

/** What happens to a setting that the model does not support. Without `what`, no vendor rejects it. */
export function unsupportedOutcome(call: ResolvedCall, { layer }: Field, what?: Refusable): Outcome {
  if (layer.isProviderConfig) return 'unmappable';
  return what && call.capabilities.refuses?.includes(what) ? 'refused' : 'ignored';
}

/** The value has to be mapped to a field of the request, and the endpoint has none for it. */
export const lacksWireField = (call: ResolvedCall, { layer, binding, value }: KnownField): boolean =>
  layer.isProviderConfig === true && !call.wireBinding(binding.setting, value);

/** The call has thinking options that can only be mapped for a listed model. */
export const needsListedModel = ({ capabilities, settings, allowsUnlistedModel }: ResolvedCall): boolean =>
  !capabilities.dialect.servesAnyModel &&
  !allowsUnlistedModel &&
  THINKING_SETTINGS.some((setting) => settings.fields.get(setting)?.layer.isProviderConfig);

/** What to use instead, if the field, or the budget field that it is mapped to, is due for removal. */
export function replacementFor(call: ResolvedCall, { layer, binding }: Field): Binding['deprecated'] {
  return (layer.isProviderConfig && binding.setting === 'budget' ? call.wireBinding('budget', 0) : binding)?.deprecated;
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

/** Values by setting. In a fix, `undefined` removes the setting. */
export type RequestedSettings = Partial<Record<Setting, Scalar | undefined>>;

/** The requested settings that the model supports and that no other field already sets. */
export function supportedSettings(call: ResolvedCall, requested: RequestedSettings): RequestedSettings {
  return Object.fromEntries(
    Object.entries(requested).filter(([setting, value]) => isSupported(call, setting as Setting, value)),
  );
}
