// Values that look like uses one by one, and together are a menu, a price table or an enumeration.

import { calleeOf, neighborhoodOf, ownerOf, type PlacedId } from './place';
import { MODEL_NAME, RESULT_BEFORE, TABLE_KEYS } from './role-words';
import type { SourceText } from './source-text';

/** From this many different ids, entries of the same shape are a table. */
const TABLE_SIZE = 5;
/** From this many constants that are named after their id, as in `GPT_4 = "gpt-4"`, they are an enumeration. */
const ENUM_SIZE = 3;
/** From this many entries with the same key, a settings file holds rows of data, whatever their ids. */
const ROW_COUNT = 25;
const AFTER_ENTRY = /\s{0,80}[,\]}]/y;

/** Values with the same key are a table once they have `size` different ids. */
type Group = [key: string, size: number];

function isNamedAfter(name: string, id: string): boolean {
  const letters = name.toLowerCase().replace(/[^a-z\d]/g, '');
  const parts = id.slice(id.lastIndexOf('/') + 1).match(/[a-z]+|\d/gi) ?? [];
  return parts.filter((part) => letters.includes(part.toLowerCase())).length >= 2;
}

function* groupsOf(source: SourceText, { id, place }: PlacedId): Generator<Group> {
  const { name, span, brackets, isEmbedded } = place;
  if (isEmbedded) return;
  const owner = ownerOf(source, place);
  const label = name ?? calleeOf(source, brackets) ?? '';
  if (!source.kind.isSettings && [label, owner.name].some((each) => isNamedAfter(each, id))) yield ['enum', ENUM_SIZE];
  if (TABLE_KEYS.test(neighborhoodOf(source, place))) yield [`described ${label}`, 2];
  // The arguments in `pick("gpt-4", "gpt-4o")`, the branches of a switch, or the values of a map from short names.
  if (!name) yield [`unnamed ${owner.start}`, source.match(RESULT_BEFORE, span.start) ? TABLE_SIZE : 2];
  else if (!MODEL_NAME.test(name.toLowerCase())) yield [`values ${owner.start}`, TABLE_SIZE];
  // Entries of one list or map, also one level down. The statements of a function are not entries.
  if (!brackets && source.kind.isSettings) yield [`entries ${owner.start} ${label}`, TABLE_SIZE];
  for (const entry of [brackets, brackets?.outer])
    if (entry?.outer && source.match(AFTER_ENTRY, entry.end))
      yield [`entries ${entry.outer.start} ${label}`, TABLE_SIZE];
}

export function withoutTables<T extends PlacedId>(source: SourceText, values: T[]): T[] {
  const groups = new Map(values.map((value) => [value, [...groupsOf(source, value)]]));
  const ids = new Map<string, Set<string>>();
  for (const [{ id }, own] of groups)
    for (const [key] of own) ids.set(key, (ids.get(key) ?? new Set<string>()).add(id));
  const byName = Map.groupBy(values, ({ place }) => place.name);
  const isRow = ({ place }: T): boolean =>
    source.kind.isSettings === true && (byName.get(place.name)?.length ?? 0) >= ROW_COUNT;
  return values.filter(
    (value) => !isRow(value) && groups.get(value)?.every(([key, size]) => (ids.get(key)?.size ?? 0) < size),
  );
}
