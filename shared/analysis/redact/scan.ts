// Finds the users' text in JSON, printed objects and log lines alike. It needs no valid syntax: what it does not
// recognize as structure is private, so a mistake hides too much rather than too little.
import { closingQuote } from '../../base/json';
import { storedUrl } from '../../exchanges/wire/public-http';
import { isModelUrl } from '../../protocols/model-calls';
import { decodedSurface, type Surface, sliceOf } from './surface';
import {
  DATA_URL_START,
  isFieldName,
  isLogWord,
  isProseKey,
  isPublicNumber,
  isStructure,
  isTextKey,
  isUserData,
} from './vocabulary';

export interface PrivateText {
  /** String values by their key, in the order of the input. */
  values: Map<string, Surface[]>;
  /** Words outside of strings, or in a message. */
  words: Surface[];
  /** Keys, numbers and parts of URLs that are private. */
  names: Surface[];
  /** The properties that schemas declare. They stay in arguments too, which must still match. */
  properties: Set<string>;
}

interface Frame {
  key: string;
  isPrivate: boolean;
}

const MAX_WRAPPERS = 8;
const ROOT: Frame = { key: '', isPrivate: false };
const TOKEN = new RegExp(
  [
    // A colour, the size line of an HTTP chunk, a date or a time.
    String.raw`(?<kept>\x1b\[[\d;]*m|(?<=\n)[\da-f]{1,4}(?=\r?\n)|\d{4}[-/]\d\d[-/]\d\d(?![\d-])T?|\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?)`,
    String.raw`(?<url>(?:https?:/|(?<![\w/]))/[^\s"'${'`'}<>\\]+)`,
    String.raw`(?<quote>\\?"|“|(?<!\w)b?['${'`'}])`,
    String.raw`(?<opener>[{[(])|(?<closer>[}\])])|(?<separator>[,\n])`,
    String.raw`(?<number>\d+(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\w-]))`,
    String.raw`(?<name>[a-zA-Z_][\w-]{0,80}(?==|:(?!//)))`,
    String.raw`(?:\w|[^\0-\x7f\s“”])+`,
  ].join('|'),
  'g',
);
const AFTER_KEY = /\s{0,4}(?::|=>)/y;
const BARE_VALUE = /[:=] ?([\w.:/+-]+)(?![^\s,;)\]}])/y;
/** An event or a record starts here, so whatever was open before it has broken off. */
const NEW_RECORD = /\n\{"|data: ?\{"/y;
const ATTRIBUTE = /^[a-z_]{2,20}(?:\.[a-zA-Z_]{1,30}|\.\d{1,3}){1,8}$/;
const ATTRIBUTE_VALUE = /^(?:values?|(?:string|int|double|array)Value)$/;
const DATA_URL = new RegExp(`^${DATA_URL_START}`);
const HOLDS_CAPTURE = /\{\s*\\*["']|(?:^|\n)(?:data|event): ?(?![a-z]+\/)/;

const matchAt = (pattern: RegExp, text: string, index: number): RegExpExecArray | null => {
  pattern.lastIndex = index;
  return pattern.exec(text);
};

class Scan {
  private frames: Frame[] = [];
  /** The key that waits for its value. */
  private key: string | undefined;
  /** In `{ "key": "gen_ai.request.model", "value": … }`, the name that the value really has. */
  private attribute: string | undefined;
  private lineEnd = -1;

  constructor(
    private readonly surface: Surface,
    private readonly found: PrivateText,
    private readonly depth: number,
  ) {}

  run(): void {
    const { text } = this.surface;
    for (let token = matchAt(TOKEN, text, 0); token;) token = matchAt(TOKEN, text, this.read(token));
  }

  private get frame(): Frame {
    return this.frames.at(-1) ?? ROOT;
  }

  /** The key of the value that comes now. The items of a list have the list's. */
  private takeKey(): string {
    const key = this.key ?? this.frame.key;
    this.key = undefined;
    return key;
  }

  /** Gives the offset at which to go on. */
  private read({ 0: token, index: start, groups = {} }: RegExpExecArray): number {
    const { surface, found, frame } = this;
    const end = start + token.length;
    const part = (): Surface => sliceOf(surface, start, end);
    if (matchAt(NEW_RECORD, surface.text, start)) this.frames = [];
    if (groups.quote) return this.readString(token, start);
    if (groups.name) return this.readName(token, start);
    if (groups.url) this.readUrl(part());
    else if (groups.opener) {
      const isPrivate = frame.isPrivate || isUserData(frame.key, this.key ?? '');
      this.frames.push({ key: this.takeKey(), isPrivate });
    } else if (groups.closer || groups.separator) {
      if (groups.closer) this.frames.pop();
      if (token !== '\n' || this.frames.length === 0) this.key = undefined;
    } else if (groups.number) {
      const key = this.frames.length > 0 ? this.takeKey() : '';
      if (frame.isPrivate) found.names.push(part());
      else if (!isPublicNumber(key, token)) found.words.push(part());
    } else if (!groups.kept) {
      if (this.frames.length > 0 && /^(?:true|false|null|none)$/i.test(token)) this.key = undefined;
      const isClass = /^[A-Z]\w+$/.test(token) && surface.text[end] === '(';
      if (!isClass && !isLogWord(token)) found.words.push(part());
    }
    return end;
  }

  /** A key without quotes: `event: ping`, `request_id=a1`, `{ role: 'user' }`. */
  private readName(name: string, start: number): number {
    const { surface, frame } = this;
    const end = start + name.length;
    // One JSON value may go on over several `data:` lines.
    if (name === 'data' && this.frames.length > 0 && surface.text[start - 1] === '\n') return end;
    const [whole = '', value = ''] = matchAt(BARE_VALUE, surface.text, end) ?? [];
    const hasStructure = !frame.isPrivate && isStructure(frame.key, name, value);
    const isField = /^[a-z_]/.test(name) && (this.frames.length > 0 || surface.text[end] === '=') && isFieldName(name);
    if (frame.isPrivate || !(hasStructure || isField || isLogWord(name)))
      this.found.words.push(sliceOf(surface, start, end));
    this.key = hasStructure ? undefined : name;
    return hasStructure ? end + whole.length : end;
  }

  private readUrl(url: Surface): void {
    const shown = new Set(isModelUrl(url.text) && !this.frame.isPrivate ? storedUrl(url.text).match(/\w+/g) : []);
    for (const { 0: word, index } of url.text.matchAll(/\w+|[^\0-\x7f]+/g))
      if (!shown.has(word) && !isLogWord(word)) this.found.words.push(sliceOf(url, index, index + word.length));
  }

  private readString(opener: string, at: number): number {
    const { surface } = this;
    const { text } = surface;
    const start = at + opener.length;
    if (this.lineEnd < start) this.lineEnd = (text.indexOf('\n', start) + 1 || text.length + 1) - 1;
    if (opener === '\\"') {
      // JSON that was copied out of a string, without the quotes around it.
      this.readWrapped(decodedSurface(sliceOf(surface, at, this.lineEnd)), this.frames);
      return this.lineEnd;
    }
    const length = closingQuote(text.slice(start, this.lineEnd), 0, opener === '“' ? '”' : opener.slice(-1));
    const end = length < 0 ? this.lineEnd : start + length;
    const value = decodedSurface(sliceOf(surface, start, end));
    if (length >= 0 && this.frames.length > 0 && this.key === undefined && matchAt(AFTER_KEY, text, end + 1)) {
      this.key = (ATTRIBUTE_VALUE.test(value.text) && this.attribute) || value.text;
      if (this.frame.isPrivate || !isFieldName(value.text)) this.found.names.push(value);
      else if (this.frame.key === 'properties') this.found.properties.add(value.text);
    } else this.readValue(value);
    if (length < 0) this.frames = [];
    return end + 1;
  }

  private readValue(value: Surface): void {
    const { frame } = this;
    const key = this.takeKey();
    if (key === 'key') this.attribute = ATTRIBUTE.test(value.text) ? value.text : undefined;
    const isAttribute = key === 'key' && this.attribute !== undefined;
    if (!frame.isPrivate && (isAttribute || isStructure(frame.key, key, value.text))) return;
    const isProse =
      key === '' ||
      (isProseKey(key) && !DATA_URL.test(value.text)) ||
      (!isTextKey(key) && HOLDS_CAPTURE.test(value.text));
    if (isProse && !frame.isPrivate) this.readWrapped(value, []);
    else this.addValue(key, value);
  }

  private readWrapped(inner: Surface, frames: Frame[]): void {
    if (this.depth === MAX_WRAPPERS) {
      this.addValue('', inner);
      return;
    }
    const scan = new Scan(inner, this.found, this.depth + 1);
    scan.frames = frames;
    scan.run();
  }

  private addValue(key: string, value: Surface): void {
    const { values } = this.found;
    if (!values.get(key)?.push(value)) values.set(key, [value]);
  }
}

export function findPrivateText(surfaces: readonly Surface[]): PrivateText {
  const found: PrivateText = { values: new Map(), words: [], names: [], properties: new Set() };
  for (const surface of surfaces) new Scan(surface, found, 0).run();
  return found;
}
