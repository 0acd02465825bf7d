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

/** The requested settings to write. A model that always thinks needs no switch, and Gemini's is a budget, which Gemini 3 does not support. */
function settingsToWrite(call: ResolvedCall, requested: RequestedSettings): RequestedSettings {
  const { mode, ...rest } = supportedSettings(call, requested);
  return mode === undefined || call.capabilities.thinking === 'always' ? rest : { mode, ...rest };
}

/** This host's fields for the requested settings that the model supports. Advice names these, as the fix writes them. */
export function fieldsFor(call: ResolvedCall, requested: RequestedSettings): string[] {
  const bindings = call.site.kind === 'config' ? configBindingsFor(call.capabilities) : call.capabilities.bindings;
  const paths = Object.keys(settingsToWrite(call, requested)).map(
    (setting) => bindings.find((binding) => binding.setting === setting)?.path.join('.') ?? setting,
  );
  return [...new Set(paths)];
}

/** Replaces a key with this host's fields for the requested settings that the model supports. */
export function translateSetting(
  call: ResolvedCall,
  at: NodePath,
  requested: RequestedSettings,
): FixIntent | undefined {
  const set = settingsToWrite(call, requested);
  if (Object.keys(set).length === 0) return undefined;
  const supported = supportedSettings(call, requested);
  const dropped = Object.keys(requested).filter((setting) => !(setting in supported));
  const fields = allOf(fieldsFor(call, requested).map(inBackticks));
  return {
    title:
      dropped.length > 0
        ? messages.replacePartly({ fields, dropped: allOf(dropped.map(inBackticks)) })
        : messages.replace({ fields }),
    set: { ...(set.mode === 'enabled' ? turnOn(call)?.set : {}), ...set },
    changes: [changeAt(call, at)],
  };
}
