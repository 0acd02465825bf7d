import { isRequest } from '../../analysis/captured-request';
import type { Fields } from '../../base/json';
import { statusIn } from '../../capture/http';
import { rangeOfLine } from '../../capture/lines';
import { similarityOf } from '../../capture/log-context';
import type { CaptureSink, Damage, Frame, HttpHead, Line, LogOrigin } from '../../capture/types';
import type { EventClassification, Protocol } from '../../protocols/response-protocol';
import { errorInText } from '../errors/exceptions';
import { errorIn, isLogRecord, type ProviderError } from '../errors/provider-errors';
import type { NormalizeOptions } from '../options';
import { AdjacentDuplicateFilter } from './adjacent-duplicates';
import { ResponseDemuxer } from './demuxer';
import { ReloggedEventFilter } from './relogged-events';
import { UnrecognizedInputSummary } from './unrecognized-input';

const CONNECTION_FAILURE =
  /curl: \(\d+\) .{1,200}|\b(?:\w{0,20}Timeout(?:Error)?|RemoteProtocolError|ChunkedEncodingError|APIConnectionError|ECONNRESET|ETIMEDOUT|socket hang up|[Cc]onnection reset|(?:read )?timed out|deadline exceeded|unexpected EOF)\b/;
/** A gateway may log a request and its response in one record. */
const RESPONSE_KEY =
  /^(?:\w+_)?(?:response|resp|result|output|error|completion|reply)(?:_?(?:body|obj|raw|json|data))?$/i;
