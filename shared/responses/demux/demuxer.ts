import { withoutCredentials } from '../../base/credentials';
import { isBefore, type Range } from '../../base/finding';
import type { Fields } from '../../base/json';
import { defineMessages, type Message } from '../../base/message';
import { type CorrelationIds, correlationIdsIn, NO_IDS, sharedIdCount } from '../../capture/correlation';
import { isPostLine, statusIn } from '../../capture/http';
import { correlationIdOf, similarityOf } from '../../capture/log-context';
import type { CapturedValue, Damage, LogOrigin } from '../../capture/types';
import type { EventClassification, Protocol } from '../../protocols/response-protocol';
import type { ResponseBuilder } from '../accumulate/response-builder';
import type { CallListener } from '../call-listener';
import type { ProviderError } from '../errors/provider-errors';
import type { ReadOptions } from '../options';
import { ReloggedBodies } from './copies/relogged-bodies';
import { reportDamage, reportRepairs } from './damage';
import { isErrorOf, repeatsErrorOf } from './error-owner';
import type { PendingHttp } from './pending-http';
import { PendingHttpList } from './pending-http-list';
import { ReplyList } from './reply-list';
import type { CallSign, StreamEvent } from './stream';
import { Streams } from './streams';

const messages = defineMessages('demux', {
  startsInsideEvent: 'The input starts in the middle of an event.',
  noOpeningEvent: 'The opening event is not in the input.',
  doneAfterBody: '`[DONE]` is joined to a whole JSON body, so a plain client cannot parse the body.',
  interrupted: 'Reading ended with "{reason}".',
});

export const interruptionBy = (reason: string): Message => messages.interrupted({ reason: withoutCredentials(reason) });

const MAX_UNCLAIMED = 100;
const MAX_INTERLEAVED = 32;

interface Opening {
  origin: LogOrigin & { value?: Fields };
  http: PendingHttp | undefined;
  protocol?: Protocol;
  stage?: EventClassification['stage'];
  error?: ProviderError;
  /** The response that this one is a better copy of. */
  replaced?: ResponseBuilder | undefined;
  /** It has no body: `http` is all that there is of it. */
  isStatusOnly?: boolean;
  /** Reads its first event, which names the model that the listener pairs it by. */
  read?(reply: ResponseBuilder): void;
}

/** The responses of one input: where each begins, and which of them an event, an error or damage belongs to. */
export class ResponseDemuxer {
  readonly pending = new PendingHttpList((http) => this.endCall(http));
  readonly replies: ReplyList;
  private readonly waitingDamage: Damage[] = [];
  /** Damage that waits for the response that it begins. */
  readonly unclaimed: readonly Damage[] = this.waitingDamage;
  private latest: ResponseBuilder | undefined;
  /** The end of a value whose start is missing, if nothing else has come since. */
  private tail: Range | undefined;
  /** The last failing status that got no body. Its error may still follow. */
  private bodiless:
    | { status: number; ids: CorrelationIds; wasInDoubt: boolean; requestJson: string | undefined }
    | undefined;
  private streams = new Map<Protocol, Streams>();
  private readonly bodies = new ReloggedBodies();

  constructor(
    options: ReadOptions,
    private readonly listener: CallListener,
    /** Gives a response its position, if this input is only a part of another. */
    takeIndex?: (reply: ResponseBuilder) => number,
  ) {
    this.replies = new ReplyList(options, (settled) => this.settle(settled), takeIndex);
  }

  get isEmpty(): boolean {
    return this.replies.all.length === 0;
  }

  get current(): ResponseBuilder | undefined {
    return this.latest;
  }

  /** The current response, if its stream goes on. */
  get open(): ResponseBuilder | undefined {
    const { latest } = this;
    return latest?.state.isClosed || latest?.state.reportedFailure ? undefined : latest;
  }

