import { correlationIdOf, identityOf } from '../../capture/log-context';
import type { EventClassification, Protocol } from '../../protocols/response-protocol';
import type { ResponseBuilder } from '../accumulate/response-builder';
import { Stream, type StreamEvent } from './stream';

/** An event without an id is compared with no more streams than this, so that time stays linear. */
const MAX_CANDIDATES = 32;

const isOpen = (stream: Stream | undefined): stream is Stream => stream !== undefined && !stream.reply.state.isClosed;

/** The streams of one protocol, and which of them an event belongs to. */
export class Streams {
  private readonly byId = new Map<string, Stream>();
  private readonly byItem = new Map<string, Stream>();
  private readonly byIdentity = new Map<string, Stream>();
  /** The streams that were open when the newest began, and that one. */
  private recent: Stream[] = [];
  /** The newest streams, open or not. */
  private readonly newest: Stream[] = [];
  /** The stream of the last event. Unset if a body came after it. */
  private latest: Stream | undefined;
  /** The stream that the last call of `find` turned down. */
  private rejected: Stream | undefined;

  constructor(private readonly protocol: Protocol) {}

  /** Begins a stream with an event for which `find` gave nothing. */
  add(reply: ResponseBuilder, event: StreamEvent): Stream {
    const stream = new Stream(reply, this.protocol, event, this.rejected);
    const key = this.keyOf(event);
    this.latest = stream;
    this.recent = [...this.recent.filter(isOpen).slice(1 - MAX_CANDIDATES), stream];
    if (this.newest.push(stream) > MAX_CANDIDATES) this.newest.shift()?.release();
    if (key) this.byId.set(key, stream);
    if (stream.identity) this.byIdentity.set(stream.identity, stream);
    return stream;
  }

  /** A stream that a body interrupts goes on only if something says so: an id, or events that can begin no stream. */
  noteBody(): void {
    this.latest = undefined;
  }

  /** The stream that an event continues, or nothing if it begins one. */
  find(event: StreamEvent): Stream | undefined {
    const { classification, captured } = event;
    const { stage, item, id } = classification;
    const key = this.keyOf(event);
    const known = key ? (key === this.latest?.reply.state.id ? this.latest : this.byId.get(key)) : undefined;
    const mayBegin = stage === 'start' || stage === 'maybe-start' || this.protocol.bodiesAreChunks;
    const latest = this.latest ?? known ?? (mayBegin || id ? undefined : this.recent.findLast(isOpen));
    this.rejected = undefined;
    if (!latest) return undefined;
    // Where a body is a chunk too, a key that is new is all that shows a start.
    if (this.protocol.bodiesAreChunks && key && !known && (latest.reply.state.id !== null || !id)) return undefined;
    const isShared = this.recent.length > 1;
    // Where each event has an id, one that lacks a known id after the end is no part of an older stream.
    const mayBeOlder = isShared && stage !== 'start' && !(latest.reply.state.isClosed && (key || latest.hasIds));
    const stream = known ?? (mayBeOlder ? this.likeliest(classification, captured.logContext, latest) : latest);
    if (stream.endsBefore(event, known !== undefined && Boolean(id))) {
      this.rejected = stream;
      return undefined;
    }
    const { reply } = stream;
    if (key && !known) {
      stream.hasChangedId ||= reply.state.id !== null && reply.state.id !== key;
      if (stream.hasChangedId) reply.report({ code: 'response-id-changed', range: captured.range });
      if (isShared || reply.state.id === null) this.byId.set(key, stream);
    }
    if (item && isShared) this.byItem.set(item, stream);
    if (!stream.narrow(captured.logContext) && this.byIdentity.get(stream.identity) === stream)
      this.byIdentity.delete(stream.identity);
    stream.hasIds ||= stage === 'output' && known !== undefined;
    this.latest = stream;
    return stream;
  }

  of(reply: ResponseBuilder): Stream | undefined {
    return this.newest.findLast((stream) => stream.reply === reply);
  }

  /** The one of several open streams whose events have this very log context. */
  openUnder(logContext: string): ResponseBuilder | undefined {
    const stream = this.recent.length > 1 ? this.byIdentity.get(identityOf(logContext)) : undefined;
    return isOpen(stream) ? stream.reply : undefined;
  }

  /** No later event belongs to these replies. */
  forget(replies: ReadonlySet<ResponseBuilder>): void {
    for (const streams of [this.byId, this.byItem, this.byIdentity])
      for (const [key, { reply }] of streams) if (replies.has(reply)) streams.delete(key);
    this.recent = this.recent.filter(({ reply }) => !replies.has(reply));
    if (this.latest && replies.has(this.latest.reply)) this.latest = undefined;
  }

  /** Where a protocol has neither ids nor a start event, the model and the request id of the log stand in. */
  private keyOf({ classification: { id, model = '' }, captured: { logContext } }: StreamEvent): string {
    if (id || !this.protocol.bodiesAreChunks) return id ?? '';
    return logContext === '' ? model : model + correlationIdOf(logContext);
  }

  /** Goes by the event's item, then by its number, then by the words of its log context, and else takes the newest. */
  private likeliest({ item, sequence, stage }: EventClassification, logContext: string, latest: Stream): Stream {
    const owner = item ? this.byItem.get(item) : undefined;
    if (owner && (owner === latest || !owner.reply.state.isClosed)) return owner;
    const identity = logContext && identityOf(logContext);
    const named = this.byIdentity.get(identity);
    const isTrailing = stage === 'filler';
    if (named && (isTrailing || (isOpen(named) && sequence === undefined))) return named;
    const candidates = isTrailing ? this.recent : this.recent.filter(isOpen);
    const inStep = candidates.filter((stream) => sequence !== undefined && stream.sequence === sequence - 1);
    const words = new Set(identity.split(' '));
    let best = latest;
    let bestScore = -1;
    for (const stream of inStep.length > 0 ? inStep : candidates) {
      // Long words weigh more, so that the id `3f9a77b0` beats the thread number `2`.
      const score = stream.words.reduce((sum, word) => (words.has(word) ? sum + word.length ** 2 : sum), 0);
      if (score >= bestScore) [best, bestScore] = [stream, score];
    }
    // Nothing tells the two apart, so the one that took every event so far may have taken some of the other's.
    const isGuess =
      best !== latest &&
      !isTrailing &&
      inStep.length === 0 &&
      best.words.every((word) => !words.has(word) || latest.words.includes(word));
    if (isGuess && latest.reply.isFinished)
      for (const { reply } of [best, latest]) reply.report({ code: 'streams-interleaved' });
    return best;
  }
}