/** A proxy may report its failure as a line of plain text in the stream. */
const PLAIN_FAILURE = /^data: ?([^{[]{0,200}\b(?:error|exception|failed|timeout|timed out|unavailable)\b.{0,500})/i;
/** What people write where they left events out. */
const ELISION = /^\W{0,4}(?:\.{3,}|…+)\W{0,4}$/;
/** How many first characters a broken value must share with the last event to be taken for one. */
const LIKENESS = 24;

/** Decides what each thing in a capture is: an event, an error, a request, a copy, or none of our concern. */
export class Router implements CaptureSink {
  readonly replies: ResponseDemuxer;
  readonly unrecognized = new UnrecognizedInputSummary();
  /** The protocol of the last value that was recognized, which is tried first. */
  private protocol: Protocol | undefined;
  private previousJson = '';
  private readonly relogged = new ReloggedEventFilter();
  private readonly duplicates = new AdjacentDuplicateFilter(
    (frame) => this.route(frame, this.recognize(frame.value)),
    ({ label, isStreamed, range }) =>
      this.replies.current?.note(isStreamed && !label ? 'fragments-resent' : 'logged-twice', 'every event', range),
  );

  constructor(
    private readonly protocols: readonly Protocol[],
    options: NormalizeOptions,
  ) {
    const { status } = options;
    this.replies = new ResponseDemuxer(options);
    if (status !== undefined)
      this.replies.exchange.setHead({ status, reason: '', range: this.unrecognized.range, prefix: '' }, true);
  }

  wants(value: Fields): boolean {
    return this.recognize(value) !== undefined || isRequest(value) || 'role' in value || errorIn(value) !== undefined;
  }

  value(frame: Frame): boolean {
    const classification = this.recognize(frame.value);
    if (!classification) return this.readNamed(frame) || this.readOther(frame);
    if (frame.label !== '' && this.relogged.isRelogged(frame))
      this.replies.current?.note('logged-twice', '', frame.range);
    else if (this.duplicates.isRuledOut) this.route(frame, classification);
    else {
      if (classification.stage === 'body' || (this.protocol?.bodiesAreChunks && classification.stage === 'output'))
        this.duplicates.ruleOut();
      this.duplicates.push(frame);
    }
    return true;
  }

  damage(damage: Damage): boolean {
    const { kind, salvage, label, range } = damage;
    const { replies } = this;
    const { open } = replies;
    const likeness = open ? similarityOf(label, open.label) : 1;
    const isStreamed = damage.isStreamed && (likeness > 0.5 || kind === 'headless');
    if (kind === 'headless' && !open) {
      replies.tail = range;
      return true;
    }
    const classification = salvage && this.recognize(salvage.value);
    const start = salvage?.json.slice(0, Math.min(salvage.cutAt ?? 0, LIKENESS)) ?? '';
    const isTelling = start.length > 4 || (likeness === 1 && damage.endsInString);
    const isLikeLast = open && isTelling && this.previousJson.startsWith(start);
    this.unrecognized.hasBrokenValue ||= start.length > 2;
    this.unrecognized.addUnread(range);
    if (!isStreamed && !classification && !isLikeLast && !kind.startsWith('too')) {
      return salvage !== undefined && this.wants(salvage.value) && this.readOther(salvage);
    }
    this.duplicates.flush();
    const isBody = classification?.stage === 'body' || (!open && !isStreamed && this.protocol?.bodiesAreChunks);
    if (salvage && classification && isBody) {
      this.route(salvage, classification);
      replies.current?.truncate();
    } else replies.damage(damage);
    return true;
  }

  done(origin: LogOrigin, isStreamed: boolean): void {
    this.duplicates.flush();
    this.unrecognized.hasDone = true;
    this.replies.done(origin, isStreamed);
  }

  url(url: string): void {
    const { exchange } = this.replies;
    // After a logger's remark on a status, the same call's URL comes again in its traceback.
    if (exchange.hasBody || exchange.request?.url !== url) this.endFailedExchange();
    this.replies.exchange.setUrl(url);
  }

  head(head: HttpHead): void {
    this.duplicates.flush();
    this.endFailedExchange();
    if (head.isArchived) this.replies.forget();
    this.replies.exchange.setHead(head);
  }

  endOfBody(): void {
    this.duplicates.flush();
    this.replies.noteLostBody();
    this.replies.endExchange();
    this.replies.forget();
  }

  text(line: Line, eventName?: string): void {
    const { replies } = this;
    const { text } = line;
    if (replies.exchange.head) replies.exchange.readText(line);
    if (text === '' || !/\S/.test(text)) return;
    const origin = { range: rangeOfLine(line), label: text.slice(0, 200) };
    if (replies.all.length === 0) this.unrecognized.addLine(line);
    // Prose parts the end of some other value from the stream that follows.
    const isProse = /\w{2} \w{2}/.test(text) && !text.includes('event:');
    if (isProse && replies.tail && replies.tail.end.line < origin.range.start.line) replies.tail = undefined;
    const unfinished = replies.open?.isFinished === false ? replies.open : undefined;
    if (ELISION.test(text)) unfinished?.note('events-elided', '', origin.range);
    const message = (eventName === 'error' ? /\bdata: ?(.+)/ : unfinished && PLAIN_FAILURE)?.exec(text)?.[1];
    const error = message ? { message } : errorInText(text);
    const cause = !error && text.length < 1000 && CONNECTION_FAILURE.exec(text)?.[0];
    if (error) this.fail(error, origin);
    if (cause) this.interrupt(cause);
  }

  /** Records why the input ended early. */
  interrupt(cause: string): void {
    this.unrecognized.cause = cause;
    this.replies.interrupt(cause);
  }

  end(): void {
    const { loneError } = this.unrecognized;
    this.duplicates.flush();
    if (loneError && this.replies.all.length === 0) this.fail(loneError.error, loneError.frame, loneError.frame);
    this.replies.end();
  }

  private recognize(value: Fields): EventClassification | undefined {
    const likely = this.protocol?.recognize(value);
    if (likely) return likely;
    for (const protocol of this.protocols) {
      const classification = protocol.recognize(value);
      if (!classification) continue;
      this.protocol = protocol;
      return classification;
    }
    return undefined;
  }

  private route(frame: Frame, classification: EventClassification | undefined): void {
    this.previousJson = frame.json;
    if (classification && this.protocol) this.replies.read(this.protocol, classification, frame);
  }

  /** A gateway may move the one key of an event into its SSE name. */
  private readNamed(frame: Frame): boolean {
    const { name, json } = frame;
    const value = name ? { [name]: frame.value } : undefined;
    if (!value || !(this.recognize(value) || name?.endsWith('Exception'))) return false;
    return this.value({ ...frame, value, json: `{"${name}":${json}}`, name: undefined });
  }

  /** Reads a value of no protocol. */
  private readOther(frame: Frame): boolean {
    const { value, label, isStreamed, name } = frame;
    if (isRequest(value)) {
      this.endFailedExchange();
      this.replies.exchange.setRequest(frame);
      this.unrecognized.requests++;
      return !Object.keys(value).some((key) => RESPONSE_KEY.test(key));
    }
    // A turn of a conversation may quote anything.
    if ('role' in value && 'content' in value) {
      if (!frame.isNested) this.unrecognized.addValue(frame, undefined);
      return true;
    }
    const { exchange, current } = this.replies;
    const classification = exchange.head?.isArchived && exchange.isUnrelated ? undefined : errorIn(value);
    const isInStream = isStreamed && current !== undefined && !current.isFinished;
    const isBody = (): boolean =>
      exchange.expectsBody || (isInStream && !isLogRecord(value)) || name === 'error' || (statusIn(label) ?? 0) >= 400;
    if (!classification || (classification.isBare && !isBody())) {
      if (!frame.isNested) this.unrecognized.addValue(frame, classification?.error);
      return false;
    }
    this.fail(classification.error, frame, frame);
    return true;
  }

  private fail(error: ProviderError, origin: LogOrigin, frame?: Frame): void {
    this.duplicates.flush();
    this.replies.fail(error, origin, frame);
  }

  private endFailedExchange(): void {
    if (this.replies.exchange.failure) this.replies.endExchange();
  }
}
