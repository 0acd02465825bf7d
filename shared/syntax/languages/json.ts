import { createScanner, type JSONScanner } from 'jsonc-parser';
import { MAX_JSON_VALUES } from '../../base/limits';
import { defineMessages } from '../../base/message';
import { checkCount, checkNesting } from '../limit-error';
import { contentStart } from '../lines';
import { JSON_NOTATION } from '../notation';
import type { Member, Node, ObjectNode, Tree } from '../tree';
import { StringTable } from './string-table';

const EXPECTED = defineMessages('json', {
  root: 'Invalid JSON: expected an object or an array.',
  value: 'Invalid JSON: expected a value.',
  key: 'Invalid JSON: expected a key in double quotes.',
  colon: 'Invalid JSON: expected a colon.',
  comma: 'Invalid JSON: expected a comma.',
  quote: 'Invalid JSON: expected a closing quote.',
  brace: 'Invalid JSON: expected a closing brace.',
  bracket: 'Invalid JSON: expected a closing bracket.',
});

// jsonc-parser declares its token kinds as a const enum, which a bundler cannot import.
const [OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET, COMMA, COLON, NULL, TRUE] = [1, 2, 3, 4, 5, 6, 7, 8];
const [STRING, NUMBER, LINE_COMMENT, BLOCK_COMMENT, UNKNOWN, END] = [10, 11, 12, 13, 16, 17];
const UNCLOSED_STRING = 2;
const [QUOTE, BACKSLASH] = [0x22, 0x5c];
/** The token kind of each character that is a token by itself. Half of all tokens are, and they need no scanner. */
const PUNCTUATION = Uint8Array.from({ length: 128 }, (_, code) => '{}[],:'.indexOf(String.fromCharCode(code)) + 1);

const WHOLE_NUMBER = /[1-9]\d*(?![\d.eE])/y;
const VARIABLE = /\{\{[^{}\n]*\}\}|\$\{[^{}\n]*\}|\$\w+|\.\.\.|…/y;

/** Reads JSON with comments, trailing commas and template variables, and reads on past any mistake. */
class JsonReader {
  readonly tree: Tree;
  isUnbalanced = false;
  private readonly scanner: JSONScanner;
  private readonly strings: StringTable;
  private token = END;
  /** The text of a string without its quotes and escapes, or that of any other token. */
  private tokenValue = '';
  private tokenError = 0;
  private start = 0;
  private end: number;
  private previousEnd = 0;
  private indent = 0;
  private startsLine = true;
  private values = 0;

  constructor(
    private readonly text: string,
    /** When a `}` is missing, the indentation shows where each object ends. */
    private readonly closesByIndent: boolean,
  ) {
    this.tree = { text, roots: [], comments: [], notation: JSON_NOTATION };
    this.scanner = createScanner(text);
    this.strings = new StringTable(text);
    this.end = contentStart(text);
    this.advance();
    while (this.token !== END) {
      if (this.token === OPEN_BRACE || this.token === OPEN_BRACKET) this.tree.roots.push(this.value(0));
      else this.skip('root');
    }
  }

  private advance(): void {
    const { text } = this;
    this.previousEnd = this.end;
    let lineStart = -1;
    for (;;) {
      // The scanner would build a string of each run of white space, which is most of an indented file.
      let at = this.end;
      let code = 0;
      for (; at < text.length; at++) {
        code = text.charCodeAt(at);
        if (code > 32) break;
        if (code === 10 || code === 13) lineStart = at + 1;
      }
      this.start = at;
      this.end = at + 1;
      this.token =
        (code < PUNCTUATION.length && PUNCTUATION[code]) ||
        (code === QUOTE ? this.scanPlainString() : this.scanWholeNumber()) ||
        this.scan();
      if (this.token !== LINE_COMMENT && this.token !== BLOCK_COMMENT) break;
      this.tree.comments.push({ start: at, end: this.end });
    }
    this.startsLine = lineStart >= 0;
    if (this.startsLine) this.indent = this.start - lineStart;
  }

