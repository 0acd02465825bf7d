// Finds the users' text in JSON, printed objects and log lines alike. It needs no valid syntax: what it does not
// recognize as structure is private, so a mistake hides too much rather than too little.
import { closingQuote } from '../../base/json';
import { storedUrl } from '../../exchanges/wire/public-http';
import { isModelUrl } from '../../protocols/model-calls';
import { isKnownKey, isSchemaMap, isSureType, type Place, placeOf, SURE, signOfKey } from './fields';
import { Frame } from './frame';
import { decodedSurface, type Surface, sliceOf } from './surface';
import { DATA_URL_START, isFieldName, isLogNumber, isLogWord, isProseKey, isTextKey } from './vocabulary';

export interface PrivateText {
  /** String values by their key, in the order of the input. */
  values: Map<string, Surface[]>;
  /** Words outside of strings, or in a message. */
  words: Surface[];
  /** Keys, numbers and ids that are private. */
  names: Surface[];
  /** The properties that schemas declare. They stay in arguments too, which must still match. */
  properties: Set<string>;
}

/** A key or a value that is public only if its object turns out to be in this place. */
interface Doubt {
  frame: Frame;
  place: Place;
  part: Surface;
  isProperty?: boolean;
}

/** What the scans of one capture share. */
interface Memory {
  doubts: Doubt[];
  /** The last value of each key. The events of a stream repeat most of theirs. */
  lastValues: Map<string, { holder: string; value: string; place: Place }>;
}

