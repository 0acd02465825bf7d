import { foldCase } from '../base/did-you-mean';
import { adaptersOf, type Matrix, type ResolvedCapabilities } from '../catalog/matrix';
import type { Binding, Setting } from '../protocols/binding';
import { isOption } from '../protocols/binding';
import type { NodePath } from '../syntax/node-path';
import type { Scalar } from '../syntax/tree';
import { decode } from './codec';
import { childOf, type KeyTree, keyTreeOf } from './key-tree';
import { THINKING_SETTINGS } from './settings';

interface KnownFields {
  keys: KeyTree;
  owners: Map<Binding, string>;
}

const known = new WeakMap<Matrix, KnownFields>();

/** Every dialect's fields for thinking and the output limit. */
function knownFieldsIn(matrix: Matrix): KnownFields {
  let fields = known.get(matrix);
  if (!fields) {
    const owners = new Map<Binding, string>();
    for (const dialect of [matrix.generic, ...matrix.dialects]) {
      for (const adapter of adaptersOf(dialect)) {
        for (const binding of matrix.resolve(dialect, adapter, undefined)?.bindings ?? []) {
          const { setting } = binding;
          const isRelevant = THINKING_SETTINGS.includes(setting) || setting === 'max_tokens' || isOption(setting);
          if (isRelevant && !owners.has(binding))
            owners.set(binding, dialect === matrix.generic ? adapter : dialect.id);
        }
      }
    }
    fields = { keys: keyTreeOf([...owners.keys()]), owners };
    known.set(matrix, fields);
  }
  return fields;
}

export interface OtherDialectField {
  /** The dialect or adapter that the field belongs to. */
  owner: string;
  /** What it asks for there. */
  requested: Partial<Record<Setting, Scalar>>;
  bindings: Binding[];
}

function collect(at: NodePath, keys: KeyTree, found: OtherDialectField): void {
  const decoded = at.isUnknown ? undefined : decode(at, keys.own, { isProtobuf: false });
  if (decoded && decoded.value !== 'default') found.requested[decoded.binding.setting] = decoded.value;
  found.bindings.push(...(decoded ? [decoded.binding] : keys.own));
  for (const member of at.members) {
    const child = childOf(keys, member.key, true);
    if (child && member.scalar !== null) collect(member, child, found);
  }
}

/** The fields of any dialect that stand at or below a path. */
export const otherDialectKeys = (matrix: Matrix, path: readonly string[]): KeyTree | undefined =>
  path.reduce<KeyTree | undefined>((tree, key) => tree && childOf(tree, key, true), knownFieldsIn(matrix).keys);

/** What the value at `path` would mean to some other dialect. */
export function readAsOtherDialect(
  matrix: Matrix,
  path: readonly string[],
  at: NodePath,
): OtherDialectField | undefined {
  const keys = otherDialectKeys(matrix, path);
  if (!keys) return undefined;
  const found: OtherDialectField = { owner: '', requested: {}, bindings: [] };
  collect(at, keys, found);
  // `thinking: false` is valid in no dialect, but its meaning is clear.
  const mode = keys.all.find(({ setting }) => setting === 'mode');
  if (mode && keys.own.length === 0 && typeof at.scalar === 'boolean') {
    found.requested.mode = at.scalar ? 'enabled' : 'disabled';
    found.bindings.push(mode);
  }
  return found.bindings[0] && { ...found, owner: knownFieldsIn(matrix).owners.get(found.bindings[0]) as string };
}

/** What a value would ask for under one of a dialect's keys. */
export function settingsUnder(keys: KeyTree, at: NodePath): OtherDialectField['requested'] {
  const found: OtherDialectField = { owner: '', requested: {}, bindings: [] };
  collect(at, keys, found);
  return found.requested;
}

const keysBelow = ({ children }: KeyTree): KeyTree[] =>
  [...children.values()].flatMap((child) => [child, ...keysBelow(child)]);

/** What a field at the wrong depth was meant to set, such as `thinkingConfig` outside `generationConfig`. */
export function readAsMisplaced(
  matrix: Matrix,
  { bindings, adapter }: ResolvedCapabilities,
  at: NodePath,
): OtherDialectField | undefined {
  const own = keysBelow(keyTreeOf(bindings)).find(({ key }) => foldCase(key) === foldCase(at.key));
  const found = own
    ? { requested: settingsUnder(own, at), bindings: own.all }
    : readAsOtherDialect(matrix, [at.key], at);
  return found && Object.keys(found.requested).length > 0 ? { ...found, owner: adapter } : undefined;
}
