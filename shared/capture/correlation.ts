import type { Fields } from '../base/json';

/** The ids that tie a log line to a call, by their kind: `requestid` → `a1`, `pod` → `api-7d9`. */
export type CorrelationIds = ReadonlyMap<string, string>;

export const NO_IDS: CorrelationIds = new Map();

const ID_KEY = /^(?:req(?:uest)?|trace|correlation|custom|record)[_-]?id$/i;
/** `request_id=a1`, `req=a1`, `traceId: "a1"`. */
const ID_FIELD =
  /\b(?:(req|request|rid)=|((?:req(?:uest)?|trace|correlation|custom|record)[_-]?id)["']?(?:=|: ?)["']?)([\w-]+)/gi;
/** kubectl writes `[pod/api-7d9/app]` and Compose `api-1  | `. In `DEBUG | `, the word is only a level. */
const POD = /\[pod\/[^\]]+\]|^(?!(?:trace|debug|info|warn|warning|error) )[a-z][\w.-]*(?= +\| )/i;

const kindOf = (key: string): string => key.toLowerCase().replace(/[_-]/g, '');

/** @param record A record may have the id among its own fields: `{"custom_id": "a1", "error": …}`. */
export function correlationIdsIn(logContext: string, record?: Fields): CorrelationIds {
  const ids: [kind: string, id: string][] = [];
  for (const key in record) {
    const id = record[key];
    if ((typeof id === 'string' || typeof id === 'number') && ID_KEY.test(key)) ids.push([kindOf(key), String(id)]);
  }
  ID_FIELD.lastIndex = 0;
  for (let field = ID_FIELD.exec(logContext); field; field = ID_FIELD.exec(logContext)) {
    const [, shortKey, key = '', id = ''] = field;
    ids.push([kindOf(shortKey ?? key), id]);
  }
  const pod = POD.exec(logContext)?.[0];
  if (pod) ids.push(['pod', pod]);
  return ids.length > 0 ? new Map(ids) : NO_IDS;
}

/** How many ids two lines share, or -1 if they have different ids of one kind. */
export function sharedIdCount(ours: Iterable<[kind: string, id: string]>, theirs: CorrelationIds): number {
  let count = 0;
  for (const [kind, id] of ours) {
    const other = theirs.get(kind);
    if (other === id) count++;
    else if (other !== undefined) return -1;
  }
  return count;
}

/** The items that a line may belong to: those that share the most ids with it, and contradict none. */
export function bestMatches<T extends { ids: CorrelationIds }>(items: readonly T[], ids: CorrelationIds): T[] {
  if (ids.size === 0) return [...items];
  // A list is faster to go through than a map.
  const listed = [...ids];
  let best: T[] = [];
  let bestCount = 0;
  for (const item of items) {
    const count = sharedIdCount(listed, item.ids);
    if (count > bestCount) [best, bestCount] = [[item], count];
    else if (count === bestCount) best.push(item);
  }
  return best;
}