const MAX_WRAPPERS = 8;
/** Outside of any brackets. It gets no signs. */
const LINE = new Frame();
/** Its groups have no names, which would double the time of a match. */
const TOKEN = new RegExp(
  [
    // A colour, the size line of an HTTP chunk, a date or a time.
    String.raw`(\x1b\[[\d;]*m|(?<=\n)[\da-f]{1,4}(?=\r?\n)|\d{4}[-/]\d\d[-/]\d\d(?![\d-])T?|\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?)`,
    String.raw`((?:https?:/|(?<![\w/]))/[^\s"'${'`'}<>\\]+)`,
    String.raw`(\\?"|“|(?<!\w)b?['${'`'}])`,
    String.raw`([{[(}\]),\n])`,
    String.raw`(\d+(?:\.\d+)?)(?:[eE][+-]?\d+)?(?![\w-])`,
    String.raw`([a-zA-Z_][\w-]{0,80}(?==|:(?!//)))`,
    String.raw`(?:\w|[^\0-\x7f\s“”])+`,
  ].join('|'),
  'g',
);
const PUNCTUATION = '{[(}]),\n';
const AFTER_KEY = /\s{0,4}(?::|=>)/y;
const BARE_VALUE = /[:=] ?([\w.:/+-]+)(?![^\s,;)\]}])/y;
/** An event or a record starts here, so whatever was open before it has broken off. */
const NEW_RECORD = /\n\{"|data: ?\{"/y;
/** An event of a stream is a protocol's, even if it is cut or its type is new. */
const AFTER_DATA = /(?<=(?:^|\n)data: ?)/y;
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
  /** Where the value of the last key without quotes starts. */
  private valueStart = -1;

  constructor(
    private readonly surface: Surface,
    private readonly found: PrivateText,
    private readonly memory: Memory,
    private readonly depth: number,
  ) {}

  run(): void {
    const { text } = this.surface;
    // Most of a capture is JSON's punctuation, which needs no search.
    for (let at = 0; at < text.length;) {
      const character = text[at] as string;
      if (character === '"') at = this.readString(character, at);
      else if (character === ' ' || character === ':') at++;
      else if (PUNCTUATION.includes(character)) this.readPunctuation(character, at++);
      else {
        const token = matchAt(TOKEN, text, at);
        at = token ? this.read(token) : text.length;
      }
    }
  }

  private get frame(): Frame {
    return this.frames.at(-1) ?? LINE;
  }

  /** The key of the value that comes now. The items of a list have the list's. */
  private takeKey(): string {
    const key = this.key ?? this.frame.key;
    this.key = undefined;
    return key;
  }

  /** Gives the offset at which to go on. */
  private read(match: RegExpExecArray): number {
    const { 0: token, 1: kept, 2: url, 3: quote, 4: punctuation, 5: number, 6: name, index: start } = match;
    const { surface } = this;
    const end = start + token.length;
    if (token === 'data' && matchAt(NEW_RECORD, surface.text, start)) this.frames = [];
    if (quote) return this.readString(token, start);
    if (name) return this.readName(token, start);
    if (url) this.readUrl(sliceOf(surface, start, end));
    else if (punctuation) this.readPunctuation(token, start);
    else if (number) this.readNumber(sliceOf(surface, start, start + number.length), start);
    else if (!kept) {
      if (this.frames.length > 0 && /^(?:true|false|null|none)$/i.test(token)) this.key = undefined;
      const isClass = surface.text[end] === '(' && /^[A-Z]\w+$/.test(token);
      if (!isClass && !isLogWord(token)) this.found.words.push(sliceOf(surface, start, end));
    }
    return end;
  }

  private readPunctuation(character: string, at: number): void {
    if ('{[('.includes(character)) this.open(character, at);
    else if (character === '\n') {
      if (matchAt(NEW_RECORD, this.surface.text, at)) this.frames = [];
      if (this.frames.length === 0) this.key = undefined;
    } else {
      if (character !== ',') this.frames.pop();
      this.key = undefined;
    }
  }

  private open(bracket: string, at: number): void {
    const frame = new Frame(this.takeKey(), bracket === '[', this.frames.at(-1));
    if (this.frames.length === 0 && matchAt(AFTER_DATA, this.surface.text, at)) frame.addSign(SURE);
    this.frames.push(frame);
  }

  private placeOf(key: string, value: string): Place {
    const { lastValues } = this.memory;
    const holder = this.frame.key;
    const last = lastValues.get(key);
    if (last?.value === value && last.holder === holder) return last.place;
    const place = placeOf(holder, key, value);
    lastValues.set(key, { holder, value, place });
    return place;
  }

  private keepIn(place: Place, part: Surface): void {
    const { frame } = this;
    if (place === 'nowhere') this.found.names.push(part);
    else if (!frame.isIn(place)) this.memory.doubts.push({ frame, place, part });
  }

  private readNumber(number: Surface, at: number): void {
    const { frame, key = '' } = this;
    const isNamed = at === this.valueStart && !isLogWord(key);
    const name = frame === LINE ? (isNamed ? key : '') : this.takeKey();
    if (name !== '' || frame.isPrivate) this.keepIn(this.placeOf(name, number.text), number);
    else if (!isLogNumber(number.text)) this.found.words.push(number);
  }

  private readKey(key: Surface): void {
    const { frame } = this;
    if (frame !== LINE && !frame.isProtocol) frame.addSign(signOfKey(key.text));
    if (!isFieldName(key.text)) this.keepIn('nowhere', key);
    else if (isSchemaMap(frame.key) && !frame.isPrivate)
      this.memory.doubts.push({ frame, place: 'protocol', part: key, isProperty: true });
    else if (!frame.isIn('record')) this.keepIn(isKnownKey(key.text) ? 'anywhere' : 'record', key);
  }

  /** A key without quotes: `event: ping`, `request_id=a1`, `{ role: 'user' }`. */
  private readName(name: string, start: number): number {
    const { surface, frame } = this;
    const { text } = surface;
    const end = start + name.length;
    // One JSON value may go on over several `data:` lines.
    if (name === 'data' && frame !== LINE && text[start - 1] === '\n') return end;
    const [whole = '', value = ''] = matchAt(BARE_VALUE, text, end) ?? [];
    const isEventName = name === 'event' && (start === 0 || text[start - 1] === '\n') && isFieldName(value);
    const hasStructure = isEventName || frame.isIn(this.placeOf(name, value));
    const isField = /^[a-z_]/.test(name) && (frame !== LINE || text[end] === '=');
    if (isField) this.readKey(sliceOf(surface, start, end));
    else if (frame.isPrivate || !(hasStructure || isLogWord(name))) this.found.words.push(sliceOf(surface, start, end));
    this.key = hasStructure ? undefined : name;
    this.valueStart = end + (text[end + 1] === ' ' ? 2 : 1);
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
    if (
      length >= 0 &&
      this.frames.length > 0 &&
      this.key === undefined &&
      (text[end + 1] === ':' || matchAt(AFTER_KEY, text, end + 1))
    ) {
      this.key = (ATTRIBUTE_VALUE.test(value.text) && this.attribute) || value.text;
      if (!ATTRIBUTE_VALUE.test(value.text) || this.frame.isPrivate) this.readKey(value);
    } else this.readValue(value);
    if (length < 0) this.frames = [];
    return end + 1;
  }

  private readValue(value: Surface): void {
    const { frame } = this;
    const key = this.takeKey();
    if (key === 'key') this.attribute = ATTRIBUTE.test(value.text) ? value.text : undefined;
    const isAttribute = key === 'key' && this.attribute !== undefined;
    if (isAttribute && !frame.isPrivate && frame.key === 'attributes') return;
    if (frame !== LINE && isSureType(key, value.text)) frame.addSign(SURE);
    const place = frame.isPrivate ? 'nowhere' : this.placeOf(key, value.text);
    if (place !== 'nowhere') {
      this.keepIn(place, value);
      return;
    }
    const isProse =
      key === '' ||
      (isProseKey(key) && (!frame.isFreeMap || key === 'raw') && !DATA_URL.test(value.text)) ||
      (!isTextKey(key) && HOLDS_CAPTURE.test(value.text));
    if (isProse && !frame.isPrivate) this.readWrapped(value, []);
    else this.addValue(key, value);
  }

  private readWrapped(inner: Surface, frames: Frame[]): void {
    if (this.depth === MAX_WRAPPERS) {
      this.addValue('', inner);
      return;
    }
    const scan = new Scan(inner, this.found, this.memory, this.depth + 1);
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
  const memory: Memory = { doubts: [], lastValues: new Map() };
  for (const surface of surfaces) new Scan(surface, found, memory, 0).run();
  for (const { frame, place, part, isProperty } of memory.doubts) {
    if (!frame.isIn(place)) found.names.push(part);
    else if (isProperty) found.properties.add(part.text);
  }
  return found;
}
