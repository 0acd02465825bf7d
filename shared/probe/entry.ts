// Turns what a probe found into an entry for the workspace file. What it could not show is left out.
import { publicUrl } from '../base/credentials';
import type { ResolvedCall } from '../calls/resolved-call';
import { aliasOf } from '../calls/support';
import { makerFor, modelKey } from '../catalog/makers';
import type { ResolvedCapabilities } from '../catalog/matrix';
import type { ModelEntry, WorkspaceConfig } from '../config/workspace';
import type { Availability, Effort } from '../protocols/capabilities';
import type { ProbeVerdict } from './reply';
import type { ProbeSubject } from './subject';
import { dialectsFor, mayReadOtherFields, type Switch, switchesOf } from './thinking-fields';

export interface Observations {
  thinksByDefault: boolean | undefined;
  switches: ReadonlyMap<Switch, ProbeVerdict>;
  efforts: ReadonlyMap<Effort, ProbeVerdict>;
  /** The levels that got an answer. */
  acceptedEfforts: readonly Effort[];
  refusesInvalidEffort: boolean;
  streamsOnly: boolean;
}

const hasNoEffect = (verdict: ProbeVerdict): boolean => verdict === 'ignored' || verdict === 'refused';

/** The verdicts on the switches that ask for the opposite of the default, by label. */
const changesIn = ({ switches, thinksByDefault }: Observations): Map<string, ProbeVerdict> =>
  new Map(
    [...switches].flatMap(([{ label, turnsOn }, verdict]) => (turnsOn === thinksByDefault ? [] : [[label, verdict]])),
  );

function canSwitch(capabilities: ResolvedCapabilities, seen: Observations): boolean {
  const mapped = switchesOf(capabilities).find(({ turnsOn }) => turnsOn !== seen.thinksByDefault);
  return changesIn(seen).get(mapped?.label ?? '') === 'honoured';
}

/** The config's own dialect, unless only another one's switch works. The model's maker comes first then. */
function spokenDialect(call: ResolvedCall, model: string, seen: Observations): ResolvedCapabilities {
  const { capabilities } = call;
  if (canSwitch(capabilities, seen) || !mayReadOtherFields(capabilities)) return capabilities;
  const fitting = dialectsFor(call).filter((each) => canSwitch(each, seen));
  const maker = makerFor(modelKey(model))?.id;
  return fitting.find(({ dialect }) => dialect.id === maker) ?? fitting[0] ?? capabilities;
}

function availabilityIn(seen: Observations, isSwitchable: boolean): Availability | undefined {
  const { thinksByDefault } = seen;
  if (thinksByDefault === undefined) return undefined;
  if (isSwitchable) return thinksByDefault ? 'on' : 'off';
  const switches = [...changesIn(seen).values()];
  // Where no switch turns thinking on, an effort may.
  const efforts = thinksByDefault || switches.includes('honoured') ? [] : [...seen.efforts.values()];
  if (efforts.includes('honoured')) return 'off';
  const all = [...switches, ...efforts];
  if (all.length === 0 || !all.every(hasNoEffect)) return undefined;
  return thinksByDefault ? 'always' : 'never';
}

/** A valid level stays in even if its effect did not show, because a config that uses it works. */
function effortsIn(seen: Observations, known: ResolvedCapabilities): Partial<ModelEntry> {
  const { acceptedEfforts: accepted } = seen;
  const verdicts = [...seen.efforts.values()];
  if (verdicts.length > 0 && verdicts.every(hasNoEffect)) return { efforts: [] };
  const isComplete = [...seen.efforts].every(([effort, verdict]) => verdict === 'refused' || accepted.includes(effort));
  if (!isComplete || !(seen.refusesInvalidEffort || verdicts.includes('honoured'))) return {};
  // One sample cannot tell an alias from a level. A new list would drop the catalogue's aliases and default.
  const efforts = accepted.filter((effort) => !aliasOf(known.aliases, effort));
  return efforts.join() === known.efforts?.join() ? {} : { efforts: [...accepted] };
}

export function workspaceEntry(subject: ProbeSubject, seen: Observations): WorkspaceConfig {
  const { model, baseUrl } = subject;
  const call = subject.callWith();
  const spoken = spokenDialect(call, model, seen);
  const dialect = spoken.dialect.id;
  const thinking = availabilityIn(seen, canSwitch(spoken, seen));
  const isOtherDialect = spoken !== call.capabilities;
  const entry: ModelEntry = {
    dialect,
    model,
    adapters: [spoken.adapter],
    ...(thinking && { thinking }),
    // The efforts were sent in the field of the config's dialect.
    ...(effortFieldOf(spoken) === effortFieldOf(call.capabilities) && effortsIn(seen, spoken)),
    ...(seen.streamsOnly && { streamsOnly: 'always' }),
  };
  return { models: [entry], ...(isOtherDialect && { gateways: [{ url: publicUrl(baseUrl), dialect }] }) };
}

const effortFieldOf = ({ bindings }: ResolvedCapabilities): string | undefined =>
  bindings.find(({ setting }) => setting === 'effort')?.path.join('.');
