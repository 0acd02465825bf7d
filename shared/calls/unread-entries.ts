// What a call holds that no binding reads, sorted by who receives it.

import { isOption } from '../protocols/binding';
import type { NodePath } from '../syntax/node-path';
import type { Outcome } from './outcome';
import type { UnreadEntry } from './read-settings';
import type { ResolvedCall } from './resolved-call';
import { OPTIONS_KEY } from './settings';

/** Whether the entry is sent to the vendor as it is written. Otherwise a tool or our mapping reads it first. */
export const isSentAsWritten = ({ layer }: Pick<UnreadEntry, 'layer'>): boolean => layer.bindings === undefined;

export const isTopLevel = ({ keys }: UnreadEntry): boolean => keys.key === '';

/** Unknown keys that are meant for the vendor or for another tool. */
export const unknownFieldsOf = ({ settings }: ResolvedCall): UnreadEntry[] =>
  settings.unknownKeys.filter(({ layer }) => !layer.isProviderConfig);

/** Unknown keys inside `thinking` and `dialect_options`, each with the keys that are valid there. */
export function unknownOptionsOf(call: ResolvedCall): { at: NodePath; names: string[] }[] {
  const { site, settings, capabilities, target } = call;
  const found = settings.unknownKeys
    .filter(({ layer }) => layer.isProviderConfig)
    .map(({ at, keys }) => ({ at, names: [...keys.children.keys()] }));
  // For a dialect without options, no binding leads into `dialect_options`, so nothing has read it yet.
  const options = site.kind === 'config' && target.isResolved ? site.root.get(OPTIONS_KEY) : undefined;
  if (!options || capabilities.bindings.some(({ setting }) => isOption(setting))) return found;
  return [...found, ...options.members.filter(({ scalar }) => scalar !== null).map((at) => ({ at, names: [] }))];
}

/** Values that no binding accepts. The vendor's own fields can only be checked when the vendor is known. */
export function invalidValuesOf({ settings, target }: ResolvedCall): { invalid: UnreadEntry; outcome: Outcome }[] {
  return settings.invalid
    .filter(({ layer }) => layer.isProviderConfig || target.isResolved)
    .map((invalid) => ({ invalid, outcome: invalid.layer.isProviderConfig ? 'unmappable' : 'refused' }));
}

export interface WrongType {
  at: NodePath;
  expected: 'string' | 'boolean' | 'object';
}

/** Keys that are not settings and hold the wrong type, such as `model: 5` or `strict: "yes"`. */
export function wrongTypesOf({ site }: ResolvedCall): WrongType[] {
  const found: WrongType[] = [];
  const expect = (at: NodePath | undefined, expected: WrongType['expected']): void => {
    const isRight = expected === 'object' ? at?.isObject : typeof at?.scalar === expected;
    if (at && !isRight && !at.isUnknown) found.push({ at, expected });
  };
  if (!site.model?.change) expect(site.model?.at, 'string');
  if (site.kind === 'config') {
    expect(site.url?.at, 'string');
    expect(site.root.get('strict'), 'boolean');
    expect(site.root.get(OPTIONS_KEY), 'object');
  }
  return found;
}
