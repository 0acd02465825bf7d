import { binarySearchLast } from '../base/binary-search';
import type { Position, Range } from '../base/finding';
import { spanning } from '../base/finding';
import { type Fields, isFields, parseJson } from '../base/json';
import { MAX_EVENT_SIZE } from '../base/limits';
import { afterSpace } from './characters';
import { rangeIn } from './lines';
import { type KnownLine, type LiteralProgress, LiteralReader, type Token } from './literal';
import { sharedPrefixLength } from './log-context';
import type { TemplateParser } from './template-parser';
import type { CapturedValue, Line, Locator } from './types';

export type ValueContext = Pick<CapturedValue, 'logContext' | 'isStreamed' | 'name'>;

/** `aside`: the line is not part of the value, which may still go on. `ended`: it cannot. */
export type ValueProgress = LiteralProgress | 'too-large' | 'aside' | 'ended';

const NEW_EVENT = /^\s*$|^(?:data|event):|\[DONE\]\s*$|\bevent: [\w.-]+$|\bHTTP\/[\d.]+ \d{3}\b[^"]*"?$/;

/** Text that a logger or a terminal adds to the end of each line, as in `{   app.py:12` or `{   │`. */
const MARGIN = /^\{(?: {2,}(?=\w)| +(?=[^\w\s/.…“]))((?:[^\s"'`{}:,]|:\d| (?=\S)){1,80})\s*$/;
const MAX_LINES_ASIDE = 50;

/** A terminal program indents the rest of `  ⎿  API Error: {"mes` to the first word of that line. */
function hangingIndentOf(prefix: string, line: string): number {
  const width = /^(?:\s*[^\w\s]{1,2})?\s+/.exec(prefix)?.[0].length ?? 0;
  return line.search(/\S/) >= width ? width : 0;
}

/** A line with tokens, and where its part of the value starts in the JSON text and in the line. */
interface ReadLine extends Token {
  line: Line;
  tokens: Token[];
}

/** A value that is being read. It may run over many lines, each with a log prefix, among unrelated lines. */
export class PendingValue {
  /** Where reading stopped in the last line. */
  stop = 0;
  private readonly literal: LiteralReader;
  private readonly lines: ReadLine[] = [];
  private readonly first: Range;
  /** Where it ends so far, in the last line that belongs to it. */
  private end = 0;
  /** The length of its first line, which is that of the window if a terminal wrapped it. */
  private readonly width: number;
  private linesAside = 0;
  private isIndented = false;
  private margin: RegExp | undefined;

  constructor(
    private line: Line,
    start: number,
    private readonly prefix: string,
    readonly valueContext: ValueContext,
    knownLines: KnownLine[],
  ) {
    this.literal = new LiteralReader(knownLines);
    this.first = rangeIn(line, start, start);
    this.width = line.text.length;
  }

  get endsInString(): boolean {
    return this.literal.openQuote === '"';
  }

  get range(): Range {
    return spanning(this.first, rangeIn(this.line, this.end, this.end));
  }

  begin(start: number): ValueProgress {
    const { text, isOpenEnded } = this.line;
    const margin =
      isOpenEnded || text[start + 1] !== ' ' ? undefined : MARGIN.exec(text.slice(start, start + 400))?.[1];
    if (margin) this.margin = new RegExp(` ${margin.replace(/\W/g, '\\$&').replace(/\d+/g, '\\d+')}\\s*$`);
    this.line = this.withoutMargin(this.line);
    const outcome = this.read(start);
    this.end = outcome === 'closed' ? this.stop : this.line.text.length;
    return outcome;
  }

  resume(whole: Line, isWanted: (value: Fields) => boolean): ValueProgress {
    const line = this.withoutMargin(whole);
    const { literal, line: previous } = this;
    const { openQuote } = literal;
    const isInsideString = openQuote !== undefined && openQuote !== '"""';
    const isWrapped = isInsideString && !previous.isOpenEnded;
    const shared = isInsideString && previous.isOpenEnded ? 0 : sharedPrefixLength(this.prefix, line.text);
    const indent = isWrapped ? hangingIndentOf(this.prefix, line.text) : 0;
    const from = Math.max(shared, indent);
    const rest = line.text.slice(from);
    if (isWrapped && (NEW_EVENT.test(rest) || NEW_EVENT.test(line.text))) return 'ended';
    if (!openQuote && rest === '') return 'open';
    // After the truncated event `{"choices":[`, the next event would parse as an element of that array.
    // So would another logger's record, which differs only in not being indented.
    const event = rest[0] === '{' && !openQuote && rest.trimEnd().endsWith('}') && parseJson(rest);
    if (isFields(event) && (this.isIndented || isWanted(event))) return 'aside';

    const undo = literal.checkpoint();
    const lineCount = this.lines.length;
    this.line = line;
    // A line that is not full was broken at a space.
    const isAtSpace = indent > 0 && previous.text.length < this.width && !previous.text.endsWith(' ');
    const outcome = this.read(isAtSpace ? from - 1 : from);
    const belongs = outcome !== 'broken' || (!isInsideString && /^\s{2}|^\s?["'“}\]]/.test(rest));
    if (!belongs) {
      undo();
      this.lines.length = lineCount;
      this.line = previous;
      return isInsideString || ++this.linesAside > MAX_LINES_ASIDE ? 'ended' : 'aside';
    }
    if (isWrapped) literal.repair('joined-lines');

    this.linesAside = 0;
    this.isIndented = afterSpace(rest, 0) > 0;
    this.end = outcome === 'closed' ? this.stop : line.text.length;
    return literal.length > MAX_EVENT_SIZE ? 'too-large' : outcome;
  }

  /** The value as far as it was read. */
  captured(parser: TemplateParser): CapturedValue | undefined {
    const { json, cutAt } = this.literal.result();
    const value = parser.parse(json);
    if (!isFields(value)) return undefined;
    const { logContext, isStreamed, name } = this.valueContext;
    const { repairs, collapsed } = this.literal.repairsMade;
    const { range } = this;
    const locate: Locator = (start, end) => ({
      start: this.positionOf(start, 'start'),
      end: this.positionOf(end, 'end'),
    });
    return { value, json, range, logContext, isStreamed, name, locate, repairs, collapsed, cutAt };
  }

  private read(column: number): LiteralProgress {
    const { literal, line } = this;
    const progress = literal.read(line.text.slice(column));
    const { tokens, lineOffset: offset } = literal;
    if (tokens.length > 0) this.lines.push({ offset, column, line, tokens });
    this.stop = column + literal.stop;
    return progress;
  }

  private withoutMargin(line: Line): Line {
    return this.margin ? { ...line, text: line.text.replace(this.margin, '').trimEnd() } : line;
  }

  private positionOf(offset: number, side: keyof Range): Position {
    const target = side === 'end' ? offset - 1 : offset;
    const { lines } = this;
    const startOf = (read?: ReadLine): number => (read?.offset ?? 0) + (read?.tokens[0]?.offset ?? 0);
    const read = lines[binarySearchLast(lines.length, (index) => startOf(lines[index]) <= target)];
    if (!read) return this.range[side];
    const { line, tokens } = read;
    const token =
      tokens[binarySearchLast(tokens.length, (index) => read.offset + (tokens[index]?.offset ?? 0) <= target)];
    const inLine = read.column + (token?.column ?? 0) + offset - read.offset - (token?.offset ?? 0);
    const column = Math.max(Math.min(inLine, line.text.length), 0);
    return rangeIn(line, column, column)[side];
  }
}
