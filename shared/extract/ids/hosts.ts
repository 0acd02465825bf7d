// Which host a file sends an id to, as far as the base URLs and providers near it tell.

import { binarySearchLast } from '../../base/binary-search';
import type { Matrix } from '../../catalog/matrix';
import type { Dialect } from '../../catalog/types';
import type { Span } from '../../syntax/tree';
import { indentOf, lineAround, type ValuePlace } from './place';
import { ProviderNames } from './providers';
import type { SourceText } from './source-text';
import type { Spelling, Word } from './spellings';

/** An id, and where it goes. With neither a dialect nor a URL, nothing tells. */
export interface Destination {
  id: string;
  dialect?: Dialect;
  /** The base URL of a host that the catalogue does not know. */
  url?: string;
}

interface Clue extends Span {
  dialect?: Dialect;
  url?: string;
  /** The provider in the name of a URL's key, as in `DEEPSEEK_BASE_URL`. */
  keyProvider?: Dialect;
  /** It also counts for ids outside its own block, in a program. */
  reachesFar: boolean;
}

const URLS = /\bhttps?:\/\/[^\s"'`<>(),;\\]{1,300}/g;
const URL_KEY = /(?<=([\w.-]{0,60}(?:base[_-]?ur[li]|api[_-]?(?:base|host|url)|endpoint)\w{0,20})\b[^\n]{0,80})/iy;
const API_PATH = /(?<!\/api)\/v\d\w*\/?\}?$|\/chat\/completions/;
const DOTTED_NAME = /(?<=([\w.-]{0,60}))[\w.-]{0,60}/y;
/** A client that is made, as in `AzureOpenAI(…)`, or a provider that is chosen, as in `provider: "azure"`. */
const CHOSEN = /[A-Z]\w{0,60}(?:\.builder)?\(|(?<=(?:[pP]rovider|api_?[tT]ype)["']? ?[:=] ?["'])/y;
/** How many clues on each side of an id are looked at, and how far its block may reach. */
const MAX_CLUES = 40;
const MAX_BLOCK = 3000;

function nearestFirst(clues: Clue[], { start }: Span): Clue[] {
  const index = binarySearchLast(clues.length, (each) => (clues[each] as Clue).start < start) + 1;
  return clues
    .slice(Math.max(0, index - MAX_CLUES), index + MAX_CLUES)
    .sort((a, b) => Math.abs(a.start - start) - Math.abs(b.start - start));
}

export class HostClues {
  private readonly providers: ProviderNames;
  private readonly urls: Clue[];
  private readonly names: Clue[];

  constructor(
    private readonly source: SourceText,
    private readonly matrix: Matrix,
    words: Span[],
  ) {
    this.providers = ProviderNames.of(matrix);
    this.urls = [...source.code.matchAll(URLS)].flatMap(({ 0: url, index }) => this.urlClue(url, index) ?? []);
    const taken = [...words, ...this.urls].sort((a, b) => a.start - b.start);
    this.names = [...this.providers.in(source.code)].flatMap((name) => {
      const last = taken[binarySearchLast(taken.length, (index) => (taken[index] as Span).start <= name.start)];
      return last && name.start < last.end ? [] : (this.nameClue(name) ?? []);
    });
  }

  private urlClue(written: string, start: number): Clue | undefined {
    const url = written.replace(/\}$/, '');
    const span = { start, end: start + url.length };
    if (this.isInSentence(span)) return undefined;
    const key = this.source.match(URL_KEY, start)?.[1];
    const keyProvider = this.providers.hostOf(key ?? '');
    const dialect = this.matrix.dialectAt(url);
    if (dialect) return { ...span, url, dialect, keyProvider, reachesFar: true };
    // An application has URLs of its own, such as `API_BASE_URL=http://localhost:8000/api/v1`.
    const reachesFar = keyProvider !== undefined || /llm/i.test(key ?? '') || API_PATH.test(url);
    return key || url.includes('/chat/completions') ? { ...span, url, keyProvider, reachesFar } : undefined;
  }

  /** A sentence in a prompt or a help text chooses no host. */
  private isInSentence({ start, end }: Span): boolean {
    const quoted = this.source.stringAt(start);
    const around = quoted && { start: Math.max(quoted.start, start - 40), end: Math.min(quoted.end, end + 40) };
    return around !== undefined && /\w,? \w/.test(this.source.textOf(around));
  }

  private nameClue(span: Span): Clue | undefined {
    const { source } = this;
    if (this.isInSentence(span)) return undefined;
    const [after, before] = source.match(DOTTED_NAME, span.start) as RegExpExecArray;
    const reachesFar = source.match(CHOSEN, span.start) !== null;
    return { ...span, dialect: this.providers.hostOf(before + after), reachesFar };
  }

  /** Whether no section, no other entry and no other call stands between the two. */
  private areInOneBlock(a: Span, b: Span, { brackets }: ValuePlace): boolean {
    const { source } = this;
    const [first, second] = a.start < b.start ? [a, b] : [b, a];
    if (second.start - first.end > MAX_BLOCK) return false;
    const [top, bottom] = [lineAround(source, first), lineAround(source, second)];
    if (bottom.start <= top.end) return true;
    if (!source.kind.isSettings && !source.kind.hasBareValues) {
      const call = brackets?.opener === '{' && brackets.outer?.opener === '(' ? brackets.outer : brackets;
      const own = call && { start: lineAround(source, { start: call.start, end: call.start }).start, end: call.end };
      // The braces of a function are too wide, and hold its statements.
      const isTight = own && !/;\s*\n/.test(source.code.slice(first.end, second.start));
      if (isTight) return own.start <= first.start && second.end <= own.end;
    }
    const lines = source.code.slice(top.start, bottom.end).split('\n');
    const indent = Math.min(indentOf(lines[0] as string), indentOf(lines.at(-1) as string));
    const isBreak = (line: string): boolean =>
      line.trim() === ''
        ? !source.kind.isSettings
        : /^(?:\[|---)/.test(line) ||
          indentOf(line) < indent ||
          (indentOf(line) === indent && /^\s*-\s.*: /.test(line));
    return !lines.slice(1).some(isBreak);
  }

  /** The reading of a word that a clue's host would take. */
  private served({ spellings, isListed }: Word, { dialect, url }: Clue, isNear: boolean): Destination | undefined {
    const { matrix } = this;
    if (!dialect) return { id: (spellings.at(-1) as Spelling).id, url };
    const spelling = spellings.findLast(({ id, provider }) => {
      const offering = matrix.offering(dialect, id);
      if (provider && provider !== dialect) return false;
      if (!offering) return isNear && dialect.kind !== undefined && (!isListed || url !== undefined);
      if (dialect.kind === 'local') return offering.model?.isOpenWeight !== false || (isNear && url !== undefined);
      const passesOn = dialect.resells !== undefined || (isNear && (url !== undefined || dialect.kind === 'gateway'));
      return offering.isListed || (offering.upstream !== undefined && passesOn);
    });
    return spelling && { id: spelling.id, dialect };
  }

  destinationOf(word: Word, place: ValuePlace): Destination {
    const [{ id, provider }] = word.spellings;
    const own = word.url === undefined ? undefined : this.matrix.dialectAt(word.url);
    if (own || (provider && word.spellings.length === 1 && provider.kind)) return { id, dialect: own ?? provider };
    const named = this.providers.hostOf(place.name ?? '');
    const urls = nearestFirst(this.urls, word).filter(({ keyProvider }) => !named || (keyProvider ?? named) === named);
    const names = nearestFirst(this.names, word).filter(({ dialect }) => dialect !== undefined);
    const isNear = (clue: Clue): boolean => this.areInOneBlock(clue, word, place);
    const isFar = ({ reachesFar }: Clue): boolean => reachesFar && !this.source.kind.isSettings;
    // In a flat file such as `.env`, every line is in one block.
    const isFlat = !place.brackets && this.source.kind.hasBareValues && /^[A-Z\d_]+$/.test(place.name ?? '');
    // A maker's name is no proof, as its SDK may call any base URL.
    const rounds: [Clue[], (clue: Clue) => boolean, boolean][] = [
      [urls, (clue) => (clue.reachesFar || !isFlat) && isNear(clue), !isFlat],
      [names, (clue) => clue.dialect?.kind !== undefined && (isFlat ? clue.dialect === named : isNear(clue)), true],
      [urls, isFar, false],
      [names, (clue) => (isFlat ? clue.dialect === named : isNear(clue)), true],
      [names, isFar, false],
    ];
    for (const [clues, counts, isSure] of rounds)
      for (const clue of clues) {
        const destination = this.served(word, clue, isSure);
        if (destination && counts(clue)) return destination;
      }
    // In "qwen/qwen3-32b" the prefix names the publisher of a model that many hosts run.
    const isOpen = provider && this.matrix.offering(provider, id)?.model?.isOpenWeight && !provider.kind;
    const whole = isOpen ? word.spellings[1] : undefined;
    return whole ? { id: whole.id } : { id, dialect: provider };
  }
}
