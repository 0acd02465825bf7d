import { defineMessages, type Message } from '../../base/message';
import { correlationIdOf, identityOf } from '../../capture/log-context';
import type { CapturedValue } from '../../capture/types';
import type { EventClassification, Protocol } from '../../protocols/response-protocol';
import type { ResponseBuilder } from '../accumulate/response-builder';
import { CopyFilter, type Doubt } from './copies/copy-filter';
import { textIn } from './copies/evidence';
import { areTwoStatements } from './copies/relogged-bodies';

const messages = defineMessages('stream', {
  twoOpeners: 'The stream opens twice, so it may be a mix of two calls.',
  twoEnds: 'The stream ends twice, so it may be a mix of two calls.',
  overlappingRequest:
    'Another request began before this stream ended, and the events have no ids, so text may be in the wrong response.',
  afterFailure: 'It follows a failed connection, so it is either a retry or the rest of the response before it.',
});

const TWO_OPENERS: Doubt = { code: 'streams-interleaved', cause: messages.twoOpeners() };
const TWO_ENDS: Doubt = { code: 'streams-interleaved', cause: messages.twoEnds() };

/** A word that is in the log context of this many events is assumed to be in all of them. */
const MAX_COMPARED_CONTEXTS = 16;
/** With more different log contexts than this, they do not name calls. */
const MAX_IDENTITIES = 8;

/** What the log has shown of another call since the last event. */
export type CallSign = 'status' | 'request' | undefined;

export interface StreamEvent {
  captured: CapturedValue;
  classification: EventClassification;
  callSign: CallSign;
}

/** The events of one reply: where they end, and whether they may be of several calls. */
export class Stream {
  /** Its first log context, without the time. */
  readonly identity: string;
  /** The words of that log context which the later ones had too. The others, such as a thread's name, say nothing. */
  words: string[];
  sequence: number | undefined;
  /** Its events with output name it, and not only its first. */
  hasIds = false;
  hasChangedId = false;
  private readonly copies: CopyFilter;
  private readonly first: CapturedValue;
  private last: CapturedValue;
  private events = 0;
  private openers = 0;
  /** It has output in events that could not open a stream. Some hosts put the role on every chunk. */
  private hasPlainOutput = false;
  private closingJson: string | undefined;
  private hasDone = false;
  private endsTwice = false;
  /** A connection failure after which the stream went on. */
  private survived: Message | undefined;
  /** The log contexts of a stream that has nothing else to tell it from another. */
  private readonly identities: Set<string> | undefined;
  private doubt: Doubt | undefined;

  /** @param previous The stream that would have taken the first event, had it not begun this one. */
  constructor(
    readonly reply: ResponseBuilder,
    private readonly protocol: Protocol,
    event: StreamEvent,
    private previous: Stream | undefined,
  ) {
    const { captured, classification, callSign } = event;
    this.identity = captured.logContext && identityOf(captured.logContext);
    this.words = this.identity ? [...new Set(this.identity.split(' '))] : [];
    this.copies = new CopyFilter(reply);
    this.first = captured;
    this.last = captured;
    const isAnonymous = protocol.bodiesAreChunks && !classification.id;
    if (isAnonymous) this.identities = new Set();
    if (!isAnonymous || callSign) this.previous = undefined;
    // What is left of the two calls in a stream that opened twice.
    if (classification.stage === 'output' && !classification.id && previous?.doubt === TWO_OPENERS)
      reply.report({ code: 'streams-interleaved', range: captured.range });
    if (!callSign && !classification.id && previous?.isInterrupted && !previous.isSurelyReopenedBy(event))
      reply.report({ code: 'head-missing', details: [messages.afterFailure()], range: captured.range });
  }

  private get isInterrupted(): boolean {
    return this.reply.state.interruption !== this.survived && !this.reply.isFinished;
  }

  private get isOver(): boolean {
    return this.reply.state.isClosed || this.reply.state.reportedFailure !== undefined;
  }

  /**
   * Whether an event is of a later call.
   * @param isKnown The event has the id of this stream.
   */
  endsBefore(event: StreamEvent, isKnown: boolean): boolean {
    return this.isAnotherCall(event, isKnown) && !this.mayBeCopy(event, isKnown);
  }

  read({ captured, classification: { stage, id, sequence }, callSign }: StreamEvent): void {
    const { reply, identities } = this;
    if (identities && callSign && this.events > 0 && !id)
      reply.report({ code: 'streams-interleaved', cause: messages.overlappingRequest(), range: captured.range });
    if (identities && captured.logContext && identities.size <= MAX_IDENTITIES)
      identities.add(identityOf(captured.logContext));
    if (stage === 'start' || (stage === 'maybe-start' && !id)) this.openers++;
    this.hasPlainOutput ||= stage === 'output' && !this.protocol.bodiesAreChunks;
    this.endsTwice ||= captured.json === this.closingJson;
    const wasClosed = reply.state.isClosed;
    this.copies.push(captured, stage === 'start');
    if (!wasClosed && reply.state.isClosed) this.closingJson = captured.json;
    this.events++;
    this.last = captured;
    this.sequence = sequence;
    this.survived = reply.state.interruption;
    if (this.previous && reply.isFinished) this.compareWith(this.previous);
    this.updateDoubt();
  }