  read(protocol: Protocol, seen: EventClassification, captured: CapturedValue): void {
    const { stage, id, model, item, sequence } = seen;
    const isChunk = stage === 'body' && seen.mayBeChunk && captured.isStreamed;
    const isBody = stage === 'body' && !isChunk;
    // Each protocol gives other keys. With the same for all, V8 reads them much faster.
    const classification: EventClassification = { stage: isChunk ? 'maybe-start' : stage, id, model, item, sequence };
    let streams = this.streams.get(protocol);
    if (!streams) {
      streams = new Streams(protocol);
      this.streams.set(protocol, streams);
    }
    const http = this.pending.find(captured.logContext, captured.value);
    const event = { captured, classification, callSign: http && this.callSignOf(http) };
    const stream = isBody ? undefined : streams.find(event);
    if (stream) {
      this.latest = stream.reply;
      http?.markOverlapping();
      stream.read(event);
    } else if (classification.stage === 'filler') return;
    else {
      const original = this.bodies.take(captured, id);
      if (original) original.report({ code: 'logged-twice', range: captured.range });
      if (original) return;
      const reply = this.readFirst(protocol, streams, event, http);
      if (isBody || (isChunk && reply.isFinished)) reply.end();
      if (reply.isFinished) this.bodies.add(captured, reply);
    }
    this.tail = undefined;
    if (this.latest && (captured.repairs || captured.collapsed)) reportRepairs(this.latest, captured);
  }

  /** Gives an error to the stream that it interrupts, or makes it a response of its own. */
  fail(error: ProviderError, origin: LogOrigin, captured?: CapturedValue): void {
    const { logContext, range } = origin;
    const http = this.pending.find(logContext, captured?.value);
    const logged = { error, logContext, captured, http };
    const current = this.sentBy(logContext);
    if (current && repeatsErrorOf(current, logged)) {
      if (!captured) current.markAsException();
      return;
    }
    const isOngoing =
      current &&
      isErrorOf(current, logged, {
        hasLaterRequest: http !== undefined && this.isRequestAfter(current, http),
        hasWaitingRequest: this.listener.countInFlight(correlationIdsIn(logContext, captured?.value)) > 0,
        hasLaterReply: current !== this.latest,
      });
    const interrupted = this.open;
    const reply = isOngoing ? current : this.begin({ origin, http, error });
    if (interrupted && !isOngoing && (!current || http?.isOverlapping)) this.latest = interrupted;
    if (captured) {
      reply.readError(captured, error);
      reportRepairs(reply, captured);
    } else {
      reply.markAsException();
      reply.passError(error, range);
    }
  }

  /** Among interleaved streams, `[DONE]` ends one that has had its finish reason. */
  done({ range, logContext }: LogOrigin, isStreamed: boolean): void {
    const { current } = this;
    // Prose and other loggers say [DONE] too, as in "the stream ended without [DONE]".
    const isOwn = (reply: ResponseBuilder): boolean =>
      similarityOf(logContext, reply.state.logContext) > (isStreamed ? 0.5 : 0.99);
    if (!current || !(current.isFinished || isOwn(current))) return;
    const awaitsDone = (reply: ResponseBuilder): boolean =>
      reply.isFinished && !reply.state.isClosed && !isBefore(reply.range.start, current.wholeRange.start);
    const reply = awaitsDone(current)
      ? current
      : (this.replies.all.slice(-MAX_INTERLEAVED).findLast(awaitsDone) ?? current);
    if (reply.isBody && !reply.state.isStreamed && range.start.line === reply.range.end.line)
      reply.report({ code: 'events-irregular', cause: messages.doneAfterBody(), range });
    if (reply.isBody) return;
    reply.end();
    if (reply.protocol) this.streams.get(reply.protocol)?.of(reply)?.done();
    reply.pass({ kind: 'finish', data: '[DONE]', range }, logContext);
  }

  damage(damage: Damage): void {
    const { open } = this;
    if (open) reportDamage(open, damage);
    else if (this.waitingDamage.length < MAX_UNCLAIMED) this.waitingDamage.push(damage);
  }

  /** Remembers the end of a value whose start is missing. A stream that follows has lost its beginning. */
  setTail(range: Range): void {
    this.tail = range;
  }

