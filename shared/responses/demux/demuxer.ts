import { withoutCredentials } from '../../base/credentials';
import type { Range } from '../../base/finding';
import { isBefore } from '../../base/finding';
import { statusIn } from '../../capture/http';
import { correlationIdOf, similarityOf, timeOf } from '../../capture/log-context';
import type { Damage, Frame, LogOrigin, Repair } from '../../capture/types';
import { resolveWorkspace } from '../../lint/workspace-options';
import type { EventClassification, Protocol } from '../../protocols/response-protocol';
import { ResponseBuilder } from '../accumulate/response-builder';
import type { Code } from '../diagnostics/codes';
import type { ProviderError } from '../errors/provider-errors';
import type { NormalizeOptions } from '../options';
import { checkRequest } from '../request';
import { Exchange } from './exchange';
import { Streams } from './streams';

export const DAMAGE_CODES = {
  broken: 'event-damaged',
  headless: 'event-damaged',
  'too-deep': 'event-too-deep',
  'too-large': 'event-too-large',
} as const satisfies Record<Damage['kind'], Code>;
const REPAIR_CODES: Record<Repair, Code> = {
  'typographic-quotes': 'quotes-repaired',
  'joined-lines': 'lines-joined',
  elided: 'data-elided',
};
/** A printer may collapse these, as a result takes nothing from them. */
const UNREAD_KEY = /logprobs|filter|safety|tokens_?details|headers|metrics|\b(?:tools|format|metadata|context)\b/i;
const MAX_UNCLAIMED = 100;
const MAX_INTERLEAVED = 32;

/** The responses of one input: where each begins, and which of them an event, an error or a fault belongs to. */
export class ResponseDemuxer {
  /** In the order of their first appearance. */
  readonly all: ResponseBuilder[] = [];
  /** Those that are sure to be results, in the order in which they became so. */
  readonly confirmed: ResponseBuilder[] = [];
  /** Damage that waits for the response that it begins. */
  readonly unclaimed: Damage[] = [];
  exchange = new Exchange();
  current: ResponseBuilder | undefined;
  /** The end of a value whose start is missing, if nothing else has come since. */
  tail: Range | undefined;
  private streams = new Map<Protocol, Streams>();

  constructor(private readonly options: NormalizeOptions) {}

  /** The current response, if its stream goes on. */
  get open(): ResponseBuilder | undefined {
    const { current } = this;
    return current?.isClosed || current?.reported ? undefined : current;
  }

  /** A status line came since the last response began, or a request since its connection failed. */
  private get isNewExchange(): boolean {
    const { head, request } = this.exchange;
    return head !== undefined || (request !== undefined && this.current?.cause !== undefined);
  }

  read(protocol: Protocol, seen: EventClassification, frame: Frame): void {
    const isBody = seen.stage === 'body' && !(seen.mayBeChunk && frame.isStreamed);
    const classification: EventClassification =
      isBody || seen.stage !== 'body' ? seen : { ...seen, stage: 'maybe-start' };
    let streams = this.streams.get(protocol);
    if (!streams) {
      streams = new Streams(protocol);
      this.streams.set(protocol, streams);
    }
    let reply = streams.find(classification, frame, this.isNewExchange);
    const isFirst = reply === undefined;
    if (!reply) {
      if (classification.stage === 'filler') return;
      // A logger's remark on a failing status has no body under it, so this is the retry's.
      if (this.exchange.failure && !this.exchange.hasBody) this.endExchange();
      reply = this.begin(protocol, frame, classification.stage, this.collapsedCopyOf(classification));
      streams.add(reply, classification, frame);
    }
    this.current = reply;
    this.tail = undefined;
    reply.read(frame);
    if (isBody || (isFirst && seen.stage === 'body' && reply.isFinished)) reply.end();
    if (frame.repairs || frame.collapsed) noteRepairs(reply, frame);
  }

