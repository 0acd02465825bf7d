import type { Range } from '../../base/finding';
import { type Fields, textOf } from '../../base/json';
import { render } from '../../base/message';
import type { ContainerReader } from '../../capture/containers/reader';
import type { Unread } from '../../capture/containers/unread';
import { isPostLine, postedPathIn, statusIn } from '../../capture/http';
import { rangeOfLine } from '../../capture/lines';
import { similarityOf, timeOf } from '../../capture/log-context';
import type { CapturedValue, CaptureSink, Damage, HttpHead, Line, LogOrigin } from '../../capture/types';
import { isModelUrl, isRequest } from '../../protocols/model-calls';
import type { EventClassification, Protocol } from '../../protocols/response-protocol';
import type { CallListener } from '../call-listener';
import { errorInText } from '../errors/exceptions';
import { errorIn, isLogRecord } from '../errors/provider-errors';
import { interruptionBy, type ResponseDemuxer } from './demuxer';
import type { PendingHttp } from './pending-http';
import type { UnrecognizedInputSummary } from './unrecognized-input';
import { UnsupportedReplies } from './unsupported-replies';

const CONNECTION_FAILURE =
  /curl: \(\d+\) .{1,200}|\b(?:\w{0,20}Timeout(?:Error)?|RemoteProtocolError|ChunkedEncodingError|APIConnectionError|ECONNRESET|ETIMEDOUT|socket hang up|[Cc]onnection reset|(?:read )?timed out|deadline exceeded|unexpected EOF)\b/;
/** A gateway may log a request and its response in one record. */
const RESPONSE_KEY =
  /^(?:\w+_)?(?:response|resp|result|output|error|completion|reply)(?:_?(?:body|obj|raw|json|data))?$/i;