  /** Most strings have no escape. The scanner takes several times as long for them. */
  private scanPlainString(): number {
    const { text, start } = this;
    for (let at = start + 1, hash = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) {
        this.tokenValue = this.strings.slice(start + 1, at, hash);
        this.tokenError = 0;
        this.end = at + 1;
        return STRING;
      }
      if (code === BACKSLASH || code < 32) break;
      hash = (hash * 31 + code) & 0xffff;
    }
    return 0;
  }

  private scanWholeNumber(): number {
    WHOLE_NUMBER.lastIndex = this.start;
    if (!WHOLE_NUMBER.test(this.text)) return 0;
    this.end = WHOLE_NUMBER.lastIndex;
    this.tokenValue = this.text.slice(this.start, this.end);
    this.tokenError = 0;
    return NUMBER;
  }

  private scan(): number {
    const { scanner } = this;
    // On `$a$b$c…`, the scanner would read to the end again for each variable.
    if (this.text[this.start] !== '"' && this.isAtVariable()) return UNKNOWN;
    scanner.setPosition(this.start);
    const token = scanner.scan();
    this.end = scanner.getPosition();
    this.tokenValue = scanner.getTokenValue();
    this.tokenError = scanner.getTokenError();
    return token;
  }

  private expected(what: keyof typeof EXPECTED): void {
    this.tree.fault ??= {
      start: this.start,
      end: Math.min(this.start + 1, this.text.length),
      message: EXPECTED[what](),
    };
  }

  private skip(expected: keyof typeof EXPECTED): void {
    this.expected(expected);
    this.advance();
  }

  private isAtVariable(): boolean {
    VARIABLE.lastIndex = this.start;
    const isVariable = VARIABLE.test(this.text);
    if (isVariable) this.end = VARIABLE.lastIndex;
    return isVariable;
  }

  private takeVariable(): boolean {
    const mayBeOne = this.token === UNKNOWN || (this.token === OPEN_BRACE && this.text[this.start + 1] === '{');
    if (!mayBeOne || !this.isAtVariable()) return false;
    this.advance();
    return true;
  }

  private value(depth: number): Node {
    checkCount('values', ++this.values, MAX_JSON_VALUES);
    const { token, start, end, tokenValue: source, tokenError } = this;
    if (this.takeVariable()) return { kind: 'unknown', start, end: this.previousEnd };
    if (token === OPEN_BRACE) return this.object(depth + 1);
    if (token === OPEN_BRACKET) return this.array(depth + 1);
    if (token < NULL || token > NUMBER || tokenError) {
      this.skip(token === STRING && tokenError === UNCLOSED_STRING ? 'quote' : 'value');
      return { kind: 'unknown', start, end };
    }
    this.advance();
    const value =
      token === STRING ? source : token === NUMBER ? Number(source) : token === NULL ? null : token === TRUE;
    return { kind: 'scalar', start, end, value };
  }

  private isCloser(): boolean {
    return this.token === CLOSE_BRACE || this.token === CLOSE_BRACKET || this.token === END;
  }

  /** Reads the entries up to `closer`, and gives the offset at which the collection ends. */
  private entries(closer: number, depth: number, readEntry: () => void): number {
    checkNesting(depth, this.start);
    const { indent } = this;
    const hasLeft = (): boolean =>
      this.closesByIndent && depth > 1 && this.startsLine && this.indent < indent + (this.token === closer ? 0 : 1);
    this.advance();
    while (!this.isCloser() && !hasLeft()) {
      if (this.token === COMMA) this.expected('value');
      else readEntry();
      if (this.token === COMMA) this.advance();
      else if (!this.isCloser()) this.expected('comma');
    }
    if (this.token === closer && !hasLeft()) this.advance();
    else {
      this.expected(closer === CLOSE_BRACE ? 'brace' : 'bracket');
      this.isUnbalanced = true;
    }
    return this.previousEnd;
  }

  private array(depth: number): Node {
    const { start } = this;
    const items: Node[] = [];
    return {
      kind: 'array',
      start,
      end: this.entries(CLOSE_BRACKET, depth, () => items.push(this.value(depth))),
      items,
    };
  }

  private object(depth: number): Node {
    const object: ObjectNode = {
      kind: 'object',
      start: this.start,
      end: 0,
      members: [],
      form: 'braces',
      isOpen: false,
    };
    object.end = this.entries(CLOSE_BRACE, depth, () => {
      if (this.takeVariable()) object.isOpen = true;
      else if (this.token === STRING) this.member(depth, object.members);
      else {
        this.expected('key');
        this.value(depth);
      }
    });
    return object;
  }

  private member(depth: number, members: Member[]): void {
    const { start } = this;
    const key = this.tokenValue;
    this.advance();
    const keyEnd = this.previousEnd;
    if (this.token !== COLON) {
      this.expected('colon');
      return;
    }
    this.advance();
    const isMissing = this.token === COMMA || this.isCloser() || (this.startsLine && this.isAtKey());
    if (isMissing) this.expected('value');
    const value: Node = isMissing
      ? { kind: 'unknown', start: this.previousEnd, end: this.previousEnd }
      : this.value(depth);
    members.push({ key, start, keyEnd, value });
  }

  private isAtKey(): boolean {
    return this.token === STRING && this.text[this.end] === ':';
  }
}

export function parseJsonTree(text: string): Tree {
  const strict = new JsonReader(text, false);
  if (!strict.isUnbalanced) return strict.tree;
  // Frees the first tree before the second is built.
  strict.tree.roots = [];
  return new JsonReader(text, true).tree;
}