  /** Gives an error to the stream that it interrupts, or makes it a response of its own. */
  fail(error: ProviderError, origin: LogOrigin, frame?: Frame): void {
    const { exchange } = this;
    const { label, range } = origin;
    const current = this.sentBy(label);
    // A traceback tells the same error once for each exception that it caused.
    const told = current?.reported?.error.message;
    const isRetold = told && !exchange.head && timeOf(label) === undefined && isSameMessage(told, error.message);
    if (isRetold && (current.isThrown || /Error|Exception/.test(label))) {
      current.isThrown ||= !frame;
      return;
    }
    const status = statusIn(label) ?? (frame ? 0 : (error.status ?? 0));
    const { id, key, custom_id } = frame?.value ?? {};
    const hasOwnId =
      frame &&
      !frame.isStreamed &&
      ((id ?? key ?? custom_id ?? current?.id) !== current?.id || /\bcustom_id=/.test(label));
    const isOwnExchange =
      exchange.head !== undefined || exchange.request?.frame !== undefined || status >= 400 || hasOwnId;
    // Where a body is a chunk too, only `data:` shows that an error after the end is still part of the stream.
    const isOver = current?.isBody || (current?.protocol?.bodiesAreChunks && current.isFinished && !current.isStreamed);
    const isOngoing = current && !isOver && !current.reported && !isOwnExchange;
    const interrupted = this.open;
    const reply = isOngoing ? current : this.begin(undefined, origin, 'body');
    if (!current && interrupted) this.current = interrupted;
    if (!isOngoing) reply.status ??= error.status;
    reply.isThrown = !frame;
    if (frame) reply.readError(frame, error);
    else reply.passError(error, range);
  }

  /** Among interleaved streams, `[DONE]` ends one that has had its finish reason. */
  done({ range, label }: LogOrigin, isStreamed: boolean): void {
    const { current } = this;
    // Prose and other loggers say [DONE] too, as in "the stream ended without [DONE]".
    const isOwn = (reply: ResponseBuilder): boolean => similarityOf(label, reply.label) > (isStreamed ? 0.5 : 0.99);
    if (!current || !(current.isFinished || isOwn(current))) return;
    const awaitsDone = (reply: ResponseBuilder): boolean =>
      reply.isFinished && !reply.isClosed && !isBefore(reply.range.start, current.wholeRange.start);
    const reply = awaitsDone(current) ? current : (this.all.slice(-MAX_INTERLEAVED).findLast(awaitsDone) ?? current);
    if (reply.isBody) return;
    reply.end();
    reply.pass({ kind: 'finish', data: '[DONE]', range }, label);
  }

  damage(damage: Damage): void {
    const { open } = this;
    if (open) markDamage(open, damage);
    else if (this.unclaimed.length < MAX_UNCLAIMED) this.unclaimed.push(damage);
  }

  /** Records why the current response ended early. */
  interrupt(cause: string): void {
    // A request that was waiting for its response will get none.
    if (!this.exchange.head) this.exchange.request = undefined;
    if (!this.current || this.current.isFinished) return;
    this.current.cause = withoutCredentials(cause);
    this.current.revision++;
  }

  /** An archived call to a model that has no body is a response of which nothing arrived. */
  noteLostBody(): void {
    const { head, request, failure } = this.exchange;
    if (!head?.bodyLostTo || !request?.frame || failure) return;
    const reply = this.begin(undefined, { range: head.range, label: '' }, 'body');
    reply.status ||= undefined;
    this.interrupt(head.bodyLostTo);
  }

  /** A failing status under which no JSON came is a response too. */
  endExchange(): void {
    const { failure } = this.exchange;
    if (failure)
      this.begin(undefined, { range: failure.range, label: '' }, 'body').passError(failure.error, failure.range);
    this.exchange = new Exchange();
  }

  /** Nothing that follows can belong to an earlier response. */
  forget(): void {
    this.claimDamage(this.current);
    this.streams = new Map();
    this.current = undefined;
    this.tail = undefined;
  }

