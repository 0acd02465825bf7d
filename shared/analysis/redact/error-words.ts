import { looksSecret } from '../../base/credentials';

const WORD = /(?:\w|[^\0-\x7f\s“”])+/g;
const QUOTED = /(?<!\w)(["'`])([^\n]{1,2000}?)\1(?!\w)/g;
/** Addresses, accounts, and keys that the provider masked in part. */
const ACCOUNT = /[@*]|\b(?:org|user|proj|acct)[-_]|\d{9}/;
/** So many words in a row are a quotation, and no coincidence. */
const ECHO_LENGTH = 3;

const wordsOf = (text: string): string[] => text.match(WORD) ?? [];
const phraseAt = (words: string[], index: number): string => words.slice(index, index + ECHO_LENGTH).join(' ');

/** The words of providers' error messages, which explain the failure, without those that quote the user. */
export function publicWordsOf(messages: readonly string[], usersTexts: Iterable<string>): Set<string> {
  if (messages.length === 0) return new Set();
  const quoted = new Set<string>();
  const lists = messages.map((message) => {
    const own = message.replace(QUOTED, (_, _quote, inside: string) => {
      if (/\s/.test(inside)) return ' ';
      for (const word of wordsOf(inside)) quoted.add(word);
      return inside;
    });
    return wordsOf(own.replace(/\S+/g, (token) => (ACCOUNT.test(token) || looksSecret(token) ? '' : token)));
  });
  const phrases = new Set(lists.flatMap((words) => words.map((_, index) => phraseAt(words, index))));
  const result = new Set(lists.flat());
  const echoed = new Set<string>();
  for (const text of usersTexts) {
    const words = wordsOf(text);
    for (const [index, word] of words.entries()) {
      if (!result.has(word)) continue;
      if (quoted.has(word)) echoed.add(word);
      if (index + ECHO_LENGTH <= words.length && phrases.has(phraseAt(words, index)))
        for (const each of words.slice(index, index + ECHO_LENGTH)) echoed.add(each);
    }
  }
  return result.difference(echoed);
}
