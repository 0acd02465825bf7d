import { looksSecret } from '../../base/credentials';
import type { Suggestion } from '../../base/did-you-mean';
import type { Message } from '../../base/message';
import { defineMessages } from '../../base/message';
import type { Layer } from '../../calls/call-site';
import type { Field } from '../../calls/read-settings';
import type { ResolvedCall } from '../../calls/resolved-call';
import { needsBudget } from '../../catalog/matrix';
import type { Setting } from '../../protocols/binding';
import { EFFORTS, type Effort } from '../../protocols/capabilities';
import type { Change } from '../../syntax/edit';
import type { NodePath } from '../../syntax/node-path';
import type { JsonValue, Scalar } from '../../syntax/tree';
import type { FixIntent } from '../engine/rule';

export const titles = defineMessages('fix', {
  remove: 'Remove `{key}`',
  removeThis: 'Remove this key',
  set: 'Set `{key}` to {value}',
  rename: 'Rename to `{key}`',
  move: 'Move `{key}` into `{destination}`',
  switchModel: 'Switch to {model}',
  turnOn: 'Turn thinking on',
  turnOff: 'Turn thinking off',
});

const DEFAULT_BUDGET = 1024;
export const ROOM_FOR_ANSWER = 4096;

/** A change that starts at the call's outermost object, so that a removal leaves no empty `thinking: {}` behind. */
export function changeAt({ site }: ResolvedCall, at: NodePath, change: Pick<Change, 'value' | 'rename'> = {}): Change {
  const bases = [site.root, ...site.layers.map(({ base }) => base)];
  let base = at.parent ?? at;
  while (base.parent?.isObject && !bases.some(({ written }) => written === base.written)) base = base.parent;
  return { base, path: at.pathFrom(base), ...change };
}

export const remove = ({ at, binding }: Field): FixIntent => ({
  title: titles.remove({ key: at.key }),
  set: { [binding.setting]: undefined },
});
export const removeKey = (call: ResolvedCall, at: NodePath): FixIntent => ({
  title: isSafeToShow(at.key) ? titles.remove({ key: at.key }) : titles.removeThis(),
  changes: [changeAt(call, at)],
});
const isSafeToShow = (key: string): boolean => /^\$?[\w.-]{1,32}$/.test(key) && !looksSecret(key);
export const shownKey = (key: string): string => (isSafeToShow(key) ? key : '…');

export const setTitle = (key: string, value: JsonValue): Message => titles.set({ key, value: JSON.stringify(value) });

export const setTo = ({ at, binding }: Field, value: Scalar): FixIntent => ({
  title: setTitle(at.key, value),
  set: { [binding.setting]: value },
});

export const writeAt = (call: ResolvedCall, at: NodePath, value: JsonValue, safe = false): FixIntent => ({
  title: setTitle(at.key, value),
  changes: [changeAt(call, at, { value })],
  safe,
});

export function renameKey(
  call: ResolvedCall,
  at: NodePath,
  near: Suggestion | undefined,
  safe: boolean,
): FixIntent | undefined {
  if (!near || at.parent?.find(near.name)) return undefined;
  return {
    title: titles.rename({ key: near.name }),
    changes: [changeAt(call, at, { rename: near.name })],
    safe: safe && near.isPlainTypo,
  };
}

export function moveKey(call: ResolvedCall, at: NodePath, { base, path }: Layer): FixIntent | undefined {
  if (base.get(...path, at.key)) return undefined;
  return {
    title: titles.move({ key: at.key, destination: path.join('.') }),
    changes: [{ ...changeAt(call, at), moveTo: [...path, at.key] }],
  };
}

/** Like every fix, it is verified before it is offered, and then also repairs the options that the new model refuses. */
export const switchModel = (model: string): FixIntent => ({ title: titles.switchModel({ model }), model });

/** The model's levels, nearest to `wanted` first. Of two that are equally near, the higher comes first. */
export function effortsNear({ capabilities }: ResolvedCall, wanted: Scalar | undefined): Effort[] {
  const rank = (effort: Scalar | undefined): number => EFFORTS.indexOf(effort as Effort);
  const aim = rank(rank(wanted) < 0 ? (capabilities.defaultEffort ?? 'medium') : wanted) + 0.1;
  return (capabilities.efforts ?? []).toSorted((a, b) => Math.abs(rank(a) - aim) - Math.abs(rank(b) - aim));
}

/** What must be given as well to turn thinking on, where the switch alone does not. */
export function levelNeeded(call: ResolvedCall): 'effort' | 'budget' | undefined {
  const { thinking, efforts } = call.capabilities;
  if (thinking === 'always' || thinking === 'never') return undefined;
  if (needsBudget(call.capabilities)) return 'budget';
  if (efforts?.length === 0) return undefined;
  return thinking !== 'on' && !call.wireBinding('mode', 'enabled') && call.isSwitch('effort') ? 'effort' : undefined;
}

/** Each way to give that level, best first. */
export function levelsFor(call: ResolvedCall, level: 'effort' | 'budget'): Partial<Record<Setting, Scalar>>[] {
  const { budget, efforts } = call.capabilities;
  if (level === 'effort')
    return (efforts ? effortsNear(call, undefined) : ['medium', 'low', 'high']).map((effort) => ({ effort }));
  const tokens = (budget ? budget.min : undefined) ?? DEFAULT_BUDGET;
  const output = call.get<number>('max_tokens')?.value;
  return [
    output !== undefined && output <= tokens ? { budget: tokens, max_tokens: tokens + output } : { budget: tokens },
  ];
}

export function turnOn(call: ResolvedCall): FixIntent | undefined {
  if (call.capabilities.thinking === 'never') return undefined;
  const level = levelNeeded(call);
  const extra = level && call.isAbsent(level) ? levelsFor(call, level)[0] : {};
  return { title: titles.turnOn(), set: { mode: 'enabled', ...extra } };
}

export function turnOff(call: ResolvedCall): FixIntent | undefined {
  if (call.capabilities.thinking === 'always' || !call.wireBinding('mode', 'disabled')) return undefined;
  return {
    title: titles.turnOff(),
    set: { mode: 'disabled', effort: undefined, budget: undefined, summary: undefined },
  };
}

/** An output limit for a call that has none. */
export const startingOutput = (call: ResolvedCall): number =>
  ROOM_FOR_ANSWER + (call.get<number>('budget')?.value ?? 0);