  end(): void {
    this.endExchange();
    this.claimDamage(this.current ?? this.all.at(-1));
    if (this.confirmed.length === 0) this.all.at(-1)?.confirm();
    for (const reply of this.confirmed) reply.flush();
  }

  /** The response that a label belongs to: none if it names a request id or a container that has had none. */
  private sentBy(label: string): ResponseBuilder | undefined {
    const { current } = this;
    const correlationId = correlationIdOf(label);
    if (!current || label === '') return current;
    if (correlationId !== '' && correlationIdOf(current.label) !== '')
      return this.all.slice(-MAX_INTERLEAVED).findLast((reply) => correlationIdOf(reply.label) === correlationId);
    return (current.protocol && this.streams.get(current.protocol)?.openUnder(label)) ?? current;
  }

  /** People print a body, see `[Object]`, and print it again whole. */
  private collapsedCopyOf({ stage, id }: EventClassification): ResponseBuilder | undefined {
    const { current } = this;
    const isCopy = stage === 'body' && id && current?.isBody && current.id === id;
    return isCopy && current.notes.some(({ code }) => code === 'data-collapsed') ? current : undefined;
  }

  private begin(
    protocol: Protocol | undefined,
    { range, label }: LogOrigin,
    stage: EventClassification['stage'],
    replaced?: ResponseBuilder,
  ): ResponseBuilder {
    const { exchange, tail, unclaimed } = this;
    // A response that has its start lacks nothing, so the damage before it is its predecessor's.
    const isFromStart = stage === 'body' || stage === 'start';
    if (isFromStart) this.claimDamage(this.current);
    const [damage] = unclaimed;
    if (replaced) for (const list of [this.all, this.confirmed]) list.splice(list.lastIndexOf(replaced), 1);
    const reply = new ResponseBuilder(
      protocol,
      damage?.range ?? range,
      this.options,
      (sure) => this.confirmed.push(sure) - 1,
    );
    // An opener that got no output stands for the same exchange as the one after it.
    const stale = replaced ?? (this.current?.hasOutput ? undefined : this.current);
    reply.status = exchange.statusFor(label) ?? stale?.status;
    reply.request = exchange.request ? checkRequest(exchange.request, resolveWorkspace(this.options)) : stale?.request;
    reply.isBody = stage === 'body';
    reply.statusFailure = exchange.hasBody ? exchange.failure : undefined;
    this.exchange = new Exchange();
    this.all.push(reply);
    this.current = reply;
    if (isFromStart) reply.confirm();
    else if (tail && !damage) reply.note('head-missing', 'the capture begins inside an event', tail);
    else if (protocol?.hasStartEvent && !damage) reply.note('head-missing', 'its opening event is not there', range);
    this.claimDamage(reply);
    return reply;
  }

  private claimDamage(reply: ResponseBuilder | undefined): void {
    if (reply) for (const damage of this.unclaimed.splice(0)) markDamage(reply, damage);
  }
}

/** An SDK may add details in brackets to the provider's message. */
const isSameMessage = (a: string, b: string): boolean => a === b || b.startsWith(`${a} (`) || a.startsWith(`${b} (`);

function markDamage(reply: ResponseBuilder, { kind, range, label, salvage }: Damage): void {
  reply.pass({ kind: 'damaged', data: salvage?.json.slice(0, salvage.cutAt) ?? '', range }, label);
  reply.note(DAMAGE_CODES[kind], kind === 'headless' ? 'its start is missing' : '');
}

function noteRepairs(reply: ResponseBuilder, { repairs = [], collapsed = [] }: Frame): void {
  for (const repair of repairs) reply.note(REPAIR_CODES[repair]);
  const missing = collapsed.filter((key) => !UNREAD_KEY.test(key));
  if (missing.length > 0) reply.note('data-collapsed', missing.join(', '));
}
