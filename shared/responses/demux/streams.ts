import { correlationIdOf, identityOf } from '../../capture/log-context';
import type { CapturedValue } from '../../capture/types';
import type { EventClassification, Protocol } from '../../protocols/response-protocol';
import type { ResponseBuilder } from '../accumulate/response-builder';

interface Stream {
  reply: ResponseBuilder;
  /** Its first log context, without the time. */
  identity: string;
  /** The words of that log context which the later ones had too. The others, such as a thread's name, say nothing. */
  words: string[];
  comparedContexts: number;
  sequence: number | undefined;
  /** Its events with output name it, and not only its first. */
  hasIds: boolean;
}

/** An event without an id is compared with no more streams than this, so that time stays linear. */
const MAX_CANDIDATES = 32;

/** A word that is in the log context of this many events is assumed to be in all of them. */
const MAX_COMPARED_CONTEXTS = 16;

const isOpen = (stream: Stream | undefined): stream is Stream => stream !== undefined && !stream.reply.state.isClosed;

/** The replies of one protocol, and which of them an event belongs to. */
export class Streams {
  private readonly byId = new Map<string, Stream>();
  private readonly byItem = new Map<string, Stream>();
  private readonly byIdentity = new Map<string, Stream>();
  /** The streams that were open when the newest began, and that one. */
  private recent: Stream[] = [];
  private latest: Stream | undefined;

  constructor(private readonly protocol: Protocol) {}

  add(reply: ResponseBuilder, classification: EventClassification, { logContext }: CapturedValue): void {
    const identity = identityOf(logContext);
    const stream = {
      reply,
      identity,
      words: [...new Set(identity.split(' '))],
      comparedContexts: 0,
      sequence: classification.sequence,
      hasIds: false,
    };
    const id = classification.id || this.senderIn(logContext);
    this.latest = stream;
    if (classification.stage === 'body') return;
    this.recent = [...this.recent.filter(isOpen).slice(1 - MAX_CANDIDATES), stream];
    if (id) this.byId.set(id, stream);
    if (identity) this.byIdentity.set(identity, stream);
  }

  /**
   * The reply that an event continues, or nothing if it begins one.
   * @param isNewCall The log shows that another HTTP call has begun.
   */
  find(classification: EventClassification, captured: CapturedValue, isNewCall: boolean): ResponseBuilder | undefined {
    const { latest, protocol } = this;
    const { stage, item } = classification;
    if (stage === 'body' || !latest) return undefined;
    const id = classification.id || this.senderIn(captured.logContext);
    const isShared = this.recent.length > 1;
    const known = id ? (id === latest.reply.state.id ? latest : this.byId.get(id)) : undefined;
    // Where a body is a chunk too, an id that is new or a status line is all that shows a start.
    const isNew = id ? !known && (latest.reply.state.id !== null || !classification.id) : false;
    if (protocol.bodiesAreChunks && (isNew || (isNewCall && !(known && classification.id)))) return undefined;
    // Where each event has an id, one that lacks a known id after the end is no part of an older stream.
    const mayBeOlder = isShared && stage !== 'start' && !(latest.reply.state.isClosed && (id || latest.hasIds));
    const stream = known ?? (mayBeOlder ? this.likeliest(classification, captured.logContext, latest) : latest);
    const { reply } = stream;
    if (reply.isBody || this.begins(classification, captured, reply, known !== undefined, isNewCall)) return undefined;
    if (id && !known) {
      if (reply.state.id !== null && reply.state.id !== id)
        reply.report({ code: 'response-id-changed', range: captured.range });
      if (isShared || reply.state.id === null) this.byId.set(id, stream);
    }
    if (item && isShared) this.byItem.set(item, stream);
    if (stream.identity && stream.comparedContexts++ < MAX_COMPARED_CONTEXTS) this.narrow(stream, captured.logContext);
    stream.sequence = classification.sequence;
    stream.hasIds ||= stage === 'output' && known !== undefined;
    this.latest = stream;
    return reply;
  }

  /** The one of several open streams whose events have this very log context. */
  openUnder(logContext: string): ResponseBuilder | undefined {
    const stream = this.recent.length > 1 ? this.byIdentity.get(identityOf(logContext)) : undefined;
    return isOpen(stream) ? stream.reply : undefined;
  }

  private narrow(stream: Stream, logContext: string): void {
    const identity = identityOf(logContext);
    if (identity === stream.identity) return;
    const words = new Set(identity.split(' '));
    stream.words = stream.words.filter((word) => words.has(word));
    if (this.byIdentity.get(stream.identity) === stream) this.byIdentity.delete(stream.identity);
  }

  /** Where a protocol has neither ids nor a start event, the request id of the log stands in. */
  private senderIn(logContext: string): string {
    return logContext !== '' && this.protocol.bodiesAreChunks ? correlationIdOf(logContext) : '';
  }

  private begins(
    { stage, id }: EventClassification,
    captured: CapturedValue,
    reply: ResponseBuilder,
    isKnown: boolean,
    isNewCall: boolean,
  ): boolean {
    const { bodiesAreChunks } = this.protocol;
    const isOver = reply.state.isClosed || reply.state.reportedFailure !== undefined;
    switch (stage) {
      case 'start':
        return !isKnown || isOver || reply.choices.size > 0;
      case 'maybe-start':
        if (isKnown && !bodiesAreChunks) return isOver;
        return reply.isFinished || (!isKnown && (isNewCall || (Boolean(id) && reply.state.id !== null)));
      case 'output':
        return bodiesAreChunks ? isOver || (!captured.isStreamed && reply.isFinished) : isOver && !isKnown;
      default:
        return false;
    }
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
    // An older stream goes on only now that a newer one, which took every event, has ended.
    if (
      best !== latest &&
      !isTrailing &&
      latest.reply.state.isClosed &&
      inStep.length === 0 &&
      best.words.every((word) => latest.words.includes(word))
    ) {
      for (const { reply } of [best, latest]) reply.report({ code: 'streams-interleaved' });
    }
    return best;
  }
}
