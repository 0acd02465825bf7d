import { looksSecret } from '../base/credentials';
import { CONFIG_BINDINGS, CONFIG_KEYS, OPTIONS_KEY } from '../calls/settings';
import type { Matrix } from '../catalog/matrix';
import { PROTOCOLS } from '../protocols/registry';
import type { Span } from '../syntax/tree';

const MARGIN = 40;
const MAX_UNDERLINED = 60;
const WORD = /[^\s"'`{}[\](),:=\\]+/g;
const HIDDEN = '…';

const vocabularies = new WeakMap<Matrix, Set<string>>();

/** Every word that the matrix and the protocols know. */
function vocabularyOf(matrix: Matrix): Set<string> {
  let words = vocabularies.get(matrix);
  if (!words) {
    const known = JSON.stringify([
      matrix.dialects,
      Object.entries(PROTOCOLS).map(([id, { request }]) => [id, request]),
      CONFIG_BINDINGS,
      CONFIG_KEYS,
      OPTIONS_KEY,
      'role type True False None null - <<',
    ]);
    words = new Set(known.match(WORD));
    vocabularies.set(matrix, words);
  }
  return words;
}

const isPlainWord = (word: string): boolean => !looksSecret(word) && !word.includes('@') && !word.startsWith('//');

function isKeyAt(line: string, word: string, at: number): boolean {
  const opensMember = /(?:^\s*(?:- )?|[{(,]\s*)\\?["']?$/.test(line.slice(0, at));
  return opensMember && /^[a-z_-]{1,24}$/i.test(word) && /^\\?["']?\s?[:=](?!\S*@)/.test(line.slice(at + word.length));
}

/** The part of its line around a finding, and where the finding is in that part. */
function windowOn(text: string, { start, end }: Span): { line: string; finding: Span } {
  const restOfLine = (from: number, length: number): string => text.slice(from, from + length).replace(/[\r\n].*/s, '');
  const nearby = text.slice(Math.max(0, start - MARGIN), start);
  const head = /[\r\n]/.test(nearby) || start <= MARGIN ? nearby.replace(/^.*[\r\n]/s, '') : HIDDEN + nearby;
  const middle = restOfLine(start, Math.min(end - start, MAX_UNDERLINED));
  const tail = restOfLine(start + middle.length, MARGIN).replace(/\s+(?:#|\/\/).*/, '');
  return { line: head + middle + tail, finding: { start: head.length, end: head.length + middle.length } };
}

/**
 * A credential can look like anything, as in `token: hunter2`. So this shows only the finding itself, keys, and known
 * words and numbers under known keys. A hidden word keeps its length, so that offsets hold.
 */
function masked(line: string, finding: Span, vocabulary: Set<string>): string {
  let owner = '';
  return line.replaceAll('\t', ' ').replace(WORD, (word, at: number) => {
    const isKey = isKeyAt(line, word, at);
    const isOurs = vocabulary.has(owner) && (vocabulary.has(word) || /^-?[\d.]{1,7}$/.test(word));
    const isPunctuation = !/[\p{L}\p{N}]/u.test(word);
    const isFinding = at >= finding.start && at + word.length <= finding.end;
    if (isKey) owner = word;
    return isKey || isOurs || isPunctuation || (isFinding && isPlainWord(word)) ? word : HIDDEN.repeat(word.length);
  });
}

/** A line in three parts: before the finding, the finding, and after it. */
export type CodeFrame = [before: string, within: string, after: string];

export function codeFrameOf(text: string, span: Span, matrix: Matrix): CodeFrame {
  const { line, finding } = windowOn(text, span);
  const safe = masked(line, finding, vocabularyOf(matrix));
  const shown = (from: number, to?: number): string => safe.slice(from, to).replace(/…(?: *…)*/g, HIDDEN);
  return [shown(0, finding.start).trimStart(), shown(finding.start, finding.end), shown(finding.end)];
}
