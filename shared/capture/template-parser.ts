import { parseJson } from '../base/json';

/** The text of a JSON value with holes where similar values differ: `{"delta":{"content":▯}}`. */
interface JsonTemplate {
  /** The tokens of the text, with `undefined` in each hole. */
  tokens: (string | undefined)[];
  /** The text before each hole, and after the last up to the closing brace. */
  literals: string[];
  build(holeValues: unknown[]): unknown;
}

const MAX_LENGTH = 2000;
const MAX_HOLES = 12;
const MAX_BACKOFF = 512;
/** After this many matches, a template has saved more time than it cost to build. */
const WORTHWHILE_HITS = 16;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|[^"\d-]+/g;
const MARK = '\u0000';
/** V8 copies a slice up to this length. A longer one would keep its whole chunk alive. */
const LONGEST_COPIED_SLICE = 12;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SPACE = 0x20;
const ZERO = 0x30;
/** The escapes that are common in a reply, by the code of their second character. */
const ESCAPES = new Map([...'nt"\\'].map((letter) => [letter.charCodeAt(0), parseJson(`"\\${letter}"`) as string]));

/**
 * Parses JSON objects as `JSON.parse` does, but faster where each differs from the last only in a few strings and
 * counters, as the events of a stream do. The objects may share the parts that did not differ.
 */
export class TemplateParser {
  private template: JsonTemplate | undefined;
  private lastMiss = '';
  /** The tokens of `lastMiss`, if they were needed. */
  private lastTokens: string[] | undefined;
  private hits = 0;
  /** How many misses to skip between attempts to build a template. It grows while the attempts fail. */
  private backoff = 1;
  private wait = 1;
  private readonly holeValues: unknown[] = [];

  /** Gives `undefined` for what is not JSON. */
  parse(json: string): unknown {
    const { template } = this;
    if (template && fill(template.literals, json, this.holeValues)) {
      this.hits++;
      return template.build(this.holeValues);
    }
    const value = parseJson(json);
    if (value !== undefined && json.length <= MAX_LENGTH) this.learn(json);
    return value;
  }

  private learn(json: string): void {
    const { lastMiss, lastTokens, template } = this;
    this.lastMiss = json;
    this.lastTokens = undefined;
    if (this.hits >= WORTHWHILE_HITS) [this.backoff, this.wait] = [1, 0];
    this.hits = 0;
    if (this.wait-- > 0) return;
    this.backoff = Math.min(this.backoff * 1.5, MAX_BACKOFF);
    this.wait = Math.floor(this.backoff) - 1;
    if (json.includes('\\u0000')) return;
    const tokens = tokensOf(json);
    this.lastTokens = tokens;
    this.template =
      (template && templateOf(tokens, template.tokens)) ??
      templateOf(tokens, lastTokens ?? tokensOf(lastMiss)) ??
      template;
  }
}

// Some hosts pad an event with spaces before its closing brace.
const tokensOf = (json: string): string[] => (json.endsWith('}') && json.slice(0, -1).trimEnd().match(TOKEN)) || [];
const isScalar = (token: string | undefined): boolean => token === undefined || /^["\d]/.test(token);

function templateOf(tokens: string[], others: (string | undefined)[]): JsonTemplate | undefined {
  if (tokens.length === 0 || tokens.length !== others.length) return undefined;
  const literals = [''];
  const holed: JsonTemplate['tokens'] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as string;
    const isSame = token === others[index];
    if (!isSame && !(isScalar(token) && isScalar(others[index]))) return undefined;
    if (isSame) literals[literals.length - 1] += token;
    else literals.push('');
    holed.push(isSame ? token : undefined);
  }
  if (literals.length - 1 > MAX_HOLES) return undefined;
  // A mark in each hole shows where it ends up. One that is a key, or under a duplicate key, is never found.
  const marked = literals.reduce((text, literal, index) => `${text}"\\u0000${index - 1}"${literal}`);
  const found = new Set<number>();
  const build = builderOf(parseJson(`${marked}}`), found);
  return build && found.size === literals.length - 1 ? { tokens: holed, literals, build } : undefined;
}

type Cloner = (value: object) => object;
const cloneList: Cloner = (list) => (list as unknown[]).slice();
/** V8 clones six times faster at a place in the code that has seen few shapes, so the shapes are spread over several. */
const CLONERS: Cloner[] = [
  (value) => ({ ...value }),
  (value) => ({ ...value }),
  (value) => ({ ...value }),
  (value) => ({ ...value }),
  (value) => ({ ...value }),
  (value) => ({ ...value }),
  (value) => ({ ...value }),
  (value) => ({ ...value }),
  (value) => ({ ...value }),
  (value) => ({ ...value }),
  (value) => ({ ...value }),
];

/** Gives a function that copies the objects on the path to each hole, or nothing if the value has none. */
function builderOf(value: unknown, found: Set<number>): JsonTemplate['build'] | undefined {
  if (typeof value === 'string' && value[0] === MARK) {
    const index = Number(value.slice(1));
    found.add(index);
    return (holeValues) => holeValues[index];
  }
  if (typeof value !== 'object' || value === null) return undefined;
  const isList = Array.isArray(value);
  let build: JsonTemplate['build'] | undefined;
  for (const [name, member] of Object.entries(value)) {
    const buildMember = builderOf(member, found);
    if (!buildMember) continue;
    const key = isList ? Number(name) : name;
    const clone = (isList ? cloneList : CLONERS[Object.keys(value).join().length % CLONERS.length]) as Cloner;
    const buildRest = build;
    build = (holeValues) => {
      const copy = (buildRest ? buildRest(holeValues) : clone(value)) as Record<string, unknown>;
      copy[key] = buildMember(holeValues);
      return copy;
    };
  }
  return build;
}

/** Reads the string or whole number in each hole, and says whether the text fits the template. */
function fill(literals: string[], json: string, holeValues: unknown[]): boolean {
  let at = 0;
  for (let index = 0; ; index++) {
    const literal = literals[index] as string;
    if (json.slice(at, at + literal.length) !== literal) return false;
    at += literal.length;
    if (index === literals.length - 1) break;
    at =
      json.charCodeAt(at) === QUOTE ? fillString(json, at, holeValues, index) : fillNumber(json, at, holeValues, index);
    if (at < 0) return false;
  }
  while (json.charCodeAt(at) === SPACE) at++;
  return at === json.length - 1 && json[at] === '}';
}

function fillString(json: string, start: number, holeValues: unknown[], index: number): number {
  // A short string is put together here, as a call of `JSON.parse` would take longer.
  let text: string | undefined = '';
  let from = start + 1;
  const lastShort = from + 2 * LONGEST_COPIED_SLICE;
  for (let at = from; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code < SPACE) break;
    if (code === BACKSLASH) {
      const character = at < lastShort ? ESCAPES.get(json.charCodeAt(at + 1)) : undefined;
      text = text === undefined || character === undefined ? undefined : text + copyOf(json, from, at) + character;
      from = ++at + 1;
    } else if (code === QUOTE) {
      const isShort = text !== undefined && at <= lastShort;
      holeValues[index] = isShort ? text + copyOf(json, from, at) : parseJson(json.slice(start, at + 1));
      return holeValues[index] === undefined ? -1 : at + 1;
    }
  }
  return -1;
}

function copyOf(text: string, start: number, end: number): string {
  const middle = start + LONGEST_COPIED_SLICE;
  return end <= middle ? text.slice(start, end) : text.slice(start, middle) + text.slice(middle, end);
}

function fillNumber(json: string, start: number, holeValues: unknown[], index: number): number {
  let number = 0;
  let at = start;
  for (let digit = json.charCodeAt(at) - ZERO; digit >= 0 && digit <= 9; digit = json.charCodeAt(++at) - ZERO) {
    number = number * 10 + digit;
  }
  holeValues[index] = number;
  const length = at - start;
  return length === 1 || (length > 1 && length < 16 && json.charCodeAt(start) !== ZERO) ? at : -1;
}
