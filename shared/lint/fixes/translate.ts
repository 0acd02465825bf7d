import { inBackticks } from '../../base/format';
import { allOf, defineMessages } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import { configBindingsFor } from '../../calls/settings';
import type { RequestedSettings } from '../../calls/support';
import { supportedSettings } from '../../calls/support';
import type { NodePath } from '../../syntax/node-path';
import type { FixIntent } from '../engine/rule';
import { changeAt, turnOn } from './intents';

const messages = defineMessages('translate-fix', {
  replace: 'Replace with {fields}',
  replacePartly: 'Replace with {fields}, and drop {dropped}',
});

/** Replaces a key with this host's fields for the requested settings that the model supports. */
export function translateSetting(
  call: ResolvedCall,
  at: NodePath,
  requested: RequestedSettings,
): FixIntent | undefined {
  const set = supportedSettings(call, requested);
  const kept = Object.keys(set);
  if (kept.length === 0) return undefined;
  const bindings = call.site.kind === 'config' ? configBindingsFor(call.capabilities) : call.capabilities.bindings;
  const paths = kept.map(
    (setting) => bindings.find((binding) => binding.setting === setting)?.path.join('.') ?? setting,
  );
  const dropped = Object.keys(requested).filter((setting) => !(setting in set));
  const fields = allOf([...new Set(paths)].map(inBackticks));
  return {
    title:
      dropped.length > 0
        ? messages.replacePartly({ fields, dropped: allOf(dropped.map(inBackticks)) })
        : messages.replace({ fields }),
    set: { ...(set.mode === 'enabled' ? turnOn(call)?.set : {}), ...set },
    changes: [changeAt(call, at)],
  };
}
