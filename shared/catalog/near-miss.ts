// Tells an id that is misspelled from one that is merely new to the catalogue.
import { closestName } from '../base/did-you-mean';
import { modelKey, undated } from './makers';

/** Without case and punctuation. A zero stands for the letter, as in "gpt-40" and "01-mini". */
const folded = (id: string): string =>
  id
    .toLowerCase()
    .replace(/(?<=-4)0(?=-|$)|^0(?=\d)/, 'o')
    .replace(/[^a-z\d]/g, '');

/** The same for "claude-4-6-sonnet" and "claude-sonnet-4-6". */
function inAnyOrder(id: string): string {
  const words = id.toLowerCase().match(/[a-z]+/g) ?? [];
  return `${words.sort().join(' ')} ${id.replace(/\D/g, '')}`;
}

/** The numbers, each with the letter that may mark a variant, as in "glm-4.6v" and "8b". */
const versionOf = (id: string): string => (id.match(/\d+(?:[a-z](?![a-z]))?/gi) ?? []).join(' ').toLowerCase();

/** Vendors make new ids by adding to old ones, as in "glm-4.5-airx" and "grok-4-latest". */
const extendsId = (id: string, listed: string): boolean => id.startsWith(listed);

/** "qwen-vl-plus" and "qwen-vr-plus" may both exist, while nobody names a model "claude-sonet". */
function differsInShortWord(id: string, listed: string): boolean {
  const words = id.toLowerCase().split(/[^a-z]+/);
  const changed = (listed.toLowerCase().match(/[a-z]+/g) ?? []).filter((word) => !words.includes(word));
  return changed.every(({ length }) => length < 3);
}

function withOneTypo(id: string, ids: readonly string[]): string | undefined {
  const version = versionOf(id);
  const near = closestName(
    id,
    ids.filter((each) => versionOf(each) === version && !differsInShortWord(id, each)),
  );
  return near?.isPlainTypo ? near.name : undefined;
}

/** The listed id that an unlisted one misspells. Nothing for one that may be a newer model, such as "kimi-k9". */
export function nearMissOf(id: string, ids: readonly string[]): string | undefined {
  const others = ids.filter((each) => !extendsId(id, each) || /^[^a-z\d]+$/i.test(id.slice(each.length)));
  // `modelKey` finds another host's spelling, such as "anthropic/claude-sonnet-4.6".
  for (const keyOf of [folded, modelKey, inAnyOrder]) {
    const key = keyOf(id);
    const same = others.find((each) => keyOf(each) === key);
    if (same) return same;
  }
  // "claude-3-haiku" exists only with its date.
  const key = modelKey(id);
  return others.find((each) => undated(modelKey(each)) === key) ?? withOneTypo(id, others);
}
