import { isEscaped } from '../base/json';
import { MAX_NESTING } from '../base/limits';
import { afterSpace, endOfMatch, isWordCode } from './characters';
import {
  type Bracket,
  INITIAL_STATE,
  type LiteralState,
  type OpenString,
  outwardFrom,
  readsAlike,
} from './literal-state';
import {
  endOfString,
  JSON_OPENING,
  openingAt,
  quoted,
  type StringOpening,
  stringAsJson,
  withoutPartialEscape,
} from './strings';
import { readPrintedToken } from './tokens';
import type { CapturedValue, Repair } from './types';

export type LiteralProgress = 'closed' | 'open' | 'broken' | 'too-deep';

/** What one line of a value was translated to. Most lines of the next event are the same. */
export interface KnownLine {
  text: string;
  before: LiteralState;
  after: LiteralState;
  /** The number of pieces in the output before it. */
  position: number;
  pieces: string[];
  tokens: Token[];
  progress: LiteralProgress;
  stop: number;
}

/** Where a key, a value or a bracket stands, from the start of its line in the output and in the text. */
export interface Token {
  offset: number;
  column: number;
}

const MAX_KNOWN_LINES = 200;
const MAX_KNOWN_LENGTH = 200;
const MAX_COLLAPSED_KEYS = 50;
const CALL = /[A-Za-z_][\w.]{0,80}(?:\[[\w., ]{1,80}\])?\(/y;
const KEYWORD = /[A-Za-z_]\w{0,80}=(?!=)/y;
const BARE_KEY = /(?:[\w$]{1,80}|\[?Symbol\([^()]{0,80}\)\]?)(?=\s*(?::|$))/y;
const BARE_WORD = /(?:[A-Za-z_]\w{0,80}\.){0,8}[A-Za-z_]\w{0,80}/y;
const LAST_WORD = /[\w.+-]{1,80}$/y;

/**
 * Translates one printed value to JSON text, a line at a time: JSON itself, a Python literal or repr, the output
 * of console.log, or JSON with typographic quotes. Nothing is evaluated, and numbers keep their digits.
 */
export class LiteralReader {
  /** Where the last line was left: after the value, or at the token that does not fit. */
  stop = 0;
  /** The tokens of the last line. */
  tokens: Token[] = [];
  /** The length of the output before the last line. */
  lineOffset = 0;
  private readonly output: string[] = [];
  private state: LiteralState = { ...INITIAL_STATE };
  private lineCount = 0;

  /** @param known The lines of earlier values, by their number in the value. This reader updates them. */
  constructor(private readonly known: KnownLine[] = []) {}

  get length(): number {
    return this.state.length + (this.state.string?.raw.length ?? 0);
  }

  get repairsMade(): Pick<CapturedValue, 'repairs' | 'collapsed'> {
    const { repairs, collapsed } = this.state;
    return {
      repairs: repairs.length > 0 ? repairs : undefined,
      collapsed: collapsed.length > 0 ? collapsed : undefined,
    };
  }

  /** The quote of the string that the last line ended in. */
  get openQuote(): string | undefined {
    return this.state.string?.quote;
  }

  /** Gives a function that takes back whatever is read after this call. */
  checkpoint(): () => void {
    const { state, output } = this;
    const { length } = output;
    const last = output.at(-1);
    return (): void => {
      this.state = state;
      output.length = length;
      if (last !== undefined) output[length - 1] = last;
    };
  }

  repair(repair: Repair): void {
    if (!this.state.repairs.includes(repair)) this.state.repairs = [...this.state.repairs, repair];
  }

  /** The JSON text, closed by us from `cutAt` on if the value broke off. */
  result(): { json: string; cutAt?: number } {
    const { innermost, string, expects, comma, key } = this.state;
    const whole = this.output.join('');
    if (!innermost) return { json: whole };
    const text =
      string && expects === 'value' ? comma + key + stringAsJson(withoutPartialEscape(string.raw), string) : '';
    const closers = outwardFrom(innermost).map(({ isList }) => (isList ? ']' : '}'));
    return { json: whole + text + closers.join(''), cutAt: whole.length + Math.max(text.length - 1, 0) };
  }

  /** Reads a line, without its log prefix. */
  read(text: string): LiteralProgress {
    const { state: before, output } = this;
    const number = this.lineCount++;
    const position = output.length;
    const known = this.known[number];
    this.lineOffset = before.length;
    if (known?.text === text && known.position === position && readsAlike(known.before, before))
      return this.repeat(known);

    const last = output[position - 1];
    this.state = { ...before };
    this.tokens = [];
    const progress = this.translate(text);
    // A line that continues a string changes the output before it, or is broken if that is no string.
    const standsAlone = output[position - 1] === last && progress !== 'broken';
    if (standsAlone && number < MAX_KNOWN_LINES && text.length <= MAX_KNOWN_LENGTH) {
      const { tokens, stop, state } = this;
      const pieces = output.slice(position);
      this.known[number] = { text, before, after: { ...state }, position, pieces, tokens, progress, stop };
    }
    return progress;
  }

  private repeat({ before, after, pieces, tokens, progress, stop }: KnownLine): LiteralProgress {
    this.state = { ...after };
    this.state.length += this.lineOffset - before.length;
    for (const piece of pieces) this.output.push(piece);
    this.tokens = tokens;
    this.stop = stop;
    return progress;
  }

  private translate(line: string): LiteralProgress {
    const { state } = this;
    const shift = 0 - state.carry.length;
    const text = state.carry + line;
    let at = 0;
    state.carry = '';
    if (state.string) at = this.readString(text, at, state.string);
    const mayEndInWord = isWordCode(text.charCodeAt(text.length - 1)) || '.+-'.includes(text.slice(-1));
    for (;;) {
      at = afterSpace(text, at);
      this.stop = at + shift;
      const next = at < text.length ? this.readToken(text, at, shift, mayEndInWord) : -1;
      if (next < 0) {
        if (state.innermost?.bracket !== 'r' || state.string) return at < text.length ? 'broken' : 'open';
        this.close();
        return 'closed';
      }
      if (state.innermost && state.innermost.depth > MAX_NESTING) return 'too-deep';
      at = next;
      this.stop = at + shift;
      if (!state.innermost) return this.output.length > 0 ? 'closed' : 'broken';
    }
  }

  /** Gives the end of the token at `at`, or -1 if it does not fit. */
  private readToken(text: string, at: number, shift: number, mayEndInWord: boolean): number {
    const { state } = this;
    const character = text.charAt(at);
    const { innermost } = state;
    if (state.expects === 'colon') {
      const length = character === ':' ? 1 : text.startsWith('=>', at) ? 2 : 0;
      if (length > 0) state.expects = 'value';
      return length > 0 ? at + length : -1;
    }
    if (character === innermost?.closer && state.key === '') {
      this.tokens.push({ offset: state.length - this.lineOffset, column: at + shift });
      this.close();
      return at + 1;
    }
    if (character === ',' && state.key === '' && (state.expects === 'comma' || state.isForeign)) {
      state.expects = innermost?.isList ? 'value' : 'key';
      return at + 1;
    }
    if (state.expects === 'comma') return this.readAfterValue(text, at);
    if (mayEndInWord && innermost?.closer && endOfMatch(LAST_WORD, text, at) >= 0) {
      state.carry = text.slice(at);
      return text.length;
    }
    const offset = state.length + state.comma.length + state.key.length - this.lineOffset;
    this.tokens.push({ offset, column: at + shift });
    return state.expects === 'key' ? this.readKey(text, at) : this.readValue(text, at);
  }

  private readAfterValue(text: string, at: number): number {
    const { state } = this;
    if (state.innermost?.bracket === 'r') return endOfMatch(KEYWORD, text, at) >= 0 ? this.readKey(text, at) : -1;
    // Node continues a long string with a plus sign, and Python's pprint with another string.
    if (state.isForeign && this.output.at(-1)?.endsWith('"')) {
      if (text[at] === '+') return at + 1;
      const opening = openingAt(text, at);
      if (opening) return this.openString(text, at, opening);
    }
    return this.skipToken(text, at);
  }

  private readKey(text: string, at: number): number {
    const { state } = this;
    if (state.innermost?.bracket !== '{') {
      const end = endOfMatch(KEYWORD, text, at);
      state.key = `"${end < 0 ? this.output.length : text.slice(at, end - 1)}":`;
      state.expects = 'value';
      return Math.max(end, at);
    }
    const opening = openingAt(text, at);
    if (opening) return this.openString(text, at, opening);
    const end = state.isForeign || state.length === 1 ? endOfMatch(BARE_KEY, text, at) : -1;
    if (end < 0) return this.skipToken(text, at);
    state.isForeign = true;
    return this.setKey(quoted(text.slice(at, end)), text, end);
  }

  /** Takes the colon too, if it stands right after the key. */
  private setKey(json: string, text: string, end: number): number {
    const hasColon = text[end] === ':';
    this.state.key = `${json}:`;
    this.state.expects = hasColon ? 'value' : 'colon';
    return hasColon ? end + 1 : end;
  }

  private readValue(text: string, at: number): number {
    const { state } = this;
    const character = text.charAt(at);
    if (!state.innermost && endOfMatch(KEYWORD, text, at) >= 0) return this.open('r', '', at);
    if (character === '{') return this.open('{', '}', at + 1);
    if (character === '(') return this.open('(', ')', at + 1);
    const opening = openingAt(text, at);
    if (opening) return this.openString(text, at, opening);
    const token = readPrintedToken(text, at);
    if (token) {
      if (token.omission) this.omit(token.omission);
      if (token.json !== undefined) this.write(token.json);
      else if (token.omission && state.key) this.write('null');
      return at + token.length;
    }
    if (character === '[') return this.open('[', ']', at + 1);
    const callEnd = endOfMatch(CALL, text, at);
    if (callEnd >= 0) return this.open('c', ')', callEnd);
    const end = state.isForeign ? endOfMatch(BARE_WORD, text, at) : -1;
    if (end >= 0) this.write(`"${text.slice(at, end).split('.').at(-1)}"`);
    return end;
  }

  private skipToken(text: string, at: number): number {
    const token = readPrintedToken(text, at);
    if (!token || token.json !== undefined) return -1;
    if (token.omission) this.omit(token.omission);
    return at + token.length;
  }

  private omit(omission: 'collapsed' | 'elided'): void {
    const { state } = this;
    const ownKey = state.key || (state.expects === 'comma' ? state.lastKey : '');
    const key = [ownKey, ...outwardFrom(state.innermost).map((open) => open.key)]
      .reverse()
      .filter(Boolean)
      .map((written) => written.slice(1, -2))
      .join('.');
    state.isForeign = true;
    if (omission === 'elided') this.repair(omission);
    else if (!state.collapsed.includes(key) && state.collapsed.length < MAX_COLLAPSED_KEYS)
      state.collapsed = [...state.collapsed, key];
  }

  private openString(text: string, at: number, found: StringOpening): number {
    const { state } = this;
    // In JSON, three quotes are damage, and a string that they opened would swallow the events that follow.
    const { quote, isBytes, length } = text[at] === '"' && !state.isForeign ? JSON_OPENING : found;
    const isTypographic =
      quote === '“' || (quote === '"' && state.repairs.length > 0 && state.repairs.includes('typographic-quotes'));
    if (isTypographic) this.repair('typographic-quotes');
    else if (quote !== '"' || length > 1) state.isForeign = true;
    return this.readString(text, at + length, { quote: isTypographic ? '“' : quote, isBytes, raw: '' });
  }

  private readString(text: string, from: number, string: OpenString): number {
    const { state } = this;
    const end = endOfString(text, from, string.quote, state.expects === 'key');
    if (end < 0) {
      const isMultiline = string.quote === '"""';
      state.carry = !isMultiline && isEscaped(text, from, text.length) ? '\\' : '';
      const piece = text.slice(from, text.length - state.carry.length);
      state.string = { ...string, raw: string.raw + piece + (isMultiline ? '\n' : '') };
      return text.length;
    }
    const json = stringAsJson(string.raw + text.slice(from, end), string);
    state.string = undefined;
    if (state.expects === 'key') {
      return this.setKey(json, text, end + string.quote.length);
    }
    if (state.expects === 'comma') {
      this.output.push(`${this.output.pop()?.slice(0, -1)}`, json.slice(1));
      state.length += json.length - 2;
    } else this.write(json);
    return end + string.quote.length;
  }

  private open(bracket: Bracket, closer: string, end: number): number {
    const { state } = this;
    const isList = bracket === '[' || bracket === '(';
    const { key, innermost: outer } = state;
    state.innermost = { bracket, closer, isList, key, depth: (outer?.depth ?? 0) + 1, outer };
    this.write(isList ? '[' : '{');
    state.isForeign ||= bracket === 'c' || bracket === 'r';
    state.expects = isList ? 'value' : 'key';
    state.comma = '';
    return end;
  }

  private close(): void {
    const { state } = this;
    state.comma = '';
    state.key = '';
    this.write(state.innermost?.isList ? ']' : '}');
    state.innermost = state.innermost?.outer;
  }

  private write(json: string): void {
    const { state } = this;
    const piece = state.comma + state.key + json;
    this.output.push(piece);
    state.length += piece.length;
    state.comma = ',';
    state.lastKey = state.key;
    state.key = '';
    state.expects = 'comma';
  }
}