  /** A line of prose after the end of a value shows that the value was not part of the next stream. */
  dropTailBefore(line: number): void {
    if (this.tail && this.tail.end.line < line) this.tail = undefined;
  }

  /** Records a failed connection: why the current response ended early, or why a request gets none. */
  interrupt(interruption: Message, logContext: string): void {
    const reply = this.sentBy(logContext);
    const isBeingRead = reply !== undefined && !reply.isFinished;
    const http = this.pending.find(logContext);
    if (!http?.head && !(isBeingRead && !reply.state.interruption))
      this.listener.connectionFailure(correlationIdsIn(logContext));
    http?.interrupt();
    if (isBeingRead) reply.interrupt(interruption);
  }

  /** A failing status without a JSON body is a response too. */
  endCall(http: PendingHttp): void {
    const { failure, head } = http;
    this.pending.remove(http);
    if (!failure || !head) return;
    const { latest } = this;
    const wasInDoubt = this.listener.countInFlight(http.ids) > 1;
    this.bodiless = { status: head.status, ids: http.ids, wasInDoubt, requestJson: http.requestJson };
    const origin = { range: failure.range, logContext: head.logContext };
    this.begin({ origin, http, isStatusOnly: true }).passError(failure.error, failure.range);
    // While it waited for a body under its own request id, later calls may have been answered.
    if (this.replies.sortLast()) this.latest = latest;
  }

  end(): void {
    for (const http of [...this.pending.all]) this.endCall(http);
    this.claimDamage(this.current ?? this.replies.all.at(-1));
    this.replies.end();
  }

  private settle(replies: ReadonlySet<ResponseBuilder>): void {
    for (const streams of this.streams.values()) streams.forget(replies);
    if (this.latest && replies.has(this.latest)) this.latest = undefined;
    for (const reply of replies) this.listener.settled(reply);
  }

  private callSignOf(http: PendingHttp): CallSign {
    if (http.head) return 'status';
    return this.latest && !http.isOverlapping && this.isRequestAfter(this.latest, http) ? 'request' : undefined;
  }

  /** Some loggers put `POST /v1/messages` before every event. */
  private isRequestAfter({ state }: ResponseBuilder, http: PendingHttp): boolean {
    return http.hasRequestBody || (http.isSent && !isPostLine(state.logContext));
  }

  private readFirst(protocol: Protocol, streams: Streams, event: StreamEvent, found?: PendingHttp): ResponseBuilder {
    const { captured, classification } = event;
    // After the remark `POST … "HTTP/1.1 429"`, a successful body belongs to the retry.
    const isRetry = found?.failure !== undefined && !found.hasBody;
    if (isRetry) this.endCall(found);
    return this.begin({
      origin: captured,
      http: isRetry ? undefined : found,
      protocol,
      stage: classification.stage,
      replaced: this.collapsedCopyOf(classification),
      read(reply): void {
        if (reply.isBody) {
          streams.noteBody();
          reply.read(captured);
        } else streams.add(reply, event).read(event);
      },
    });
  }

  /** The response that a log context belongs to: none if it names a request id or a container that has had none. */
  private sentBy(logContext: string): ResponseBuilder | undefined {
    const { current } = this;
    const correlationId = correlationIdOf(logContext);
    if (!current || logContext === '') return current;
    if (correlationId !== '' && correlationIdOf(current.state.logContext) !== '')
      return this.replies.all
        .slice(-MAX_INTERLEAVED)
        .findLast((reply) => correlationIdOf(reply.state.logContext) === correlationId);
    return (current.protocol && this.streams.get(current.protocol)?.openUnder(logContext)) ?? current;
  }

  /** People print a body, see `[Object]`, and print it again whole. */
  private collapsedCopyOf({ stage, id }: EventClassification): ResponseBuilder | undefined {
    const { current } = this;
    const isCopy = stage === 'body' && id && current?.isBody && current.state.id === id;
    return isCopy && current.diagnoses.some(({ code }) => code === 'data-collapsed') ? current : undefined;
  }

