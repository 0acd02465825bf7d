import { withoutCredentials } from '../../base/credentials';
import type { Position, Range } from '../../base/finding';
import { rangeOfLine } from '../../capture/lines';
import { timeOf } from '../../capture/log-context';
import type { Frame, Line } from '../../capture/types';
import type { ProviderError } from '../errors/provider-errors';

const START: Position = { line: 0, character: 0 };
// biome-ignore lint/suspicious/noControlCharactersInRegex: text has no NUL.
const BINARY = /[\x00-\x08\ufffd]/;
const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** What an input holds besides responses, to say so when it holds none. It never quotes the input's values. */
export class UnrecognizedInputSummary {
  /** A bare message, which is an error if it stays the only record. */
  private bare: { frame: Frame; error: ProviderError } | undefined;
  private records = 0;
  private keys: string[] = [];
  private lines = 0;
  private hasUnread = false;
  private isLog = false;
  private isBinary = false;
  private isHtml = false;
  private end = START;
  requests = 0;
  hasBrokenValue = false;
  hasDone = false;
  cause: string | undefined;

  get range(): Range {
    return { start: START, end: this.end };
  }

  get loneError(): { frame: Frame; error: ProviderError } | undefined {
    return this.records === 1 && !this.isLog ? this.bare : undefined;
  }

  addValue(frame: Frame, error: ProviderError | undefined): void {
    this.end = frame.range.end;
    if (this.records++ > 0) return;
    this.keys = Object.keys(frame.value)
      .filter((key) => /^[\w$@.-]{1,24}$/.test(key))
      .slice(0, 6);
    this.bare = error && { frame, error };
  }

  addUnread({ end }: Range): void {
    this.hasUnread = true;
    this.end = end;
  }

  addLine(line: Line): void {
    if (line.origin && this.records > 0) return;
    const text = line.text.slice(0, 200);
    this.lines++;
    this.end = rangeOfLine(line).end;
    this.isLog ||= timeOf(text) !== undefined && !/^\W*date:/i.test(text);
    this.isBinary ||= BINARY.test(text);
    this.isHtml ||= /<!doctype html|<html/i.test(text);
  }

  describe(adapter: string | undefined): string {
    const seen = [
      this.requests > 0 && plural(this.requests, 'request'),
      this.records > 0 &&
        `${plural(this.records, 'object')} of no known shape${this.keys.length > 0 ? ` (keys: ${this.keys.join(', ')})` : ''}`,
      this.hasBrokenValue ? 'JSON that breaks off' : this.hasUnread && 'brackets that hold no JSON',
      this.hasDone && 'the [DONE] that ends a stream',
      this.lines > 0 &&
        (this.isBinary
          ? 'binary data, or text in an encoding that has no BOM'
          : this.isHtml
            ? 'an HTML page'
            : `${plural(this.lines, 'line')} of text`),
    ].filter(Boolean);
    const holds = seen.length > 0 ? `holds ${(this.isBinary ? seen.slice(-1) : seen).join(' and ')}` : 'is empty';
    const cause = this.cause ? ` Reading ended with: ${withoutCredentials(this.cause)}.` : '';
    return `No ${adapter ? `${adapter} ` : ''}response was found: the input ${holds}.${cause}`;
  }
}