  /** Takes note of a `[DONE]`. Where events have ids, a second one says nothing about their text. */
  done(): void {
    this.endsTwice ||= this.hasDone && this.reply.state.id === null;
    this.hasDone = true;
    this.updateDoubt();
  }

  /** Keeps only the words of its identity that this log context has too. Says whether the two were the same. */
  narrow(logContext: string): boolean {
    if (!this.identity || this.events > MAX_COMPARED_CONTEXTS) return true;
    const identity = identityOf(logContext);
    if (identity === this.identity) return true;
    const words = new Set(identity.split(' '));
    this.words = this.words.filter((word) => words.has(word));
    return false;
  }

  /** Frees what is only needed while more events are likely. */
  release(): void {
    this.copies.release();
    this.previous = undefined;
  }

  private isAnotherCall(event: StreamEvent, isKnown: boolean): boolean {
    const { reply, isOver } = this;
    const { captured, classification, callSign } = event;
    const { stage, id } = classification;
    const { bodiesAreChunks } = this.protocol;
    if (stage === 'start') return !isKnown || isOver || reply.choices.size > 0;
    if (stage === 'filler') return false;
    if (!isKnown && (bodiesAreChunks || stage === 'maybe-start')) {
      if (callSign === 'status' || (this.isInterrupted && stage !== 'other')) return true;
      if (callSign && this.isSurelyReopenedBy(event)) return true;
    }
    if (stage === 'other') return bodiesAreChunks === true && !isKnown && Boolean(id) && reply.isFinished;
    if (stage === 'maybe-start') {
      if (!isKnown) return reply.isFinished || (id ? reply.state.id !== null : this.isFromOtherSender(captured));
      if (isOver || (bodiesAreChunks && reply.isFinished)) return true;
      // A mock or a cache gives a retry the id of the first attempt.
      const isFirstAgain = captured.json === this.first.json && (this.hasPlainOutput || bodiesAreChunks === true);
      return isFirstAgain && (reply.isFinished || this.isInterrupted || (callSign !== undefined && this.events > 1));
    }
    if (isKnown && !bodiesAreChunks) return false;
    if (isOver || !reply.isFinished) return isOver;
    // Old Gemini models put a finish reason on every chunk, so only `data:` shows that the stream may go on.
    if (bodiesAreChunks && (!captured.isStreamed || (!id && reply.state.id !== null))) return true;
    return !isKnown && (callSign !== undefined || (Boolean(id) && !this.hasChangedId));
  }

  /** Whether an event that may open a stream does so: its kind is rare here, or it has the first token again. */
  private isSurelyReopenedBy({ captured, classification }: StreamEvent): boolean {
    if (classification.stage === 'start') return true;
    if (classification.stage !== 'maybe-start') return false;
    return this.hasPlainOutput || textIn(captured.value) === textIn(this.first.value);
  }

  private isFromOtherSender({ logContext }: CapturedValue): boolean {
    return logContext !== '' && correlationIdOf(logContext) !== correlationIdOf(this.first.logContext);
  }

  /** An event that was logged twice looks like the start of another stream if it opens or ends this one. */
  private mayBeCopy({ captured, classification, callSign }: StreamEvent, isKnown: boolean): boolean {
    const { last, copies } = this;
    const { json, logContext } = captured;
    // Whole bodies may well repeat.
    if (callSign || this.isInterrupted || (this.events === 1 && this.reply.isFinished)) return false;
    if (json === last.json && (isKnown || identityOf(logContext) === identityOf(last.logContext))) return true;
    if (logContext === '' || (classification.id && !isKnown)) return false;
    if (isKnown || copies.isCopying(captured)) return copies.hasOriginalOf(captured);
    // An opening event with neither an id nor text is the same in every stream.
    const isDistinctive = json === last.json && textIn(captured.value) !== '';
    return isDistinctive && areTwoStatements(logContext, last.logContext) && !this.isFromOtherSender(captured);
  }

  /** Of two interleaved streams without ids, the first to end takes all events so far, and the other only its rest. */
  private compareWith(previous: Stream): void {
    const { reply, identities = new Set() } = this;
    this.previous = undefined;
    if (previous.events < 2 || !previous.reply.isFinished || !previous.identities) return;
    const choice = reply.choices.get(0);
    const isOnlyEnd = choice?.entries.length === 0 && choice.finishEvent?.meaning === 'stop';
    const isRest =
      identities.size > 0 &&
      previous.identities.size <= MAX_IDENTITIES &&
      !identities.has(identityOf(previous.last.logContext)) &&
      [...identities].every((identity) => previous.identities?.has(identity));
    const endsTwice = this.first.json === previous.last.json;
    if (isOnlyEnd || isRest || endsTwice)
      for (const each of [previous.reply, reply]) each.report({ code: 'streams-interleaved' });
  }

  private updateDoubt(): void {
    const { reply, copies, doubt: shown } = this;
    const doubt = copies.doubt ?? this.boundaryDoubt();
    if (doubt === shown) return;
    if (shown) reply.withdraw(shown);
    if (doubt) reply.report(doubt);
    this.doubt = doubt;
  }

  private boundaryDoubt(): Doubt | undefined {
    if (this.endsTwice) return TWO_ENDS;
    if (this.openers < 2 || !this.hasPlainOutput) return undefined;
    return this.reply.diagnoses.some(({ code }) => code === 'stream-restarted') ? undefined : TWO_OPENERS;
  }
}
