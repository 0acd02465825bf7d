// Finds the words that may be model ids, and the ways in which each can be read.

import { MAKER_PATTERN, makerFor, modelKey } from '../../catalog/makers';
import type { Matrix } from '../../catalog/matrix';
import type { Dialect } from '../../catalog/types';
import type { Span } from '../../syntax/tree';
import { ProviderNames } from './providers';

/** One way to read a word. "openai/gpt-4o" is OpenAI's "gpt-4o" to LiteLLM, and an id as a whole to OpenRouter. */
export interface Spelling {
  id: string;
  /** The host that the part before the id names. */
  provider?: Dialect;
}

export interface Word extends Span {
  /** Those that the catalogue lists, the shortest id first. Without any, one that only looks like a maker's id. */
  spellings: [Spelling, ...Spelling[]];
  isListed: boolean;
  /** The URL that calls the model by its path. */
  url?: string;
}

const MAX_WORD = 200;
const WORD_START = new RegExp(`(?<=([\\w.:/@-]{0,${MAX_WORD}}))`, 'y');
const WORD_END = new RegExp(`[\\w.:/@-]{0,${MAX_WORD}}`, 'y');
/** The variable in `${MODEL:-gpt-4o}`, and the `n` of an escaped line break. */
const NOT_THE_ID = /(?<=\$\{)[\w.]+(?::-?|-)|(?<=\$\{)[\w.-]+:|(?<=\\)[nrt]|[-.:]+/y;
const MODEL_IN_PATH =
  /(?<=\/(?:models?|deployments)\/)[^/]+?(?=:[a-z]+[A-Z]\w+$|\/(?:invoke|converse|chat\/completions))/;

const patterns = new WeakMap<Matrix, RegExp>();

/** Matches inside every id of a known maker, and the ids that the workspace file declares. */
function patternFor(matrix: Matrix): RegExp {
  let pattern = patterns.get(matrix);
  if (!pattern) {
    const declared = matrix.dialects
      .flatMap(({ families }) => families.filter(({ confidence }) => confidence === 'workspace'))
      .flatMap(({ ids }) => ids.filter((id) => /^\w[\w.:/@-]*$/.test(id)).map((id) => id.replaceAll('.', '\\.')));
    pattern = new RegExp(`\\b(?:${[MAKER_PATTERN, ...declared].join('|')})`, 'gi');
    patterns.set(matrix, pattern);
  }
  return pattern;
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

const isKnown = (id: string, matrix: Matrix): boolean => matrix.hostsOf(id).length > 0;

/** Tries the word whole, and then without each prefix: "openrouter/", "anthropic:messages:" or "models/". */
function spellingsOf(word: string, matrix: Matrix): Pick<Word, 'spellings' | 'isListed'> | undefined {
  const listed: Spelling[] = isKnown(word, matrix) ? [{ id: word }] : [];
  let unlisted: Spelling = { id: word };
  const [, first = ''] = /^([\w-]+)[:/]/.exec(word) ?? [];
  const provider = ProviderNames.of(matrix).hostOf(first);
  // "qwen:7b" is Ollama's id, and "deepseek-ai/…" and "meta-llama/…" name a publisher and no host.
  const hasPrefix = first === 'models' || (provider !== undefined && !/^\w+:\d|^\w+-\w+\//.test(word));
  for (const { index } of hasPrefix ? word.matchAll(/[:/]/g) : []) {
    const id = word.slice(index + 1);
    if (provider ? matrix.offering(provider, id) : isKnown(id, matrix)) {
      listed.unshift({ id, provider });
      break;
    }
    if (unlisted.id === word && (word[index] === ':' || provider?.kind || !provider)) unlisted = { id, provider };
  }
  if (listed.length > 0) return { spellings: listed as Word['spellings'], isListed: true };
  const isShaped = /[-.\d]/.test(unlisted.id) && !/^[./]|\/.*\/.*\/.*\/|\.[a-z]{2,4}$/.test(unlisted.id);
  return isShaped && makerFor(modelKey(unlisted.id)) ? { spellings: [unlisted], isListed: false } : undefined;
}

/** Reads the words of one text. A long list repeats its ids, so each is looked up once. */
export class WordReader {
  private readonly seen = new Map<string, ReturnType<typeof spellingsOf>>();

  constructor(
    private readonly text: string,
    private readonly matrix: Matrix,
  ) {}

  /** `skip` gives the end of a part that need not be read, if the offset is in one. */
  *words(skip?: (offset: number) => number | undefined): Generator<Word> {
    const { text } = this;
    const pattern = patternFor(this.matrix);
    for (let found = matchAt(pattern, text, 0), end = 0; found; found = matchAt(pattern, text, end)) {
      const { index } = found;
      const skipped = skip?.(index);
      end = skipped ?? index + (matchAt(WORD_END, text, index)?.[0].length || 1);
      const word = skipped === undefined ? this.wordAt(index, end) : undefined;
      if (word) yield word;
    }
  }

  private wordAt(inside: number, end: number): Word | undefined {
    const { text } = this;
    let start = inside - (matchAt(WORD_START, text, inside)?.[1]?.length ?? 0);
    start = Math.min(inside, start + (matchAt(NOT_THE_ID, text, start)?.[0].length ?? 0));
    const whole = text.slice(start, end).replace(/[.:/@-]+$/, '');
    const inPath = MODEL_IN_PATH.exec(whole);
    if (!inPath && whole.includes('://')) return undefined;
    const word = inPath?.[0] ?? whole;
    if (!this.seen.has(word)) this.seen.set(word, spellingsOf(word, this.matrix));
    const read = this.seen.get(word);
    start += inPath?.index ?? 0;
    return read && { start, end: start + word.length, ...read, url: inPath ? whole : undefined };
  }
}
