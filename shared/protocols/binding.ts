import type { Message } from '../base/message';
import type { JsonValue, Scalar } from '../syntax/tree';
import type { NumericSetting } from './capabilities';
export type ThinkingSetting = 'mode' | 'effort' | 'budget' | 'history' | 'summary';
/** A typed option of one dialect, such as `option:reasoning_split`. */
export type OptionSetting = `option:${string}`;
export type Setting = ThinkingSetting | NumericSetting | OptionSetting | 'stream' | 'tool_choice';

/** The part of JSON Schema that describes one setting's value. */
export interface ValueSchema {
  type: 'string' | 'number' | 'integer' | 'boolean';
  enum?: readonly string[];
  minimum?: number;
  description: Message | string;
}

/** Stands for the tool's name in a named tool choice. */
export const TOOL_NAME = '<name>';

/**
 * Where one setting is in a request, and how its values are written there. It works in both directions.
 * Of several bindings for one setting, the first that can encode a value writes it, and all are read.
 */
export interface Binding {
  setting: Setting;
  path: readonly string[];
  /** Maps our value to the vendor's. Without it, the value is written as it is. */
  values?: Readonly<Record<string, JsonValue>>;
  /** Other vendor values that are read but never written, each with our value. `default` means unset. */
  also?: readonly (readonly [JsonValue, Scalar])[];
  /** A switch that this field cannot be sent without. Sending it turns thinking on. */
  needs?: { path: readonly string[]; value: JsonValue };
  /** Another tool turns thinking on when it is given this. */
  turnsOn?: boolean;
  /** What becomes of a value that is not listed, when it is not refused. With `objects`, only those are accepted. */
  otherValues?: 'accepted' | 'objects' | 'doubtful';
  /** Set if it is due for removal: the field to use instead, or a sentence that says what to use. */
  deprecated?: Message | string;
  /** Counts only while the request has no other field for the mode or the effort. */
  isFallback?: boolean;
  /** For a dialect option: its type, what is sent when it is unset, and the option that it conflicts with. */
  schema?: ValueSchema;
  preset?: Scalar;
  excludes?: OptionSetting;
  /** The preset is sent only in a streaming call. */
  isForStreams?: boolean;
}

export const isOption = (setting: Setting): setting is OptionSetting => setting.startsWith('option:');
export const optionName = (setting: OptionSetting): string => setting.slice('option:'.length);

const pathOf = (dotted: string): string[] => dotted.split('.');

export function bind(setting: Setting, path: string, details: Omit<Binding, 'setting' | 'path'> = {}): Binding {
  return { setting, path: pathOf(path), ...details };
}

export const bindSwitch = (
  path: string,
  enabled: JsonValue,
  disabled: JsonValue,
  details: Partial<Binding> = {},
): Binding => bind('mode', path, { values: { enabled, disabled }, ...details });

/** An effort field whose value `none` is the off switch. */
export const bindEffortOrOff = (path: string): Binding[] => [
  bind('mode', path, { values: { disabled: 'none' } }),
  bind('effort', path),
];

export const bindAsNamed = (...settings: Setting[]): Binding[] => settings.map((setting) => bind(setting, setting));

/** `base`, with the bindings of each setting that `overrides` names replaced. */
export function overrideBindings(base: readonly Binding[], overrides: readonly Binding[] = []): readonly Binding[] {
  return [...base.filter(({ setting }) => !overrides.some((binding) => binding.setting === setting)), ...overrides];
}
