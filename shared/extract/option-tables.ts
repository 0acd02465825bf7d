// What a framework or an application does with each of its options, as data.
import type { Message } from '../base/message';
import type { Layer } from '../calls/call-site';
import type { ResolvedCapabilities } from '../catalog/matrix';
import type { Binding } from '../protocols/binding';
import type { NodePath } from '../syntax/node-path';

/** Each field of the request, with a tool's names for it between spaces. A field stands for all that is inside it too. */
export type OptionNames = Readonly<Record<string, string>>;

/** The options in one object, and where they go in the request. */
export interface OptionTable {
  /** The dotted path of the object among the options. By default, it is the options themselves. */
  path?: string;
  /** Without it, the object is sent as it is written. */
  names?: OptionNames;
  /** The tool drops or changes these where it knows that the model refuses them. */
  isAdapted?: boolean;
  /** Only these hosts get them. */
  onlyFor?: readonly string[];
  /** They become keywords of the official Python SDK: all of them, or those that are listed. */
  asKeywords?: true | readonly string[];
}

export const keysOf = (dotted = ''): string[] => (dotted ? dotted.split('.') : []);

/** A table's entry. A name from a file may be `constructor`. */
export const entryIn = <T>(table: Readonly<Record<string, T>>, name: string | undefined): T | undefined =>
  name !== undefined && Object.hasOwn(table, name) ? table[name] : undefined;

/** The first of these dotted paths that has a value. */
export const firstOf = (object: NodePath | undefined, paths: readonly string[]): NodePath | undefined =>
  paths.map((path) => object?.get(...keysOf(path))).find(Boolean);

const inCamelCase = (name: string): string => name.replace(/_(.)/g, (_, next: string) => next.toUpperCase());

const namesBy = (fields: string, entry: (field: string) => [string, string]): OptionNames =>
  Object.fromEntries(fields.split(' ').map(entry));

export const sameNames = (fields: string): OptionNames => namesBy(fields, (field) => [field, field]);
export const camelNames = (fields: string): OptionNames => namesBy(fields, (field) => [field, inCamelCase(field)]);
/** Options that Gemini has under the same names in `generationConfig`. */
export const geminiNames = (fields: string): OptionNames =>
  namesBy(fields, (field) => [`generationConfig.${inCamelCase(field)}`, field]);

function pathsFor(path: readonly string[], names: OptionNames): string[][] {
  return path.flatMap((_, index) =>
    (entryIn(names, path.slice(0, index + 1).join('.'))?.split(' ') ?? []).map((name) => [
      ...keysOf(name),
      ...path.slice(index + 1),
    ]),
  );
}

/** The vendor's own bindings under a tool's names for them. The others are left out. */
export function renamed({ bindings }: ResolvedCapabilities, names: OptionNames): Binding[] {
  return bindings.flatMap(({ needs, ...binding }) => {
    const [switchPath] = needs ? pathsFor(needs.path, names) : [];
    // Tools write Gemini's levels in lower case, where the protocol has them in upper case.
    const levels = binding.setting === 'effort' && binding.values && Object.keys(binding.values);
    return pathsFor(binding.path, names).map((path) => ({
      ...binding,
      path,
      ...(levels && { values: Object.fromEntries(levels.map((level) => [level, level])) }),
      ...(needs && switchPath && { needs: { ...needs, path: switchPath } }),
    }));
  });
}

/** The keys that a table reads in its object. */
function ownKeysOf({ names = {}, asKeywords }: OptionTable): readonly string[] {
  if (typeof asKeywords === 'object') return asKeywords;
  return Object.values(names).flatMap((each) => each.split(' ').map((name) => keysOf(name)[0] as string));
}

/** Where these tables have an option, as dotted paths. Without one of them, there is nothing to check. */
export const optionPathsOf = (tables: readonly OptionTable[]): string[] =>
  tables.flatMap((table) => (table.path ? table.path : ownKeysOf(table)));

const knownBindings = new WeakMap<OptionTable, WeakMap<ResolvedCapabilities, Binding[]>>();

function bindingsFor(table: OptionTable, capabilities: ResolvedCapabilities): Binding[] {
  const known = knownBindings.get(table) ?? new WeakMap<ResolvedCapabilities, Binding[]>();
  const isSent = table.onlyFor?.includes(capabilities.dialect.id) ?? true;
  const bindings = known.get(capabilities) ?? (isSent ? renamed(capabilities, table.names ?? {}) : []);
  knownBindings.set(table, known.set(capabilities, bindings));
  return bindings;
}

/** A layer for each table, whose options are at `path` below `base`. */
export function layersFor(
  tables: readonly OptionTable[],
  base: NodePath,
  path: readonly string[],
  caveatOf: (table: OptionTable) => Message | undefined,
): Layer[] {
  const typedFields = tables.flatMap(({ names = {}, onlyFor }) => (onlyFor ? [] : Object.keys(names)));
  return tables.map((table): Layer => {
    const { names, asKeywords } = table;
    const layer = { base, path: [...path, ...keysOf(table.path)], caveat: caveatOf(table) };
    if (names)
      return {
        ...layer,
        bindings: (capabilities) => bindingsFor(table, capabilities),
        passesOn: () => false,
        isLenient: true,
      };
    const typedKeys = tables.flatMap((other) => (other.names && other.path === table.path ? ownKeysOf(other) : []));
    return {
      ...layer,
      skips: (key) => (typeof asKeywords === 'object' ? !asKeywords.includes(key) : typedKeys.includes(key)),
      // A fix writes the tool's own option where there is one.
      takes: (key) => !asKeywords && !typedFields.includes(key),
    };
  });
}

/** Whether a value that cannot be read may hold a layer, as `providerOptions: options` does. */
export const mayHideLayer = ({ base, path }: Layer): boolean =>
  path.some((_, length) => base.get(...path.slice(0, length))?.isOpen && !base.get(...path.slice(0, length + 1)));
