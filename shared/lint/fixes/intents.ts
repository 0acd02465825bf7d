import { looksSecret } from '../../base/credentials';
import type { Nearest } from '../../base/did-you-mean';
import type { Field } from '../../calls/read-settings';
import type { Intent } from '../../calls/resolved-call';
import { needsBudget } from '../../catalog/matrix';
import type { Setting } from '../../protocols/binding';
import { EFFORTS, type Effort } from '../../protocols/capabilities';
import type { Change } from '../../syntax/edit';
import type { Place } from '../../syntax/node-path';
import type { Plain, Scalar } from '../../syntax/tree';
import type { Remedy } from '../engine/rule';

const DEFAULT_BUDGET = 1024;
export const ROOM_FOR_ANSWER = 4096;

/** A change at a place, made from the outermost object that the subject owns so that emptied parents go too. */
export function changeAt({ subject }: Intent, at: Place, change: Pick<Change, 'value' | 'rename'> = {}): Change {
  const bases = [subject.root, ...subject.layers.map(({ base }) => base)];
  let base = at.parent ?? at;
  while (base.parent?.node.kind === 'object' && !bases.some(({ written }) => written === base.written))
    base = base.parent;
  return { base, path: at.pathFrom(base), ...change };
}

export const remove = ({ at, binding }: Field): Remedy => ({
  title: `Remove ${at.key}`,
  set: { [binding.setting]: undefined },
});
export const removeKey = (intent: Intent, at: Place): Remedy => ({
  title: `Remove ${keyName(at)}`,
  changes: [changeAt(intent, at)],
});
const keyName = ({ key }: Place): string => (/^[\w.-]{1,32}$/.test(key) && !looksSecret(key) ? key : 'this key');

export const setTo = ({ at, binding }: Field, value: Scalar): Remedy => ({
  title: `Set ${at.key} to ${value}`,
  set: { [binding.setting]: value },
});

export const writeAt = (intent: Intent, at: Place, value: Plain, safe = false): Remedy => ({
  title: `Set ${at.key} to ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  changes: [changeAt(intent, at, { value })],
  safe,
});

export function renameKey(intent: Intent, at: Place, near: Nearest | undefined, safe: boolean): Remedy | undefined {
  if (!near || at.parent?.find(near.name)) return undefined;
  return {
    title: `Rename to ${near.name}`,
    changes: [changeAt(intent, at, { rename: near.name })],
    safe: safe && near.isPlainTypo,
  };
}

export const switchModel = (model: string): Remedy => ({ title: `Switch to ${model}`, model });

/** The model's levels, those nearest to `wanted` first and the higher of two that are as near. */
export function effortsNear({ capabilities }: Intent, wanted: Scalar | undefined): Effort[] {
  const rank = (effort: Scalar | undefined): number => EFFORTS.indexOf(effort as Effort);
  const aim = rank(rank(wanted) < 0 ? (capabilities.defaultEffort ?? 'medium') : wanted) + 0.1;
  return (capabilities.efforts ?? []).toSorted((a, b) => Math.abs(rank(a) - aim) - Math.abs(rank(b) - aim));
}

/** What must be given as well to turn thinking on, where the switch alone does not. */
export function levelNeeded(intent: Intent): 'effort' | 'budget' | undefined {
  const { thinking, efforts } = intent.capabilities;
  if (thinking === 'always' || thinking === 'never') return undefined;
  if (needsBudget(intent.capabilities)) return 'budget';
  if (efforts?.length === 0) return undefined;
  return thinking !== 'on' && !intent.wireBinding('mode', 'enabled') && intent.isSwitch('effort')
    ? 'effort'
    : undefined;
}

/** Each way to give that level, best first. */
export function levelsFor(intent: Intent, level: 'effort' | 'budget'): Partial<Record<Setting, Scalar>>[] {
  const { budget, efforts } = intent.capabilities;
  if (level === 'effort')
    return (efforts ? effortsNear(intent, undefined) : ['medium', 'low', 'high']).map((effort) => ({ effort }));
  const tokens = (budget ? budget.min : undefined) ?? DEFAULT_BUDGET;
  const output = intent.get<number>('max_tokens')?.value;
  return [
    output !== undefined && output <= tokens ? { budget: tokens, max_tokens: tokens + output } : { budget: tokens },
  ];
}

export function turnOn(intent: Intent): Remedy | undefined {
  if (intent.capabilities.thinking === 'never') return undefined;
  const level = levelNeeded(intent);
  const extra = level && intent.isAbsent(level) ? levelsFor(intent, level)[0] : {};
  return { title: 'Turn thinking on', set: { mode: 'enabled', ...extra } };
}

export function turnOff(intent: Intent): Remedy | undefined {
  if (intent.capabilities.thinking === 'always' || !intent.wireBinding('mode', 'disabled')) return undefined;
  return {
    title: 'Turn thinking off',
    set: { mode: 'disabled', effort: undefined, budget: undefined, summary: undefined },
  };
}

/** An output limit for a call that has none. */
export const startingOutput = (intent: Intent): number => ROOM_FOR_ANSWER + (intent.get<number>('budget')?.value ?? 0);
