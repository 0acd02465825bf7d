// The switches and efforts to try, from the catalogue's bindings.
import { canEncode, encode, type Write } from '../calls/codec';
import type { ResolvedCall } from '../calls/resolved-call';
import { needsBudget, type ResolvedCapabilities } from '../catalog/matrix';
import { EFFORTS, type Effort } from '../protocols/capabilities';

/** Fields that ask for something, and their text, which tells one such set from another. */
export interface Option {
  label: string;
  writes: Write[];
  /** The thinking budget among them, which the output limit must leave room for. */
  budget?: number;
}

export interface Switch extends Option {
  turnsOn: boolean;
  /** The path of the field that switches. */
  field: string;
  /** The model may still decide not to think, as with "adaptive". */
  isAdaptive: boolean;
}

const SMALL_BUDGET = 1024;
/** No endpoint has this level, so one that accepts it does not check the field. */
const INVALID_EFFORT = 'invalid';

const optionOf = (writes: Write[]): Option => ({
  label: writes.map(({ path, value }) => `${path.join('.')}: ${JSON.stringify(value)}`).join(', '),
  writes,
});

function switchOf(writes: Write[], turnsOn: boolean): Switch {
  const { path, value } = writes[0] as Write;
  const isAdaptive = turnsOn && value !== true && value !== 'enabled';
  return { ...optionOf(writes), turnsOn, field: path.join('.'), isAdaptive };
}

/** A dialect's switches. In each direction, the first is the one that a config maps to. */
export function switchesOf(capabilities: ResolvedCapabilities): Switch[] {
  const { bindings, budget: range } = capabilities;
  const modes = (mode: string): Switch[] =>
    bindings
      .filter((binding) => canEncode(binding, 'mode', mode))
      .map((binding) => switchOf(encode(binding, mode), mode === 'enabled'));
  const budget = (range === false ? undefined : range?.min) || SMALL_BUDGET;
  const budgeted = bindings
    .filter(({ setting, needs }) => setting === 'budget' && needs)
    .map((binding) => ({ ...switchOf(encode(binding, budget), true), budget }));
  const on = needsBudget(capabilities) ? budgeted : modes('enabled');
  // A host's other way to turn thinking on is worth a request only while the model is not known.
  const others = capabilities.family || !on[0]?.isAdaptive ? [] : budgeted;
  return [...modes('disabled'), ...on, ...others];
}

/** What every dialect that serves the call's protocol knows of its model. */
export const dialectsFor = ({ matrix, capabilities, site }: ResolvedCall): ResolvedCapabilities[] =>
  matrix.dialects.flatMap((dialect) => matrix.resolve(dialect, capabilities.adapter, site.model?.value) ?? []);

/** A gateway or a local server may read any vendor's switch. */
export const mayReadOtherFields = ({ dialect: { kind } }: ResolvedCapabilities): boolean =>
  kind === 'gateway' || kind === 'local';

/** The switches of other dialects that the endpoint may read too. */
export function foreignSwitches(call: ResolvedCall): Switch[] {
  const { capabilities, matrix } = call;
  if (!mayReadOtherFields(capabilities)) return [];
  const all = matrix.dialects
    .flatMap((dialect) => matrix.resolve(dialect, capabilities.adapter, undefined) ?? [])
    .flatMap(switchesOf);
  const byLabel = new Map(all.map((each) => [each.label, each]));
  for (const { label } of switchesOf(capabilities)) byLabel.delete(label);
  return [...byLabel.values()];
}

export interface EffortOptions {
  invalid: Option;
  levels: (Option & { effort: Effort })[];
}

/** Every level that the endpoint's field can spell, whatever the catalogue says of the model. */
export function effortsOf(call: ResolvedCall): EffortOptions | undefined {
  const path = call.wireBinding('effort', 'high')?.path;
  const levels = EFFORTS.flatMap((effort) => {
    const binding = call.wireBinding('effort', effort);
    return binding ? [{ ...optionOf(encode(binding, effort)), effort }] : [];
  });
  return path && { invalid: optionOf([{ path, value: INVALID_EFFORT }]), levels };
}

/** Whether an effort can be sent beside a switch. Not if it is the switch itself, or if the switch is a budget of its own. */
export function takesEffortBeside(call: ResolvedCall, { field }: Switch): boolean {
  const isBudget = call.wireBinding('budget', SMALL_BUDGET)?.path.join('.') === field;
  return !call.isSwitch('effort') && !isBudget;
}
