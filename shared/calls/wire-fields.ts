import { type Binding, isOption, optionName, type Setting, TOOL_NAME } from '../protocols/binding';
import { PROTOCOLS } from '../protocols/registry';
import type { Place } from '../syntax/node-path';
import { isRecord, type Plain } from '../syntax/tree';
import { decode, spell, type Write } from './codec';
import type { Field } from './read-settings';
import type { Intent } from './resolved-call';

/** Whether the model does this anyway, so that nothing is sent for it. */
function isFixed(intent: Intent, setting: Setting, value: Plain): boolean {
  const { thinking, history, hidesThinking, fixedOptions, limits } = intent.capabilities;
  if (setting === 'mode') return thinking === 'always' || thinking === 'never';
  if (setting === 'history') return history === 'always' || history === 'never';
  if (setting === 'summary') return !hidesThinking || intent.thinks === false;
  if (isOption(setting)) return fixedOptions?.[optionName(setting)] !== undefined;
  return (limits ?? []).some(
    ({ of, when, only }) =>
      of.some((each) => each === setting) && intent.holds(when) && only?.[0] === value && only[1] === value,
  );
}

function toolNameIn(value: Plain | undefined): Plain | undefined {
  if (!isRecord(value)) return undefined;
  return value.name ?? Object.values(value).map(toolNameIn).find(Boolean);
}

/** A tool choice that is an object may be in any protocol's spelling. One that we do not know is sent as written. */
export function toolChoiceKind(at: Place): string | undefined {
  const bindings = Object.values(PROTOCOLS).flatMap(({ traits }) =>
    traits.bindings.filter(({ setting }) => setting === 'tool_choice'),
  );
  return decode(at, bindings)?.value as string | undefined;
}

function toolChoiceWrites(intent: Intent, at: Place): Write[] {
  const kind = toolChoiceKind(at);
  const binding = intent.wireBinding('tool_choice', kind ?? 'none');
  if (!binding) return [];
  if (!kind || decode(at, [binding])) return [{ path: binding.path, value: at.plain ?? null }];
  const name = JSON.stringify(toolNameIn(at.plain) ?? '');
  return spell(binding, kind).map(({ path, value }) => ({
    path,
    value: JSON.parse(JSON.stringify(value).replace(JSON.stringify(TOOL_NAME), () => name)),
  }));
}

/** The vendor's fields for one setting of a provider config. */
export function writesFor(intent: Intent, { binding: { setting }, at, value = at.text }: Field): Write[] {
  if (setting === 'tool_choice' && at.node.kind === 'object') return toolChoiceWrites(intent, at);
  if (value === undefined || isFixed(intent, setting, value)) return [];
  const binding = intent.wireBinding(setting, value);
  return binding ? spell(binding, value) : [];
}

// Later settings overwrite the switch that earlier ones wrote: a budget decides on its own type, an effort is its own "on".
const ORDER: Setting[] = ['summary', 'mode', 'effort', 'budget'];
const rankOf = ({ setting }: Binding): number => (ORDER.includes(setting) ? ORDER.indexOf(setting) : ORDER.length);

/** The settings that a provider config states in its own terms, in the order in which they are written. */
export function wishesOf({ reading }: Intent): Field[] {
  return [...reading.fields.values()]
    .filter(({ layer }) => layer.isSemantic)

    .sort((a, b) => rankOf(a.binding) - rankOf(b.binding));
}

/** What is sent though the config does not ask for it. */
export function presetsOf(intent: Intent): Write[] {
  const { bindings, streamsOnly } = intent.capabilities;
  const options = bindings.flatMap((binding) => {
    const { setting, preset } = binding;
    return preset !== undefined && intent.isAbsent(setting) && !isFixed(intent, setting, preset)
      ? spell(binding, preset)
      : [];
  });
  const stream =
    streamsOnly && intent.holds(streamsOnly) && intent.isAbsent('stream') && intent.wireBinding('stream', true);
  return stream ? [...options, ...spell(stream, true)] : options;
}
