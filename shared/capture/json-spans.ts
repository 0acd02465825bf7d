import { closingQuote, type Fields } from '../base/json';

export type Offsets = readonly [start: number, end: number];

interface IndexedValue {
  span: Offsets;
  strings: Map<string | number, Offsets>;
}

const SEPARATORS = /[\s,:]*/y;
const SCALAR = /[^\s,\]}]*/y;

/** Where each object, array and string of a parsed value stands in its JSON text. Built on first use. */
export class JsonSpans {
  private containers: Map<unknown, IndexedValue> | undefined;

  constructor(
    private readonly json: string,
    private readonly root: unknown,
  ) {}

  of(container: object): Offsets | undefined {
    return this.index().get(container)?.span;
  }

  ofString(holder: object, key: string | number): Offsets | undefined {
    return this.index().get(holder)?.strings.get(key);
  }

  private index(): Map<unknown, IndexedValue> {
    if (!this.containers) {
      this.containers = new Map();
      this.walk(this.skip(SEPARATORS, 0), this.root, this.containers);
    }
    return this.containers;
  }

  private skip(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    pattern.test(this.json);
    return pattern.lastIndex;
  }

  /** Gives the end of the value that starts at `start`. */
  private walk(start: number, value: unknown, containers: Map<unknown, IndexedValue>): number {
    const { json } = this;
    const opener = json[start];
    if (opener === '"') return closingQuote(json, start + 1, '"') + 1;
    // Only a value that a duplicate key replaced can be out of step with the text.
    if (opener !== '{' && opener !== '[') return this.skip(SCALAR, start);
    const strings: IndexedValue['strings'] = new Map();
    let at = this.skip(SEPARATORS, start + 1);
    for (let index = 0; json[at] !== '}' && json[at] !== ']'; index++) {
      let key: string | number = index;
      if (opener === '{') {
        const keyEnd = closingQuote(json, at + 1, '"');
        key = json.slice(at + 1, keyEnd);
        if (key.includes('\\')) key = JSON.parse(`"${key}"`) as string;
        at = this.skip(SEPARATORS, keyEnd + 1);
      }
      const member = (value as Fields | undefined)?.[key];
      const end = member === undefined ? this.pass(at) : this.walk(at, member, containers);
      if (json[at] === '"') strings.set(key, [at, end]);
      at = this.skip(SEPARATORS, end);
    }
    containers.set(value, { span: [start, at + 1], strings });
    return at + 1;
  }

  /** Gives the end of a value that was not kept, and whose depth was therefore never checked. */
  private pass(start: number): number {
    const { json } = this;
    if (!'"{['.includes(json.charAt(start))) return this.skip(SCALAR, start);
    let at = start;
    let depth = 0;
    do {
      const character = json.charAt(at);
      if (character === '"') at = closingQuote(json, at + 1, '"');
      else if ('{['.includes(character)) depth++;
      else if ('}]'.includes(character)) depth--;
      at++;
    } while (depth > 0);
    return at;
  }
}

/** JSON text without the white space between its tokens. */
export function minified(json: string): string {
  let result = '';
  for (let at = 0; at < json.length;) {
    const open = json.indexOf('"', at);
    result += json.slice(at, open < 0 ? undefined : open).replace(/\s+/g, '');
    if (open < 0) break;
    at = closingQuote(json, open + 1, '"') + 1 || json.length;
    result += json.slice(open, at);
  }
  return result;
}