/** A proxy may report its failure as a line of plain text in the stream. */
const PLAIN_FAILURE = /^data: ?([^{[]{0,200}\b(?:error|exception|failed|timeout|timed out|unavailable)\b.{0,500})/i;
const RETRY = /\bretry(?:ing)?\b/i;
/** What people write where they left events out. */
const ELISION = /^\W{0,4}(?:\.{3,}|…+)\W{0,4}$/;
/** How many first characters a broken value must share with the last event to be taken for one. */
const COMPARED_PREFIX_LENGTH = 24;

/** Decides what each thing in a capture is: an event, an error, a request, or something unrelated. */
export class Router implements CaptureSink {
  /** The protocol of the last value that was recognized, which is tried first. */
  private protocol: Protocol | undefined;
  private previousJson = '';
  /** What could not be read, if no request or event has come since. */
  private lastUnread = '';
  private heading: LogOrigin | undefined;
  /** A request that is also a record, as `{"messages": …, "response": …}` is, waits for its entry to begin. */
  private heldRequest: CapturedValue | undefined;
  private readonly unsupported = new UnsupportedReplies((reason, range) => this.containers.unread(reason, range));

  constructor(
    private readonly protocols: readonly Protocol[],
    private readonly replies: ResponseDemuxer,
    private readonly unrecognized: UnrecognizedInputSummary,
    private readonly listener: CallListener,
    private readonly containers: ContainerReader,
  ) {}

  wants(value: Fields): boolean {
    return (
      this.recognize(value) !== undefined ||
      isRequest(value) ||
      'role' in value ||
      errorIn(value) !== undefined ||
      this.containers.wants(value) ||
      this.unsupported.wants(value)
    );
  }

  value(captured: CapturedValue): boolean {
    if (this.containers.continues(captured.value)) return this.containers.take(captured);
    // The token counts that end an unsupported stream look like the last chunk of Chat Completions.
    const classification = this.unsupported.endsWith(captured.value) ? undefined : this.recognize(captured.value);
    if (!classification) return this.readNamed(captured) || this.readOther(captured);
    this.route(classification.stage === 'body' ? this.underHeading(captured) : captured, classification);
    return true;
  }

  damage(damage: Damage): boolean {
    const { kind, partialValue, logContext, range } = damage;
    const { replies } = this;
    const { open } = replies;
    const similarity = open ? similarityOf(logContext, open.state.logContext) : 1;
    const isStreamed = damage.isStreamed && (similarity > 0.5 || kind === 'headless');
    if (kind === 'headless' && !open) {
      replies.setTail(range);
      return true;
    }
    const classification = partialValue && this.recognize(partialValue.value);
    const start = partialValue?.json.slice(0, Math.min(partialValue.cutAt ?? 0, COMPARED_PREFIX_LENGTH)) ?? '';
    const isDistinctive = start.length > 4 || (similarity === 1 && damage.endsInString);
    const isLikeLast = open && isDistinctive && this.previousJson.startsWith(start);
    this.unrecognized.addUnread(range, start.length > 2);
    if (!isStreamed && !classification && !isLikeLast && !kind.startsWith('too')) {
      return partialValue !== undefined && this.wants(partialValue.value) && this.readOther(partialValue);
    }
    const isBody = classification?.stage === 'body' || (!open && !isStreamed && this.protocol?.bodiesAreChunks);
    if (partialValue && classification && isBody) {
      this.route(partialValue, classification);
      replies.current?.truncate();
    } else replies.damage(damage);
    return true;
  }

  done(origin: LogOrigin, isStreamed: boolean): void {
    this.unrecognized.addDone();
    this.replies.done(origin, isStreamed);
  }

  url(url: string, logContext: string): void {
    const http = this.replies.pending.find(logContext);
    // After `POST … "HTTP/1.1 400"`, the traceback names the URL of the same call again.
    if (http?.failure && (http.hasBody || http.url !== url)) this.replies.endCall(http);
    const call = this.replies.pending.findOrAdd(logContext);
    call.setUrl(url);
    if (isPostLine(logContext) && isModelUrl(url)) call.markSent();
    this.listener.url(url, logContext);
  }

  head(head: HttpHead): void {
    this.nextCall(head.logContext).setHead(head);
  }

  beginEntry(): void {
    this.listener.beginEntry();
    this.reportHeldRequest();
  }

  endEntry(): void {
    this.listener.endEntry();
  }

  unread(reason: Unread, range: Range): void {
    // Binary data runs over many lines.
    const cause = render(reason.cause);
    if (cause !== this.lastUnread) this.containers.unread(reason, range);
    this.lastUnread = cause;
  }

  text(line: Line, eventName?: string): void {
    const { replies } = this;
    const { text } = line;
    if (replies.pending.all.length > 0) replies.pending.find(contextOfLine(line))?.readText(line);
    if (text === '' || !/\S/.test(text)) return;
    const origin = { range: rangeOfLine(line), logContext: text.slice(0, 200) };
    if (text.endsWith(':') && timeOf(origin.logContext) !== undefined) this.heading = origin;
    if (replies.isEmpty) this.unrecognized.addLine(line);
    const isProse = /\w{2} \w{2}/.test(text) && !text.includes('event:');
    if (isProse) replies.dropTailBefore(origin.range.start.line);
    const unfinished = replies.open?.isFinished === false ? replies.open : undefined;
    if (ELISION.test(text)) unfinished?.report({ code: 'events-elided', range: origin.range });
    const message = (eventName === 'error' ? /\bdata: ?(.+)/ : unfinished && PLAIN_FAILURE)?.exec(text)?.[1];
    const error = message ? { message } : errorInText(text);
    const cause = !error && text.length < 1000 && CONNECTION_FAILURE.exec(text)?.[0];
    if (error) this.replies.fail(error, origin);
    if (cause) this.interrupt(cause, contextOfLine(line));
    const isRetry = unfinished?.state.interruption !== undefined && RETRY.test(text);
    const path = postedPathIn(text);
    if (isRetry || (path && isModelUrl(path))) this.nextCall(contextOfLine(line)).markSent();
  }

  /** Records why the input ended early. */
  interrupt(cause: string, logContext = ''): void {
    const interruption = interruptionBy(cause);
    this.unrecognized.interrupt(interruption);
    this.replies.interrupt(interruption, logContext);
  }

  end(): void {
    const { loneError } = this.unrecognized;
    if (loneError && this.replies.isEmpty) this.replies.fail(loneError.error, loneError.captured, loneError.captured);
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

  /** A log message may go on in the next line, as `RAW RESPONSE:` does. */
  private underHeading(body: CapturedValue): CapturedValue {
    const { heading } = this;
    const isBelow = body.logContext === '' && heading?.range.end.line === body.range.start.line - 1;
    return isBelow ? { ...body, logContext: heading.logContext } : body;
  }

  private route(captured: CapturedValue, classification: EventClassification): void {
    this.previousJson = captured.json;
    this.lastUnread = '';
    if (this.protocol) this.replies.read(this.protocol, classification, captured);
  }

  /** A gateway may move the one key of an event into its SSE name. */
  private readNamed(captured: CapturedValue): boolean {
    const { name, json } = captured;
    const value = name ? { [name]: captured.value } : undefined;
    if (!value || !(this.recognize(value) || name?.endsWith('Exception'))) return false;
    return this.value({ ...captured, value, json: `{"${name}":${json}}`, name: undefined });
  }

  /** Reads a value of no protocol. */
  private readOther(captured: CapturedValue): boolean {
    const { value, logContext, isStreamed, name } = captured;
    if (this.unsupported.take(captured) || this.containers.take(captured)) return true;
    if (isRequest(value)) {
      this.nextCall(logContext, value).setRequestBody(captured.json);
      this.unrecognized.addRequest();
      this.lastUnread = '';
      const hasResponse = Object.keys(value).some((key) => RESPONSE_KEY.test(key));
      this.reportHeldRequest();
      this.heldRequest = captured;
      if (!hasResponse || (captured.isNested && !isStreamed)) this.reportHeldRequest();
      return !hasResponse;
    }
    if (value.method === 'POST' && isModelUrl(textOf(value.path ?? value.url)))
      this.nextCall(logContext, value).markSent();
    // A turn of a conversation may quote anything.
    if ('role' in value && 'content' in value) {
      if (!captured.isNested) this.unrecognized.addValue(captured, undefined);
      return true;
    }
    const { pending, current } = this.replies;
    const http = pending.find(logContext, value);
    const classification = errorIn(value);
    const isInStream = isStreamed && current !== undefined && !current.isFinished;
    const isBody = (): boolean =>
      http?.expectsBody ||
      (isInStream && !isLogRecord(value)) ||
      name === 'error' ||
      (statusIn(logContext) ?? 0) >= 400;
    if (!classification || (classification.isBare && !isBody())) {
      if (!captured.isNested) this.unrecognized.addValue(captured, classification?.error);
      return false;
    }
    this.replies.fail(classification.error, captured, captured);
    return true;
  }

  private reportHeldRequest(): void {
    if (this.heldRequest) this.listener.requestBody(this.heldRequest);
    this.heldRequest = undefined;
  }

  /** The pending call that a request or a status line belongs to. One that has already failed is ended first. */
  private nextCall(logContext: string, record?: Fields): PendingHttp {
    const { pending } = this.replies;
    const http = pending.find(logContext, record);
    if (http?.failure) this.replies.endCall(http);
    return pending.findOrAdd(logContext, record);
  }
}

const contextOfLine = ({ origin, text }: Line): string => (origin?.logContext ?? '') + text.slice(0, 200);
