// Finds model ids in any text, without a parser.

import type { Matrix } from '../../catalog/matrix';
import type { Span } from '../../syntax/tree';
import { isBundle } from '../bundle';
import { type FileKind, isTestFile } from './file-kinds';
import { type Destination, HostClues } from './hosts';
import { type PlacedId, placeOf, type ValuePlace } from './place';
import { usesAmong } from './role';
import { TEST_WORDS } from './role-words';
import { SourceText } from './source-text';
import { type Word, WordReader } from './spellings';

/** A model id in a text. Its span leaves out a provider's prefix. */
export interface FoundId extends Span, Destination {
  role: 'use' | 'mention';
}

export interface IdSearch {
  path: string;
  kind: FileKind;
  matrix: Matrix;
  /** The parts that an extractor has read, in order. */
  skipped?: readonly Span[];
}

/** "o1" may be a shelf, and "sonar" a device. */
const isDistinct = ({ spellings: [{ id }], isListed }: Word): boolean =>
  isListed && id.length >= 5 && /[-.:\d]/.test(id);

/** A test that needs no lexer, and that most words in prose and data fail. */
const mayBeValue = (text: string, { start, end, url }: Word): boolean =>
  url !== undefined ||
  (/(?:["'`=:>-]|(?:[=:]|\b[A-Z_]+|(?<!\w)-[\w-]+) +)$/.test(text.slice(Math.max(0, start - 40), start)) &&
    !/^ [a-z]+ [a-z]/i.test(text.slice(end, end + 20)));

const NO_WORD = /\W*/y;

function isFollowedAtOnce(text: string, { end }: Span, next: Span | undefined): boolean {
  NO_WORD.lastIndex = end;
  return next !== undefined && next.end >= end && NO_WORD.test(text) && NO_WORD.lastIndex >= next.start;
}

function wordsIn(text: string, { matrix, skipped = [] }: IdSearch): Word[] {
  let next = 0;
  const skip = (offset: number): number | undefined => {
    while ((skipped[next]?.end ?? Infinity) <= offset) next++;
    if ((skipped[next]?.start ?? Infinity) > offset) return undefined;
    // In a list of configs, only commas stand between the parts.
    while (isFollowedAtOnce(text, skipped[next] as Span, skipped[next + 1])) next++;
    return skipped[next]?.end;
  };
  return [...new WordReader(text, matrix).words(skip)];
}

const found = ({ end }: Word, destination: Destination, role: FoundId['role']): FoundId => ({
  ...destination,
  start: end - destination.id.length,
  end,
  role,
});

function usesOf(text: string, words: Word[], { path, kind, matrix }: IdSearch): Map<Word, FoundId> {
  const candidates = words.filter((word) => mayBeValue(text, word));
  if (candidates.length === 0 || (isTestFile(path) && TEST_WORDS.test(text))) return new Map();
  const source = new SourceText(text, kind);
  const values = candidates.flatMap((word): (PlacedId & { word: Word })[] => {
    const place: ValuePlace | undefined =
      word.url === undefined || source.isInComment(word.start)
        ? placeOf(source, word)
        : { span: word, name: 'model', isEmbedded: true };
    const [{ id, provider }] = word.spellings;
    return place ? [{ word, id, place, isDistinct: isDistinct(word), hasPrefix: provider !== undefined }] : [];
  });
  const uses = usesAmong(source, values);
  const clues = uses.length > 0 ? new HostClues(source, matrix, words) : undefined;
  return new Map(
    uses.map(({ word, place }) => [word, found(word, (clues as HostClues).destinationOf(word, place), 'use')]),
  );
}

function hasNoUses(text: string, { isData, isProse, isSettings, hasBareValues }: FileKind): boolean {
  if (isProse) return !/^\uFEFF?---/.test(text);
  return isData === true || (!isSettings && !hasBareValues && isBundle(text));
}

/** The ids that a text sends to a vendor. */
export function findUses(text: string, search: IdSearch): FoundId[] {
  return hasNoUses(text, search.kind) ? [] : [...usesOf(text, wordsIn(text, search), search).values()];
}

/** The uses and the mentions, in order. */
export function findIds(text: string, search: IdSearch): FoundId[] {
  const words = wordsIn(text, search);
  const uses = usesOf(text, hasNoUses(text, search.kind) ? [] : words, search);
  const isQuotedAmongIds = ({ start, end }: Word, index: number): boolean =>
    /["'`]/.test(text[end] ?? '') &&
    [words[index - 1], words[index + 1]].some(
      (other) => other && isDistinct(other) && Math.abs(other.start - start) < 80,
    );
  return words.flatMap((word, index) => {
    const [{ id, provider }] = word.spellings;
    const isMention = isDistinct(word) || (word.isListed && (provider !== undefined || isQuotedAmongIds(word, index)));
    return uses.get(word) ?? (isMention ? found(word, { id, dialect: provider }, 'mention') : []);
  });
}

export function hasListedId(text: string, matrix: Matrix): boolean {
  for (const word of new WordReader(text, matrix).words()) if (isDistinct(word)) return true;
  return false;
}
