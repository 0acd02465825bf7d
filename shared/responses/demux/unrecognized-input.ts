import type { Position, Range } from '../../base/finding';
import { allOf, defineMessages, type Message } from '../../base/message';
import { rangeOfLine } from '../../capture/lines';
import { timeOf } from '../../capture/log-context';
import type { CapturedValue, Line } from '../../capture/types';
import type { ProviderError } from '../errors/provider-errors';

const START: Position = { line: 0, character: 0 };
// biome-ignore lint/suspicious/noControlCharactersInRegex: text has no NUL.
const BINARY = /[\x00-\x08\ufffd]/;

const messages = defineMessages('input', {
  noResponse: 'No response was found.',
  noResponseOfAdapter: 'No {adapter} response was found.',
  container: 'The input is in the {format} format, but records no reply of a model.',
  empty: 'The input is empty.',
  requests: { one: 'The input contains {count} request.', other: 'The input contains {count} requests.' },
  objects: {
    one: 'The input contains {count} object in an unknown format.',
    other: 'The input contains {count} objects in an unknown format.',
  },
  keys: { one: 'The first key is {keys}.', other: 'The first keys are {keys}.' },
  truncatedJson: 'The input contains truncated JSON.',
  brackets: 'The input contains brackets that are not valid JSON.',
  done: 'The input contains the `[DONE]` that ends a stream.',
  binary: 'The input is binary data, or text in an encoding that needs a BOM.',
  html: 'The input contains an HTML page.',
  lines: { one: 'The input contains {count} line of text.', other: 'The input contains {count} lines of text.' },
});

/** What an input holds besides responses, to say so when it holds none. It never quotes the input's values. */
export class UnrecognizedInputSummary {
  /** A bare message, which is an error if it stays the only record. */
  private bare: { captured: CapturedValue; error: ProviderError } | undefined;
  private records = 0;
  private keys: string[] = [];
  private lines = 0;
  private hasUnread = false;
  private isLog = false;
  private isBinary = false;
  private isHtml = false;
  private end = START;
  private requests = 0;
  private hasBrokenValue = false;
  private hasDone = false;
  private interruption: Message | undefined;

  get range(): Range {
    return { start: START, end: this.end };
  }

  get loneError(): { captured: CapturedValue; error: ProviderError } | undefined {
    return this.records === 1 && !this.isLog ? this.bare : undefined;
  }

  addValue(captured: CapturedValue, error: ProviderError | undefined): void {
    this.end = captured.range.end;
    if (this.records++ > 0) return;
    this.keys = Object.keys(captured.value)
      .filter((key) => /^[\w$@.-]{1,24}$/.test(key))
      .slice(0, 6);
    this.bare = error && { captured, error };
  }

  addUnread({ end }: Range, startsAsJson: boolean): void {
    this.hasBrokenValue ||= startsAsJson;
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

  addRequest(): void {
    this.requests++;
  }

  addDone(): void {
    this.hasDone = true;
  }

  interrupt(interruption: Message): void {
    this.interruption = interruption;
  }

  describe(adapter: string | undefined, format: string | undefined): { cause: Message; details: Message[] } {
    const contents = format ? [messages.container({ format })] : this.isBinary ? [messages.binary()] : this.contents();
    return {
      cause: adapter ? messages.noResponseOfAdapter({ adapter }) : messages.noResponse(),
      details: [
        ...(contents.length > 0 ? contents : [messages.empty()]),
        ...(this.interruption ? [this.interruption] : []),
      ],
    };
  }

  private contents(): Message[] {
    const { requests, records, keys, lines } = this;
    return [
      requests > 0 && messages.requests({ count: requests }),
      records > 0 && messages.objects({ count: records }),
      keys.length > 0 && messages.keys({ count: keys.length, keys: allOf(keys.map((key) => `\`${key}\``)) }),
      this.hasBrokenValue ? messages.truncatedJson() : this.hasUnread && messages.brackets(),
      this.hasDone && messages.done(),
      lines > 0 && (this.isHtml ? messages.html() : messages.lines({ count: lines })),
    ].filter((message) => message !== false);
  }
}
