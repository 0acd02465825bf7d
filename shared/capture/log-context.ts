import { afterSpace, afterWord, isWordCode } from './characters';

/** The log context of a value is the text around it: `12:00:01 INFO req=7 `, or the other fields of its record. */
export const MAX_CONTEXT_LENGTH = 400;

const DATE_TIME = /(?:(\d{4})[-/](\d\d)[-/](\d\d)[T ])?(?<![\d:])(\d\d):(\d\d):(\d\d)(?:[.,](\d+))?/;
const EPOCH = /(?<![\w.])(1\d{9})(?:\.?(\d{1,9}))?(?!\w)/;
const TIMES = new RegExp(`${DATE_TIME.source}|${EPOCH.source}`, 'g');

const LEVELS = /\b(?:trace|debug|info|warn(?:ing)?|error)\b/gi;
const CORRELATION_ID =
  /\b(?:req(?:uest)?[_-]?(?:id)?|(?:trace|correlation|custom|record)[_-]?id|rid)=[\w-]+|\[pod\/[^\]]+\]|^[\w.-]+(?= +\| )/gi;
/** Times, counters, ids and levels change from line to line. */
const CONSTANT_WORD = new RegExp(`\\b(?!${LEVELS.source}|[a-f]{4,}\\b)[a-z_]{2,}\\b`, 'gi');

const varies = (word: string): boolean => /\d/.test(word) || logTemplateOf(word) === '';

/** How much of `line` repeats `prefix`, which stood before a value on an earlier line. */
export function sharedPrefixLength(prefix: string, line: string): number {
  let shared = 0;
  for (let ours = 0, theirs = 0; ours < prefix.length;) {
    const isWord = isWordCode(prefix.charCodeAt(ours));
    let ourEnd = isWord ? afterWord(prefix, ours) : afterSpace(prefix, ours);
    let theirEnd = isWord ? afterWord(line, theirs) : afterSpace(line, theirs);
    if (ourEnd === ours) {
      // A sign.
      const sign = prefix[ourEnd++];
      if (sign !== line[theirs]) return shared;
      theirEnd = theirs + 1;
      const isLast = ourEnd === prefix.length && (sign === ':' || sign === '+' || sign === '#');
      if (isLast || sign === '|' || sign === '>' || sign === ']') shared = theirEnd;
    } else if (theirEnd === theirs) {
      // A logger may trim the prefix of an empty line.
      return !isWord && theirs === line.length ? theirs : shared;
    } else if (isWord) {
      const word = prefix.slice(ours, ourEnd);
      const other = line.slice(theirs, theirEnd);
      if (word !== other && !(varies(word) && varies(other))) return shared;
    } else {
      // Any further white space is the line's own.
      shared = theirs + Math.min(ourEnd - ours, theirEnd - theirs);
    }
    ours = ourEnd;
    theirs = theirEnd;
  }
  return shared;
}

/** The words of a log context that stay the same whenever one statement of a program logs. */
export const logTemplateOf = (logContext: string): string => logContext.match(CONSTANT_WORD)?.join(' ') ?? '';

/** The words of a log context that may tell which of several concurrent requests it belongs to. */
export const identityOf = (logContext: string): string =>
  logContext.replace(TIMES, ' ').replace(LEVELS, ' ').match(/\w+/g)?.join(' ') ?? '';

/** The request ids, pods and containers that a log context names. */
export const correlationIdOf = (logContext: string): string => logContext.match(CORRELATION_ID)?.join(' ') ?? '';

/** The time in a log context, in milliseconds. Its zone is ignored, so only differences have a meaning. */
export function timeOf(logContext: string): number | undefined {
  const clock = DATE_TIME.exec(logContext);
  if (clock) {
    const [, year = 1970, month = 1, day = 1, hours, minutes, seconds, fraction = 0] = clock;
    return Date.UTC(+year, +month - 1, +day, Number(hours), Number(minutes), Number(seconds)) + 1000 * +`0.${fraction}`;
  }
  const epoch = EPOCH.exec(logContext);
  return epoch ? 1000 * Number(`${epoch[1]}.${epoch[2] ?? 0}`) : undefined;
}

/** The share of words that two log contexts have in common: 1 when the same logging statement wrote both. */
export function similarityOf(logContext: string, other: string): number {
  const words = logContext.match(CONSTANT_WORD) ?? [];
  const others = new Set(other.match(CONSTANT_WORD));
  return words.length === 0 ? 1 : words.filter((word) => others.has(word)).length / words.length;
}

/** Whether two log contexts differ only in ids, as `[3f9a]` and `[beef]` do. One id may by chance be all letters. */
export function differOnlyInIds(logContext: string, other: string): boolean {
  const ours = logContext.match(/\w+/g) ?? [];
  const theirs = other.match(/\w+/g) ?? [];
  const isAlike = (word: string, index: number): boolean => word === theirs[index] || /\d/.test(word + theirs[index]);
  return ours.length === theirs.length && ours.every(isAlike);
}
