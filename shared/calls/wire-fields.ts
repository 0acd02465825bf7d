import { type Binding, isOption, optionName, type Setting, TOOL_NAME } from '../protocols/binding';
import type { NodePath } from '../syntax/node-path';
import { isRecord, type JsonValue } from '../syntax/tree';
import { decode, encode, type Write } from './codec';
import type { Field } from './read-settings';
import type { ResolvedCall } from './resolved-call';
import { toolChoiceKind } from './tool-choice';

/** Whether the model does this anyway, so that nothing is sent for it. */
function isFixed(call: ResolvedCall, setting: Setting, value: JsonValue): boolean {
  const { thinking, history, hidesThinking, fixedOptions, limits } = call.capabilities;
  if (setting === 'mode') return thinking === 'always' || thinking === 'never';
  if (setting === 'history') return history === 'always' || history === 'never';
  if (setting === 'summary') return !hidesThinking || call.thinks === false;
  if (isOption(setting)) return fixedOptions?.[optionName(setting)] !== undefined;
  return (limits ?? []).some(
    ({ of, when, only }) =>
      of.some((each) => each === setting) && call.holds(when) && only?.[0] === value && only[1] === value,
  );
}

function toolNameIn(value: JsonValue | undefined): JsonValue | undefined {
  if (!isRecord(value)) return undefined;
  return value.name ?? Object.values(value).map(toolNameIn).find(Boolean);
}

function toolChoiceWrites(call: ResolvedCall, at: NodePath): Write[] {
  const kind = toolChoiceKind(at);
  const binding = call.wireBinding('tool_choice', kind ?? 'none');
  if (!binding) return [];
  if (!kind || decode(at, [binding])) return [{ path: binding.path, value: at.plain ?? null }];
  const name = JSON.stringify(toolNameIn(at.plain) ?? '');
  return encode(binding, kind).map(({ path, value }) => ({
    path,
    value: JSON.parse(JSON.stringify(value).replace(JSON.stringify(TOOL_NAME), () => name)),
  }));
}

/** The vendor's fields for one setting of a provider config. */
export function writesFor(call: ResolvedCall, { binding: { setting }, at, value = at.text }: Field): Write[] {
  if (setting === 'tool_choice' && at.node.kind === 'object') return toolChoiceWrites(call, at);
  if (value === undefined || isFixed(call, setting, value)) return [];
  const binding = call.wireBinding(setting, value);
  return binding ? encode(binding, value) : [];
}

// Later settings overwrite earlier ones: a budget replaces the mode's `type: "adaptive"` with `type: "enabled"`.
const ORDER: Setting[] = ['summary', 'mode', 'effort', 'budget'];
const rankOf = ({ setting }: Binding): number => (ORDER.includes(setting) ? ORDER.indexOf(setting) : ORDER.length);

/** The settings that a provider config states in its own terms, in the order in which they are written. */
export function configFieldsOf({ settings }: ResolvedCall): Field[] {
  return [...settings.fields.values()]
    .filter(({ layer }) => layer.isProviderConfig)
    .sort((a, b) => rankOf(a.binding) - rankOf(b.binding));
}

/** What is sent though the config does not ask for it. */
export function presetsOf(call: ResolvedCall): Write[] {
  const { bindings } = call.capabilities;
  const { streams } = call;
  const options = bindings
    .filter(({ isForStreams }) => streams || !isForStreams)
    .flatMap((binding) => {
      const { setting, preset } = binding;
      return preset !== undefined && call.isAbsent(setting) && !isFixed(call, setting, preset)
        ? encode(binding, preset)
        : [];
    });
  const stream = streams && call.isAbsent('stream') && call.wireBinding('stream', true);
  return stream ? [...options, ...encode(stream, true)] : options;
}
