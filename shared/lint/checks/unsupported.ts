import { defineMessages } from '../../base/message';
import type { KnownField, ResolvedCall } from '../../calls/resolved-call';
import { lacksWireField } from '../../calls/support';
import type { Problem } from '../engine/rule';
import { remove } from '../fixes/intents';
import { outcomes } from './messages';

const messages = defineMessages('unsupported', {
  noWireField: 'There is no field for `{key}` on {host} with the "{adapter}" adapter.',
  useExtraFields: 'Remove `{key}`, or put the model’s own field in `extra_fields`.',
});

/** `{ mode: enabled, effort: high }` on a model that never thinks is one mistake, and is reported on the mode. */
export const isCoveredByModeFinding = (call: ResolvedCall): boolean =>
  call.capabilities.thinking === 'never' && call.get('mode')?.value === 'enabled';

/** Reports a setting that cannot be mapped because the endpoint has no field for it. */
export function noWireField(call: ResolvedCall, field: KnownField): Problem | undefined {
  if (!lacksWireField(call, field)) return undefined;
  const { thinking, offering, adapter, dialect } = call.capabilities;
  if (field.binding.setting === 'mode' && (thinking === 'never' || (offering?.retirement && !thinking)))
    return undefined;
  const { key } = field.at;
  return {
    at: field.at,
    outcome: 'unmappable',
    message: [
      messages.noWireField({ host: dialect.name, key, adapter }),
      outcomes.unmappable(),
      messages.useExtraFields({ key }),
    ],
    basis: 'bindings',
    fixes: [remove(field)],
  };
}