  private begin({
    origin,
    http: found,
    protocol,
    stage = 'body',
    error,
    replaced,
    isStatusOnly = false,
    read,
  }: Opening): ResponseBuilder {
    const { range, logContext } = origin;
    const ids = isStatusOnly ? (found?.ids ?? NO_IDS) : correlationIdsIn(logContext, origin.value);
    const isInDoubt = !isStatusOnly && this.listener.countInFlight(ids) > 1;
    const isLateError =
      error !== undefined && this.mayExplainEarlierStatus(found, ids, statusIn(logContext) ?? error.status);
    const http = isLateError || (found && isInDoubt && this.mayBeOfOtherCall(found, error)) ? undefined : found;
    if (http) this.pending.remove(http);
    else if (found && !isLateError) this.endCall(found);
    if (error && !isInDoubt && !(isLateError && found?.failure)) this.bodiless = undefined;
    // A response that has its start lacks nothing, so the damage before it belongs to the previous one.
    const isFromStart = stage === 'body' || stage === 'start';
    if (isFromStart) this.claimDamage(this.latest);
    const { tail } = this;
    const [damage] = this.waitingDamage;
    if (replaced) this.replies.remove(replaced);
    const predecessor = replaced ?? (isInDoubt || isLateError ? undefined : this.emptyOpenerWith(ids));
    const ownStatus = (isStatusOnly || logContext === '' ? undefined : statusIn(logContext)) ?? http?.status;
    const start = {
      protocol,
      range: damage?.range ?? range,
      isBody: stage === 'body',
      status: (ownStatus ?? predecessor?.status ?? error?.status) || undefined,
      retryAfter: http?.retryAfter,
      statusFailure: http?.hasBody ? http.failure : undefined,
    };
    const reply = this.replies.add(start);
    this.latest = reply;
    if (isFromStart) reply.confirm();
    else if (tail && !damage)
      reply.report({ code: 'head-missing', details: [messages.startsInsideEvent()], range: tail });
    else if (protocol?.hasStartEvent && !damage)
      reply.report({ code: 'head-missing', details: [messages.noOpeningEvent()], range });
    this.claimDamage(reply);
    read?.(reply);
    if (!isLateError)
      this.listener.response({
        reply,
        ids,
        logContext,
        predecessor,
        isStatusOnly,
        isError: isStatusOnly || error !== undefined,
      });
    return reply;
  }

  /** In `401`, `POST b`, `402`, `{"error": …}`, the error may belong to the 401, whose request is no longer in flight. */
  private mayExplainEarlierStatus(
    http: PendingHttp | undefined,
    ids: CorrelationIds,
    status: number | undefined,
  ): boolean {
    const { bodiless } = this;
    if (!bodiless || bodiless.wasInDoubt || http?.isAboveBody) return false;
    // A retry shows that the earlier attempt is over.
    const isRetry = (http?.requestJson ?? bodiless.requestJson) === bodiless.requestJson;
    if (http?.failure && (isRetry || status === http.status)) return false;
    return sharedIdCount(ids, bodiless.ids) === 0 && (status ?? bodiless.status) === bodiless.status;
  }

  /** With several requests in flight, a status on a line of its own counts only if it fits the response and has no rival. */
  private mayBeOfOtherCall(http: PendingHttp, error: ProviderError | undefined): boolean {
    if (!http.head || http.isAboveBody) return false;
    if (!error) return http.failure !== undefined;
    return !http.failure || (this.bodiless?.status ?? http.head.status) !== http.head.status;
  }

  /** An opening chunk that got no output belongs to the same call as the response after it. */
  private emptyOpenerWith(ids: CorrelationIds): ResponseBuilder | undefined {
    const { latest } = this;
    if (!latest || latest.state.hasOutput) return undefined;
    return sharedIdCount(ids, correlationIdsIn(latest.state.logContext)) >= 0 ? latest : undefined;
  }

  private claimDamage(reply: ResponseBuilder | undefined): void {
    if (reply) for (const damage of this.waitingDamage.splice(0)) reportDamage(reply, damage);
  }
}
