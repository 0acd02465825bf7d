import type { Position, Range } from '../base/finding';
import { spanning } from '../base/finding';
import { MAX_EVENT_SIZE } from '../base/limits';
import type { CapturedValue, Line, LogOrigin } from './types';

export function rangeIn({ origin, number, column }: Line, start: number, end: number): Range {
  if (origin) return origin.range;
  return { start: { line: number, character: column + start }, end: { line: number, character: column + end } };
}

/** Where a stretch of a value's JSON text stands in the input. */
export function rangeInValue({ range, json, locate }: CapturedValue, start: number, end: number): Range {
  if (locate) return locate(start, end);
  const { line, character } = range.start;
  const isVerbatim = range.end.line === line && range.end.character - character === json.length;
  return isVerbatim
    ? { start: { line, character: character + start }, end: { line, character: character + end } }
    : range;
}

export const rangeOfLine = (line: Line): Range => rangeIn(line, 0, line.text.length);

// A blank line follows each event, and needs no search.
const nextLineFeed = (text: string, from: number): number =>
  from < text.length && text.charCodeAt(from) === 0x0a ? from : text.indexOf('\n', from);

export interface LineSink {
  line(line: Line): void;
  /** Text that is gone, as a line past the size limit is. */
  lose(kind: 'broken' | 'too-large', range: Range): void;
}

/** Cuts chunks of text into lines at LF, CRLF and CR, wherever the chunks end. */
export class LineSplitter {
  /** The text since the last line break. */
  held = '';
  hasSeenBreak = false;
  lastCharacter = '';
  private heldLength = 0;
  private origin: LogOrigin | undefined;
  private number = 0;
  private column = 0;
  private skipsLineFeed = false;

  constructor(private readonly sink: LineSink) {}

  /** The empty range at the start of the line that has not ended. */
  get position(): Range {
    const start = { line: this.number, character: 0 };
    return { start, end: start };
  }

  push(chunk: string, origin?: LogOrigin): void {
    if (chunk === '') return;
    let start = this.skipsLineFeed && chunk[0] === '\n' ? 1 : 0;
    this.skipsLineFeed = chunk.endsWith('\r');
    this.lastCharacter = chunk.slice(-1);
    let carriageReturn = chunk.indexOf('\r', start);
    let lineFeed = chunk.indexOf('\n', start);
    while (lineFeed >= 0 || carriageReturn >= 0) {
      const end = carriageReturn >= 0 && (lineFeed < 0 || carriageReturn < lineFeed) ? carriageReturn : lineFeed;
      const text = chunk.slice(start, end);
      if (this.heldLength === 0 && text.length <= MAX_EVENT_SIZE) {
        this.sink.line({ text, number: this.number++, column: this.column, origin, isOpenEnded: false });
      } else {
        this.hold(text, origin);
        this.release(false);
      }
      this.column = 0;
      this.hasSeenBreak = true;
      start = end === carriageReturn && lineFeed === end + 1 ? end + 2 : end + 1;
      if (carriageReturn >= 0 && carriageReturn < start) carriageReturn = chunk.indexOf('\r', start);
      if (lineFeed >= 0 && lineFeed < start) lineFeed = nextLineFeed(chunk, start);
    }
    if (start < chunk.length) this.hold(chunk.slice(start), origin);
  }

  moveTo({ line, character }: Position): void {
    this.number = line;
    this.column = character;
    this.skipsLineFeed = false;
  }

  /** Passes on what is held of a line that has not ended. */
  flush(isOpenEnded: boolean): void {
    if (this.heldLength > 0) this.release(isOpenEnded);
  }

  private hold(text: string, origin: LogOrigin | undefined): void {
    this.heldLength += text.length;
    this.held = this.heldLength > MAX_EVENT_SIZE ? '' : this.held + text;
    if (!origin) return;
    this.origin = this.origin
      ? { logContext: this.origin.logContext, range: spanning(this.origin.range, origin.range) }
      : origin;
  }

  private release(isOpenEnded: boolean): void {
    const { held: text, heldLength, number, column, origin } = this;
    const line = { text, number, column, origin, isOpenEnded };
    this.held = '';
    this.heldLength = 0;
    this.origin = undefined;
    this.column = isOpenEnded ? column + heldLength : 0;
    if (!isOpenEnded) this.number++;
    if (heldLength > MAX_EVENT_SIZE) this.sink.lose('too-large', rangeIn(line, 0, heldLength));
    else this.sink.line(line);
  }
}
