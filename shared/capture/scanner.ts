import type { Range } from '../base/finding';
import { type Fields, isFields, isTooDeep } from '../base/json';
import { MAX_NESTING } from '../base/limits';
import { hasColour, withoutColour } from './colour';
import { UNREAD } from './containers/unread';
import { type EmbeddedStreams, mayContainPayload } from './embedded-streams';
import { statusLineIn, UrlFinder } from './http';
import { type LineSink, rangeIn, rangeOfLine } from './lines';
import type { KnownLine } from './literal';
import { logTemplateOf, MAX_CONTEXT_LENGTH } from './log-context';
import { NestedValueSearch } from './nested-values';
import {
  CLOSING_BRACE,
  CURL_ERROR,
  DONE,
  EVENT_ID_LINE,
  EVENT_LINE,
  EVENT_NAME,
  isBinary,
  isGarbledData,
  isTail,
  LETTER_E,
  leadsIntoStream,
  NEXT_PAYLOAD,
  OPENING_BRACE,
  START,
  standsAsPayload,
  startOfData,
} from './patterns';
import { PendingValue, type ValueContext, type ValueProgress } from './pending';
import { type Quoted, readEscaped, readQuoted } from './quoted';
import { TemplateParser } from './template-parser';
import type { CapturedValue, CaptureSink, Damage, Line, Locator } from './types';

/** Finds the values in lines of text, whatever stands around them. */
export class Scanner implements LineSink {
  private pending: PendingValue | undefined;
  private eventName: string | undefined;
  private eventId: number | undefined;
  /** The last `event:` line, which most often comes again. */
  private lastEvent: { text: string; name: string } | undefined;
  /** A blank line came after the last `event:` line. */
  private followsBlank = false;
  /** The last line ended an element of an array, or opened one. */
  private isInArray = false;
  /** The start of a `[DONE]` that the end of a line cut. */
  private partialDone = '';
  private readonly parser = new TemplateParser();
  private readonly knownLines: KnownLine[] = [];
  private readonly urls = new UrlFinder();

  constructor(
    private readonly sink: CaptureSink,
    private readonly embedded: EmbeddedStreams,
  ) {}

  line(line: Line): void {
    if (!this.pending && this.readClean(line)) return;
    const plain = hasColour(line.text) ? withoutColour(line) : line;
    if (isBinary(plain.text)) this.sink.unread(UNREAD.binary(), rangeOfLine(line));
    // curl prints its error where the output stopped, which may be inside a string.
    const failure = !line.isOpenEnded && plain.text.includes('curl: (') ? plain.text.search(CURL_ERROR) : -1;
    this.readMixed(failure > 0 ? { ...plain, text: plain.text.slice(0, failure) } : plain);
    if (failure <= 0) return;
    this.abandon();
    this.sink.text({ ...plain, text: plain.text.slice(failure), column: plain.column + failure });
  }

  lose(kind: 'broken' | 'too-large', range: Range): void {
    this.abandon();
    this.sink.damage({ kind, range, logContext: '', isStreamed: true });
  }

  end(): void {
    this.abandon();
    this.embedded.end();
  }

  /** The fast path, for well-formed SSE and JSON Lines. */
  private readClean(line: Line): boolean {
    const { text } = line;
    if (text === '') {
      this.followsBlank = true;
      this.sink.text(line);
      return true;
    }
    const first = text.charCodeAt(0);
    if (first === LETTER_E) return this.readEventName(line);
    const start = first === OPENING_BRACE ? 0 : startOfData(text);
    if (start < 0) return this.readDone(line);
    if (text.charCodeAt(text.length - 1) !== CLOSING_BRACE) return false;
    return this.readJson(line, start, text.length, line.origin?.logContext ?? '', start > 0 || this.isInArray);
  }

  private readDone(line: Line): boolean {
    const isDone = line.text === `data: ${DONE}`;
    if (isDone) this.finish(rangeIn(line, 'data: '.length, line.text.length), line.origin?.logContext ?? '');
    return isDone;
  }

  private readEventName(line: Line): boolean {
    const { text } = line;
    if (text !== this.lastEvent?.text) {
      if (!EVENT_LINE.test(text)) return false;
      this.lastEvent = { text, name: text.slice('event: '.length) };
    }
    // `event: content_block_delta`, a blank line, then the next `event:`: the data line is missing.
    if (this.followsBlank && this.eventName?.endsWith('delta')) this.lose('broken', rangeOfLine(line));
    this.followsBlank = false;
    this.eventName = this.lastEvent.name;
    return true;
  }

