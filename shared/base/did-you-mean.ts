import { distance } from 'fastest-levenshtein';
import type { Message } from './message';
import { defineMessages } from './message';

const messages = defineMessages('suggestion', {
  didYouMean: 'Did you mean "{name}"?',
});

const MAX_NAME_LENGTH = 80;
const lettersOf = (name: string): string => [...name].sort().join('');

function typosBetween(written: string, name: string): number {
  const [a, b] = [foldCase(written), foldCase(name)];
  if (Math.abs(a.length - b.length) > 3) return Number.POSITIVE_INFINITY;
  const edits = distance(a, b);
  // Two swapped letters, as in "deepseek-v4-por", count as one typo.
  return edits === 2 && lettersOf(a) === lettersOf(b) ? 1 : edits;
}

export interface Suggestion {
  name: string;
  /** One typo away from this name and from no other. */
  isPlainTypo: boolean;
}

/** The name that was most likely meant, if one is near enough. */
export function closestName(written: string, names: Iterable<string>): Suggestion | undefined {
  if (written.length > MAX_NAME_LENGTH) return undefined;
  const allowed = Math.min(3, Math.max(1, Math.floor(written.length / 4)));
  const [best, second] = [...names]
    .map((name) => ({ name, typos: typosBetween(written, name) }))
    .filter(({ typos }) => typos <= allowed)
    .sort((a, b) => a.typos - b.typos);
  return best && { name: best.name, isPlainTypo: best.typos <= 1 && second?.typos !== best.typos };
}

export const didYouMean = (near: Pick<Suggestion, 'name'> | undefined): Message | undefined =>
  near && messages.didYouMean({ name: near.name });

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Model ids, those that start most like `id` first. */
export const bySimilarity = (id: string, ids: string[]): string[] =>
  ids.toSorted((a, b) => sharedStart(b, id) - sharedStart(a, id));

export const foldCase = (key: string): string => key.replace(/[_-]/g, '').toLowerCase();

/** For finding a key in any case. Of two keys that differ only in that, the first counts. */
export const byFoldedKey = <Value>(entries: Iterable<readonly [string, Value]>): Map<string, Value> =>
  new Map([...entries].reverse().map(([key, value]) => [foldCase(key), value]));
