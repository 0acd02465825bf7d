import { isEscaped } from '../base/json';
import { MAX_NESTING } from '../base/limits';
import { endOfString, type StringOpening, stringAsJson, withoutPartialEscape } from './strings';
import { readPrintedToken } from './tokens';
import type { CapturedValue, Repair } from './types';

export type LiteralProgress = 'closed' | 'open' | 'broken' | 'too-deep';

/** `c` is a call such as `Choice(index=0)`, and `r` a record without brackets such as `id='a' index=0`. */
type Bracket = '{' | '[' | '(' | 'c' | 'r';

interface KeyChain {
  key: string;
  outer: KeyChain | undefined;
}

interface LiteralState {
  /** The open brackets, the innermost last. */
  brackets: string;
  expects: 'key' | 'colon' | 'value' | 'comma';
  /** What goes before the next value. It is written with that value, so that the output can be closed anywhere. */
  comma: string;
  key: string;
  string: (StringOpening & { raw: string }) | undefined;
  /** A word or an escape at the end of the last line, which the next may complete. */
  carry: string;
  /** Something that JSON lacks was seen, so bare words and adjacent strings are no sign of damage. */
  isForeign: boolean;
  repairs: readonly Repair[];
  collapsed: readonly string[];
  /** The keys of the open brackets, the innermost first. */
  path: KeyChain | undefined;
  /** The key that was written last in the innermost bracket. */
  lastKey: string;
  /** The length of the output. */
  length: number;
}

