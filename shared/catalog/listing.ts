import { decodeRow, type FloorEntry, type FloorRow } from './floor';
import { modelKey, undated } from './makers';
import type { Dialect, Family, RetirementEntry } from './types';

/** The first id wins a key, and any exact key wins over a snapshot's undated one. */
function byKey(ids: Iterable<string>): Map<string, string> {
  const keyed = [...ids].map((id): [string, string] => [modelKey(id), id]).reverse();
  return new Map([...keyed.map(([key, id]): [string, string] => [undated(key), id]), ...keyed]);
}

/** The ids of one host, indexed. Its generated data is loaded only when the curated entries have no answer. */
export class Listing {
  private readonly families = new Map<string, Family[]>();
  private readonly retirements = new Map<string, RetirementEntry>();
  private loadedIds?: Set<string>;
  private loadedRows?: Map<string, FloorRow>;
  private curatedKeys?: Map<string, string>;
  private allKeys?: Map<string, string>;
  private byModel?: Map<string, string[]>;

  constructor(private readonly dialect: Dialect) {
    for (const family of dialect.families)
      for (const id of family.ids) this.families.set(id, [...this.familiesOf(id), family]);
    for (const entry of dialect.retirements ?? []) for (const id of entry.ids) this.retirements.set(id, entry);
  }

  private get floorIds(): Set<string> {
    this.loadedIds ??= new Set(this.dialect.floor?.ids());
    return this.loadedIds;
  }

  private get rows(): Map<string, FloorRow> {
    this.loadedRows ??= new Map(this.dialect.floor?.rows().map((row) => [row[0], row]));
    return this.loadedRows;
  }

  get curatedIds(): string[] {
    return [...new Set([...this.families.keys(), ...this.retirements.keys()])];
  }

  /** The curated ones come first. */
  get ids(): string[] {
    return [...new Set([...this.curatedIds, ...this.floorIds])];
  }

  has(id: string): boolean {
    return this.families.has(id) || this.retirements.has(id) || this.floorIds.has(id);
  }

  familiesOf(id: string): Family[] {
    return this.families.get(id) ?? [];
  }

  retirementOf(id: string): RetirementEntry | undefined {
    return this.retirements.get(id);
  }

  floorOf(id: string): FloorEntry | undefined {
    const row = this.floorIds.has(id) ? this.rows.get(id) : undefined;
    return row && decodeRow(row);
  }

  /** This host's ids for a model in all its regions and snapshots, the shortest first. */
  spellingsOf(id: string): readonly string[] {
    const keyOf = (each: string): string => undated(modelKey(each));
    this.byModel ??= Map.groupBy(
      this.ids.sort((a, b) => a.length - b.length),
      keyOf,
    );
    return this.byModel.get(keyOf(id)) ?? [];
  }

  /** This host's id for a model, however another host spells it. */
  idFor(key: string): string | undefined {
    this.curatedKeys ??= byKey(this.curatedIds);
    if (this.curatedKeys.has(key)) return this.curatedKeys.get(key);
    this.allKeys ??= byKey(this.ids);
    return this.allKeys.get(key) ?? this.allKeys.get(undated(key));
  }
}