  private readJson(line: Line, start: number, end: number, logContext: string, isStreamed: boolean): boolean {
    const json = line.text.slice(start, end);
    const value = this.parser.parse(json);
    if (!isFields(value)) return false;
    const range = rangeIn(line, start, end);
    const captured = { value, json, range, logContext, isStreamed, name: this.eventName, eventId: this.eventId };
    this.eventName = undefined;
    this.eventId = undefined;
    this.isInArray = false;
    if (this.pending && this.sink.wants(value)) this.abandon();
    if (json.length > 2 * MAX_NESTING && isTooDeep(value)) this.sink.damage({ kind: 'too-deep', ...captured });
    else if (!this.sink.value(captured)) this.search(captured);
    return true;
  }

  private readMixed(line: Line): void {
    const { pending } = this;
    const progress = pending?.resume(line, (value: Fields) => this.sink.wants(value));
    if (!pending || progress === 'aside') this.scan(line, 0);
    else if (progress !== 'open') {
      this.conclude(pending, progress ?? 'ended');
      if (progress === 'ended' || progress === 'closed') this.scan(line, progress === 'closed' ? pending.stop : 0);
    }
  }

  private scan(line: Line, from: number): void {
    const { text } = line;
    // The text before the first value is the log context of every value on the line.
    let prefix: string | undefined;
    let gapStart = from;
    let mayBeJson = true;
    let hasValue = from > 0;
    for (let at = from; ;) {
      START.lastIndex = at;
      const match = START.exec(text);
      if (!match) break;
      const { 0: token, index: start } = match;
      const gap = text.slice(Math.max(gapStart, start - MAX_CONTEXT_LENGTH), start);
      const isEscaped = text.startsWith('{\\"', start);
      at = start + token.length;
      let isValue = true;
      if (isEscaped || '"\'`'.includes(token)) {
        const quoted = isEscaped ? readEscaped(text, start) : readQuoted(text, start);
        if (!quoted) continue;
        at = quoted.end + 1;
        if (!this.readEmbedded(line, quoted, prefix ?? gap, gap)) continue;
      } else {
        if (token === DONE && !standsAsPayload(gap, text, at)) continue;
        this.readHttpDetails(line, gap, start - gap.length);
        const valueContext = this.valueContext(line, prefix ?? gap, gap);
        // Trying all the rest of the line as JSON more than once would take quadratic time.
        const isTried: boolean = mayBeJson && text.startsWith('{"', start);
        const end = isTried ? text.lastIndexOf('}') + 1 : 0;
        mayBeJson &&= !isTried;
        const { logContext, isStreamed } = valueContext;
        const trailer = (after: number): string => logContext + text.slice(after, after + MAX_CONTEXT_LENGTH);
        if (token === DONE)
          this.finish(rangeIn(line, start, at), text.length - at < 40 ? trailer(at) : logContext, isStreamed);
        else if (end > 0 && this.readJson(line, start, end, trailer(end), isStreamed)) at = end;
        else {
          const stop = this.readLiteral(line, start, text.slice(0, Math.min(start, MAX_CONTEXT_LENGTH)), valueContext);
          if (stop === undefined) return;
          // Nothing fits after the brace of `span{id=7}`, so the line may still be plain text.
          isValue = isStreamed || stop > at;
          at = Math.max(at, stop);
        }
      }
      prefix ??= gap;
      gapStart = at;
      hasValue ||= isValue;
    }
    this.readRest(line, gapStart, hasValue);
  }

  /** Gives the offset from which the line is scanned on, if any of it is left. */
  private readLiteral(line: Line, start: number, prefix: string, valueContext: ValueContext): number | undefined {
    const value = new PendingValue(line, start, prefix, valueContext, this.knownLines);
    const progress = value.begin(start);
    this.eventId = undefined;
    this.eventName = undefined;
    if (progress === 'open') {
      this.abandon();
      this.pending = value;
      return undefined;
    }
    this.conclude(value, progress);
    if (progress === 'closed') return value.stop;
    if (progress !== 'broken') return undefined;
    // Where line breaks were lost, a cut string runs on to the first quote of the next event.
    return value.stop - 2 > start && line.text.startsWith('{"', value.stop - 2) ? value.stop - 2 : value.stop;
  }

  private conclude(value: PendingValue, progress: ValueProgress): void {
    const isOverLimit = progress === 'too-deep' || progress === 'too-large';
    const captured = isOverLimit ? undefined : value.captured(this.parser);
    if (this.pending === value) this.pending = undefined;
    else if (captured && this.sink.wants(captured.value)) this.abandon();
    this.isInArray = false;
    if (captured && progress === 'closed') {
      if (!this.sink.value(captured)) this.search(captured);
      return;
    }
    const damage: Damage = {
      kind: isOverLimit ? progress : 'broken',
      range: value.range,
      endsInString: value.endsInString,
      ...value.valueContext,
    };
    if (!captured) this.sink.damage(damage);
    else if (!this.sink.damage({ ...damage, partialValue: captured })) this.search(captured);
  }