const CLOSERS: Record<Bracket, string> = { '{': '}', '[': ']', '(': ')', c: ')', r: '' };
const MAX_COLLAPSED_KEYS = 50;
const SPACE = /[\s\u200b]*/y;
const QUOTE = /(?:(b)|u)?("""|["'`“”])/y;
const CALL = /[A-Za-z_][\w.]{0,80}(?:\[[\w., ]{1,80}\])?\(/y;
const KEYWORD = /([A-Za-z_]\w{0,80})=(?!=)/y;
const BARE_KEY = /(?:[\w$]{1,80}|\[?Symbol\([^()]{0,80}\)\]?)(?=\s*(?::|$))/y;
const BARE_WORD = /(?:[A-Za-z_]\w{0,80}\.){0,8}([A-Za-z_]\w{0,80})/y;
const LAST_WORD = /[\w.+-]{1,80}$/y;

function afterSpace(text: string, from: number): number {
  if (from >= text.length || (text.charCodeAt(from) > 0x20 && text.charCodeAt(from) < 0x7f)) return from;
  SPACE.lastIndex = from;
  SPACE.test(text);
  return SPACE.lastIndex;
}

const opensString = (text: string, at: number): boolean => text[at] === '"' || matchAt(QUOTE, text, at) !== null;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/**
 * Translates one printed value to JSON text, a line at a time: JSON itself, a Python literal or repr, the output
 * of console.log, or JSON with typographic quotes. Nothing is evaluated, and numbers keep their digits.
 */
export class LiteralReader {
  /** Where the last line was left: after the value, or at the token that does not fit. */
  stop = 0;
  private readonly output: string[] = [];
  private state: LiteralState = {
    brackets: '',
    expects: 'value',
    comma: '',
    key: '',
    string: undefined,
    carry: '',
    isForeign: false,
    repairs: [],
    collapsed: [],
    path: undefined,
    lastKey: '',
    length: 0,
  };

  /** @param onToken Told the offsets in the output and in the line of each key, value and bracket. */
  constructor(private readonly onToken: (offset: number, column: number) => void) {}

  get length(): number {
    return this.state.length + (this.state.string?.raw.length ?? 0);
  }

  get repairsMade(): Pick<CapturedValue, 'repairs' | 'collapsed'> {
    const { repairs, collapsed } = this.state;
    return { ...(repairs.length > 0 && { repairs }), ...(collapsed.length > 0 && { collapsed }) };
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
    this.state = { ...state };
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
    const { brackets, string, expects, comma, key } = this.state;
    const whole = this.output.join('');
    if (brackets === '') return { json: whole };
    const text =
      string && expects === 'value' ? comma + key + stringAsJson(withoutPartialEscape(string.raw), string) : '';
    const closers = [...brackets].reverse().map((bracket) => ('[('.includes(bracket) ? ']' : '}'));
    return { json: whole + text + closers.join(''), cutAt: whole.length + Math.max(text.length - 1, 0) };
  }

  read(line: string, from: number): LiteralProgress {
    const { state } = this;
    const shift = state.carry ? from - state.carry.length : 0;
    const text = state.carry ? state.carry + line.slice(from) : line;
    let at = state.carry ? 0 : from;
    state.carry = '';
    if (state.string) at = this.readString(text, at, state.string);
    for (;;) {
      at = afterSpace(text, at);
      this.stop = at + shift;
      const next = at < text.length ? this.readToken(text, at, shift) : -1;
      if (next < 0) {
        if (state.brackets !== 'r' || state.string) return at < text.length ? 'broken' : 'open';
        this.close();
        return 'closed';
      }
      if (state.brackets.length > MAX_NESTING) return 'too-deep';
      at = next;
      this.stop = at + shift;
      if (state.brackets === '') return this.output.length > 0 ? 'closed' : 'broken';
    }
  }

  /** Gives the end of the token at `at`, or -1 if it does not fit. */
  private readToken(text: string, at: number, shift: number): number {
    const { state } = this;
    const character = text.charAt(at);
    const bracket = state.brackets.at(-1) as Bracket | undefined;
    if (state.expects === 'colon') {
      const length = character === ':' ? 1 : text.startsWith('=>', at) ? 2 : 0;
      if (length > 0) state.expects = 'value';
      return length > 0 ? at + length : -1;
    }
    if (bracket && character === CLOSERS[bracket] && state.key === '') {
      this.onToken(state.length, at + shift);
      this.close();
      return at + 1;
    }
    if (character === ',' && state.key === '' && (state.expects === 'comma' || state.isForeign)) {
      state.expects = bracket === '[' || bracket === '(' ? 'value' : 'key';
      return at + 1;
    }
    if (state.expects === 'comma') return this.readAfterValue(text, at);
    if (
      state.brackets.length > (state.brackets[0] === 'r' ? 1 : 0) &&
      character !== '"' &&
      matchAt(LAST_WORD, text, at)
    ) {
      state.carry = text.slice(at);
      return text.length;
    }
    this.onToken(state.length + state.comma.length + state.key.length, at + shift);
    return state.expects === 'key' ? this.readKey(text, at) : this.readValue(text, at);
  }

  private readAfterValue(text: string, at: number): number {
    const { state } = this;
    if (state.brackets === 'r') return matchAt(KEYWORD, text, at) ? this.readKey(text, at) : -1;
    // Node continues a long string with a plus sign, and Python's pprint with another string.
    if (state.isForeign && this.output.at(-1)?.endsWith('"')) {
      if (text[at] === '+') return at + 1;
      if (opensString(text, at)) return this.openString(text, at);
    }
    return this.skipToken(text, at);
  }

  private readKey(text: string, at: number): number {
    const { state } = this;
    if (!state.brackets.endsWith('{')) {
      const keyword = matchAt(KEYWORD, text, at);
      state.key = `"${keyword?.[1] ?? this.output.length}":`;
      state.expects = 'value';
      return at + (keyword?.[0].length ?? 0);
    }
    if (opensString(text, at)) return this.openString(text, at);
    const bare = state.isForeign || state.length === 1 ? matchAt(BARE_KEY, text, at) : null;
    if (!bare) return this.skipToken(text, at);
    state.isForeign = true;
    state.key = `${JSON.stringify(bare[0])}:`;
    state.expects = 'colon';
    return at + bare[0].length;
  }

  private readValue(text: string, at: number): number {
    const { state } = this;
    const character = text.charAt(at);
    if (state.brackets === '' && matchAt(KEYWORD, text, at)) return this.open('r', at, 0);
    if (character === '{' || character === '(') return this.open(character, at, 1);
    if (opensString(text, at)) return this.openString(text, at);
    const token = readPrintedToken(text, at);
    if (token) {
      if (token.omission) this.omit(token.omission);
      if (token.json !== undefined) this.write(token.json);
      else if (token.omission && state.key) this.write('null');
      return at + token.length;
    }
    if (character === '[') return this.open('[', at, 1);
    const call = matchAt(CALL, text, at);
    if (call) return this.open('c', at, call[0].length);
    const word = state.isForeign ? matchAt(BARE_WORD, text, at) : null;
    if (word) this.write(`"${word[1]}"`);
    return word ? at + word[0].length : -1;
  }

  private skipToken(text: string, at: number): number {
    const token = readPrintedToken(text, at);
    if (!token || token.json !== undefined) return -1;
    if (token.omission) this.omit(token.omission);
    return at + token.length;
  }

  private omit(omission: 'collapsed' | 'elided'): void {
    const { state } = this;
    const keys = [state.key || (state.expects === 'comma' ? state.lastKey : '')];
    for (let step = state.path; step; step = step.outer) keys.unshift(step.key);
    const key = keys
      .filter(Boolean)
      .map((written) => written.slice(1, -2))
      .join('.');
    state.isForeign = true;
    if (omission === 'elided') this.repair(omission);
    else if (!state.collapsed.includes(key) && state.collapsed.length < MAX_COLLAPSED_KEYS)
      state.collapsed = [...state.collapsed, key];
  }

  private openString(text: string, at: number): number {
    const { state } = this;
    // In JSON, three quotes are damage, and a string that they opened would swallow the events that follow.
    const isJson = text[at] === '"' && !state.isForeign;
    const [opening = '', bytes, mark = ''] = isJson ? ['"', '', '"'] : (matchAt(QUOTE, text, at) ?? []);
    const isTypographic = '“”'.includes(mark) || (mark === '"' && state.repairs.includes('typographic-quotes'));
    if (isTypographic) this.repair('typographic-quotes');
    else if (opening !== '"') state.isForeign = true;
    const string = { quote: isTypographic ? '“' : mark, isBytes: bytes === 'b', raw: '' };
    return this.readString(text, at + opening.length, string);
  }

  private readString(text: string, from: number, string: StringOpening & { raw: string }): number {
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
      state.key = `${json}:`;
      state.expects = 'colon';
    } else if (state.expects === 'comma') {
      this.output.push(`${this.output.pop()?.slice(0, -1)}`, json.slice(1));
      state.length += json.length - 2;
    } else this.write(json);
    return end + string.quote.length;
  }

  private open(bracket: Bracket, at: number, length: number): number {
    const { state } = this;
    const isList = bracket === '[' || bracket === '(';
    state.path = { key: state.key, outer: state.path };
    this.write(isList ? '[' : '{');
    state.brackets += bracket;
    state.isForeign ||= bracket === 'c' || bracket === 'r';
    state.expects = isList ? 'value' : 'key';
    state.comma = '';
    return at + length;
  }

  private close(): void {
    const { state } = this;
    state.comma = '';
    state.key = '';
    this.write('[('.includes(state.brackets.slice(-1)) ? ']' : '}');
    state.brackets = state.brackets.slice(0, -1);
    state.path = state.path?.outer;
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
