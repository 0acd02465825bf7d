import type { Position, Range } from '../../../base/finding';
import { closingQuote, isEscaped, parseJson } from '../../../base/json';
import { MAX_EVENT_SIZE, MAX_NESTING } from '../../../base/limits';
import { LiteralReader } from '../../literal';
import { UNREAD } from '../unread';
import { locatorFrom } from './alignment';
import type { RecordSink, Splitter } from './splitter';

const TOKEN = /["{}[\]\n\r]/g;
const MAX_KEY_LENGTH = 64;

/** The objects at given paths of a JSON document of any size. It follows only strings and brackets. */
export class JsonDocumentSplitter implements Splitter {
  /** The path of each open bracket around the records. */
  private readonly open: string[] = [];
  /** The last string outside a record. Before a bracket in an object, that is its key. */
  private key = '';
  private isInString = false;
  /** The end of the last chunk, whose meaning depends on what follows: a backslash or a CR. */
  private carry = '';
  private record: { start: Position; text: string; length: number; depth: number } | undefined;
  /** Where the current line starts, as an offset into the current chunk. */
  private lineStart = 0;

  constructor(
    private readonly sink: RecordSink,
    private line: number,
    private readonly paths: readonly string[],
    /** Gets what follows the document, with its place. */
    private readonly close: (rest: string, position: Position) => void,
  ) {}

  push(chunk: string): void {
    const whole = this.carry + chunk;
    const isUndecided = whole.endsWith('\r') || isEscaped(whole, 0, whole.length);
    const text = isUndecided ? whole.slice(0, -1) : whole;
    this.carry = whole.slice(text.length);
    let recordStart = 0;
    for (let at = this.isInString ? this.passString(text, 0) : 0; ;) {
      TOKEN.lastIndex = at;
      if (!TOKEN.test(text)) break;
      at = TOKEN.lastIndex;
      const token = text.charAt(at - 1);
      if (token === '"') {
        this.key = '';
        at = this.passString(text, at);
      } else if (token === '\n' || token === '\r') {
        if (token === '\n' || text[at] !== '\n') this.line++;
        this.lineStart = at;
      } else if (!this.record) {
        recordStart = at - 1;
        this.readBracket(token, at - 1);
        if (this.open.length > 0) continue;
        this.close(whole.slice(at), this.positionAt(at));
        return;
      } else if (token === '{' || token === '[') this.record.depth++;
      else if (--this.record.depth === 0) {
        this.hold(text.slice(recordStart, at));
        this.release(this.positionAt(at));
      }
    }
    this.hold(text.slice(recordStart));
    this.lineStart -= text.length;
  }

  end(): void {
    const { record, sink } = this;
    const end = this.positionAt(0);
    if (record) this.readDamaged(record.text, { start: record.start, end });
    else if (this.open.length > 0) sink.unread(UNREAD.broken(), { start: end, end });
  }

  private positionAt(offset: number): Position {
    return { line: this.line, character: offset - this.lineStart };
  }

  private passString(text: string, from: number): number {
    const quote = closingQuote(text, from, '"');
    const end = quote < 0 ? text.length : quote;
    this.isInString = quote < 0;
    if (!this.record) this.key = (this.key + text.slice(from, end)).slice(0, MAX_KEY_LENGTH);
    return Math.min(end + 1, text.length);
  }

  private readBracket(token: string, at: number): void {
    const { open } = this;
    if (token === '}' || token === ']') {
      open.pop();
      return;
    }
    const outer = open.at(-1) ?? '';
    // An object's path ends in a dot, which its key follows. A list passes its own path on.
    const path = outer.endsWith('.') && open.length < MAX_NESTING ? outer + this.key : outer;
    if (token === '{' && open.length > 0 && this.paths.includes(path.slice(1))) {
      this.record = { start: this.positionAt(at), text: '', length: 0, depth: 1 };
    } else open.push(token === '{' && open.length < MAX_NESTING ? `${path}.` : path);
  }

  private hold(text: string): void {
    const { record } = this;
    if (!record) return;
    record.length += text.length;
    record.text = record.length > MAX_EVENT_SIZE ? '' : record.text + text;
  }

  private release(end: Position): void {
    const { start, text: json } = this.record as { start: Position; text: string };
    const value = parseJson(json);
    this.record = undefined;
    if (value === undefined) this.readDamaged(json, { start, end });
    else this.sink.record({ value, json, locate: locatorFrom(start, json) });
  }

  private readDamaged(text: string, range: Range): void {
    const literal = new LiteralReader();
    text.split(/\r\n?|\n/).every((line) => literal.read(line) === 'open');
    const { json, cutAt } = literal.result();
    const value = parseJson(json);
    if (value === undefined) this.sink.unread(text ? UNREAD.broken() : UNREAD.tooLarge(), range);
    else this.sink.record({ value, json, cutAt, locate: () => range });
  }
}