  private abandon(): void {
    if (this.pending) this.conclude(this.pending, 'ended');
  }

  private finish(range: Range, logContext: string, isStreamed = true): void {
    this.abandon();
    this.sink.done({ range, logContext }, isStreamed);
  }

  private search(captured: CapturedValue): void {
    new NestedValueSearch(captured, this.sink, this.embedded).run();
  }

  /** Reads a quoted string as a capture of its own, if it or an earlier one in its place may hold one. */
  private readEmbedded(line: Line, { start, end, data }: Quoted, prefix: string, gap: string): boolean {
    const field = /\b\w+(?==b?$)/.exec(gap.slice(-40))?.[0];
    const isBytes = typeof data !== 'string';
    const key = `${field ?? logTemplateOf(prefix)} ${isBytes}`;
    // `HTTP Request: POST … "HTTP/1.1 200 OK"` is read as one line, not as an embedded capture.
    if (!isBytes && !this.embedded.has(key) && (!mayContainPayload(data) || /^HTTP\/.{0,50}$/.test(data))) return false;
    const { logContext } = this.valueContext(line, prefix, gap);
    const trailer = line.text.length - end < 200 ? line.text.slice(end + 1).replace(NEXT_PAYLOAD, '') : '';
    const locate: Locator = (from, to) => rangeIn(line, start + from, start + to);
    this.readHttpDetails(line, gap, start - gap.length - 1);
    this.embedded.push(key, { data, raw: line.text.slice(start, end), logContext: `${logContext}${trailer} `, locate });
    return true;
  }

  private valueContext(line: Line, prefix: string, gap: string): ValueContext {
    const isStreamed = leadsIntoStream(gap) || this.isInArray;
    const logContext = (line.origin?.logContext ?? '') + prefix.replace(/(?:event: ?[\w.-]+\s*)?data: ?$/, '');
    return { logContext, isStreamed, name: this.eventName };
  }

  /** Reads a URL, a status line or an SSE event name from the text between values. */
  private readHttpDetails(line: Line, text: string, offset: number): void {
    const statusLine = statusLineIn(text);
    const url = this.urls.find(text);
    const logContext = url || statusLine ? (line.origin?.logContext ?? '') + text.slice(0, MAX_CONTEXT_LENGTH) : '';
    if (url) this.sink.url(url, logContext);
    if (statusLine) {
      const { status, reason, start, end, isRemark } = statusLine;
      const body = isRemark ? undefined : { prefix: text.slice(0, start) };
      this.sink.head({ status, reason, range: rangeIn(line, offset + start, offset + end), logContext, ...body });
    }
    if (text.includes('event:')) this.eventName = EVENT_NAME.exec(text)?.[1] ?? this.eventName;
  }

  /** Reads what is left of a line after its last value. */
  private readRest(line: Line, from: number, hasValue: boolean): void {
    const { text } = line;
    const rest = text.slice(from).trimEnd();
    const logContext = line.origin?.logContext ?? '';
    if (rest === '' && from > 0) return;
    this.readHttpDetails(line, rest.slice(0, 10 * MAX_CONTEXT_LENGTH), from);
    this.isInArray = /(?:^|\s)[[,]$/.test(rest.slice(-2));
    const { partialDone, eventName } = this;
    if (rest.includes('data:') && !rest.endsWith('data:')) this.eventName = undefined;
    this.partialDone = /\[(?:D|DO|DON|DONE)?$/.exec(rest.slice(-5))?.[0] ?? '';
    if (partialDone && (partialDone + rest).startsWith(DONE)) this.finish(rangeOfLine(line), logContext);
    else if (!this.pending && isTail(text)) {
      const isStreamed = /":/.test(text);
      this.sink.damage({ kind: 'headless', range: rangeOfLine(line), logContext, isStreamed });
    } else if (isGarbledData(text) && from === 0 && !line.isOpenEnded && eventName !== 'error') {
      this.sink.damage({ kind: 'broken', range: rangeOfLine(line), logContext, isStreamed: true });
    }
    if (EVENT_ID_LINE.test(text) && !line.isOpenEnded) this.eventId = Number(text.slice('id:'.length));
    if (!hasValue) this.sink.text(line, eventName);
  }
}
