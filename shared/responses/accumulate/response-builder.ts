import { jsonWithoutCredentials, withoutQuotedCredentials } from '../../base/credentials';
import type { Range } from '../../base/finding';
import { spanning } from '../../base/finding';
import { type Fields, LONG_INTEGER, parseJson } from '../../base/json';
import { defineMessages, type Message } from '../../base/message';
import { JsonSpans, minified } from '../../capture/json-spans';
import { timeOf } from '../../capture/log-context';
import { retryAfterAmong } from '../../capture/retry-after';
import type { CapturedValue } from '../../capture/types';
import type { Billing } from '../../protocols/billing';
import type { FinishReason } from '../../protocols/normalized-response';
import type {
  ChoiceWriter,
  Protocol,
  ProtocolReader,
  ReplyWriter,
  WireFault,
  WireNotice,
} from '../../protocols/response-protocol';
import { isPerPlace } from '../diagnostics/codes';
import type { Diagnosis } from '../diagnostics/diagnosis';
import { codedErrorIn, errorBeside, errorFrom, type Failure, type ProviderError } from '../errors/provider-errors';
import type { EventKind, ReadOptions, WireEvent } from '../options';
import { ChoiceBuilder, type ChoiceOwner } from './choice-builder';
import { type LiveDelta, LiveText } from './live-text';
import { markersFor } from './think-markers';
import type { ThinkOptions } from './think-tags';

/** An event that contains several things gets the kind with the highest rank. */
const RANKS: Record<EventKind, number> = {
  other: 0,
  usage: 1,
  finish: 2,
  reasoning: 3,
  text: 4,
  tool: 5,
  error: 6,
  damaged: 7,
};
const MAX_DIAGNOSES = 100;

const messages = defineMessages('builder', {
  protocolDetail: 'Details: {detail}.',
  longInteger: 'An integer is too long for a JavaScript number, and may be rounded in `provider_context`.',
});

/** What is known of a response before its first event is read. */
export interface ResponseStart {
  protocol?: Protocol | undefined;
  range: Range;
  /** It is one whole body, not a stream. */
  isBody?: boolean;
  status?: number | undefined;
  /** What the `retry-after` header above the body says. */
  retryAfter?: string | undefined;
  /** The failing status above the body. It is the error if the body reports none. */
  statusFailure?: Failure | undefined;
}

/** The part of a builder's state that other classes may read. Only its methods change it. */
interface ResponseState {
  id: string | null;
  model: string | null;
  /** With `isNormalized`, `native` has the keys of `Usage`. */
  counts: { native: Fields; range: Range; billing?: Billing | undefined; isNormalized?: true } | undefined;
  /** The error that an event described. */
  reportedFailure: Failure | undefined;
  /** That error was read from the message of an exception. */
  isFromException: boolean;
  /** Why the input ended early, if it says so. */
  interruption: Message | undefined;
  pendingStatus: string | undefined;
  /** The log context of the last event, and whether that event was part of a stream. */
  logContext: string;
  isStreamed: boolean;
  /** The provider sent its last event. */
  isClosed: boolean;
  /** The last thing read was a truncated value. */
  endsInDamage: boolean;
  /** It has more than an opening chunk. */
  hasOutput: boolean;
  /** Grows with every change, so that a result can be cached until the next. */
  revision: number;
}

/** One response while it is being read. Bodies and streams of every protocol are folded into it alike. */
export class ResponseBuilder implements ReplyWriter, ChoiceOwner {
  private readonly progress: ResponseState = {
    id: null,
    model: null,
    counts: undefined,
    reportedFailure: undefined,
    isFromException: false,
    interruption: undefined,
    pendingStatus: undefined,
    logContext: '',
    isStreamed: false,
    isClosed: false,
    endsInDamage: false,
    hasOutput: false,
    revision: 0,
  };
  private readonly choiceBuilders = new Map<number, ChoiceBuilder>();
  private readonly reported: Diagnosis[] = [];
  private readonly rawCopies: unknown[] = [];
  private readonly validJson = new Set<string>();

  readonly state: Readonly<ResponseState> = this.progress;
  readonly choices: ReadonlyMap<number, ChoiceBuilder> = this.choiceBuilders;
  readonly diagnoses: readonly Diagnosis[] = this.reported;
  readonly rawValues: readonly unknown[] = this.rawCopies;
  /** The texts that `json` returned complete, which need no second parse. */
  readonly knownJson: ReadonlySet<string> = this.validJson;
  readonly protocol: Protocol | undefined;
  readonly retains: boolean;
  readonly isBody: boolean;
  readonly status: number | undefined;
  readonly retryAfter: string | undefined;

  private protocolReader: ProtocolReader | undefined;
  /** The diagnoses that the events themselves gave. */
  private fromEvents: Diagnosis[] | undefined;
  private readonly first: Range;
  private readonly statusFailure: Failure | undefined;
  private eventRange: Range;
  private isTruncated = false;
  private captured: CapturedValue | undefined;
  private spans: JsonSpans | undefined;
  private kind: EventKind = 'other';
  private index: number | undefined;
  private readonly heldEvents: Omit<WireEvent, 'response'>[] = [];

  /** @param takeIndex Gives the position of this response in the results, once it is sure to be one. */
  constructor(
    start: ResponseStart,
    private readonly options: ReadOptions = {},
    private readonly takeIndex: (reply: ResponseBuilder) => number = () => 0,
  ) {
    this.protocol = start.protocol;
    this.isBody = start.isBody ?? false;
    this.status = start.status;
    this.retryAfter = start.retryAfter ?? (options.headers && retryAfterAmong(options.headers));
    this.statusFailure = start.statusFailure;
    this.first = start.range;
    this.eventRange = start.range;
    this.retains = options.retain !== false;
    this.protocolReader = this.protocol?.createReader(this);
  }

  get reader(): ProtocolReader | undefined {
    return this.protocolReader;
  }

  /** The range of the current event. */
  get range(): Range {
    return this.eventRange;
  }

  get wholeRange(): Range {
    return spanning(this.first, this.range);
  }

  get think(): ThinkOptions {
    return { markers: markersFor(this.progress.model), startsInThinking: this.options.startsInThinking ?? false };
  }

  /** The provider's error. A finish reason such as "error" may be the only sign of it. */
  get failure(): Failure | undefined {
    const finishEvent = this.choices.get(0)?.finishEvent;
    if (this.progress.reportedFailure || finishEvent?.meaning !== 'error')
      return this.progress.reportedFailure ?? this.statusFailure;
    return {
      error: {
        message: finishEvent.detail || finishEvent.reason,
        details: [{ kind: 'finishReason', value: finishEvent.reason }],
      },
      range: finishEvent.range,
    };
  }

  /** Why nothing of it was read, if it only stands for something in the input. */
  get unread(): Diagnosis | undefined {
    const { reported, progress } = this;
    return progress.isClosed || this.failure ? undefined : reported.find(({ code }) => code === 'not-read');
  }

  get isFinished(): boolean {
    if (this.progress.reportedFailure || this.statusFailure) return true;
    if (this.isTruncated || this.progress.pendingStatus) return false;
    if (this.progress.isClosed) return true;
    for (const builder of this.choices.values()) if (!builder.finishEvent) return false;
    return this.choices.size > 0;
  }

  /** Reads a body or an event of the reply's protocol. */
  read(captured: CapturedValue, isNew = true): void {
    this.begin(captured);
    this.protocolReader?.read(captured.value, captured.eventId);
    this.progress.isStreamed = captured.isStreamed;
    this.failWith(errorBeside(captured.value) ?? (this.kind === 'other' ? codedErrorIn(captured.value) : undefined));
    this.conclude(captured, isNew);
  }

  /** Discards all output, and reads these events instead. `onEvent` is not told twice of one that was read before. */
  readAgain(events: { captured: CapturedValue; wasRead: boolean }[]): void {
    this.choices.get(0)?.live?.retract();
    this.choiceBuilders.clear();
    this.rawCopies.length = 0;
    for (const diagnosis of this.fromEvents?.splice(0) ?? []) this.withdraw(diagnosis);
    this.protocolReader = this.protocol?.createReader(this);
    for (const { captured, wasRead } of events) this.read(captured, !wasRead);
  }

  /** Reads a value that is only an error. */
  readError(captured: CapturedValue, error: ProviderError): void {
    this.begin(captured);
    this.failWith(error);
    this.conclude(captured);
  }

  /** Takes in something that has no value to read: damage, `[DONE]`, a failing status. */
  pass(event: Pick<WireEvent, 'kind' | 'data' | 'range'>, logContext: string): void {
    this.progress.revision++;
    this.eventRange = event.range;
    this.progress.endsInDamage = event.kind === 'damaged';
    if (event.kind !== 'damaged') this.mark(event.kind);
    if (this.options.onEvent) this.emitEvent(event, logContext);
  }

  /** Takes in an error that no JSON value described. */
  passError(error: ProviderError, range: Range): void {
    this.pass({ kind: 'error', data: JSON.stringify({ message: error.message }), range }, '');
    this.failWith(error);
  }

  /** The body that was just read broke off, whatever finish reason came before the break. */
  truncate(): void {
    this.isTruncated = true;
    this.progress.endsInDamage = true;
  }

  identify(id: unknown, model: unknown): void {
    if (this.progress.id === null && typeof id === 'string' && id) this.progress.id = id;
    if (typeof model === 'string' && model) this.progress.model = model;
  }

  choice(index = 0): ChoiceWriter {
    let builder = this.choices.get(index);
    if (!builder) {
      // Text that is not retained can be split into reasoning and answer only as it arrives.
      const isLive = index === 0 && (this.options.onDelta || this.options.onEvent || !this.retains);
      builder = new ChoiceBuilder(this, isLive ? new LiveText((delta) => this.emit(delta), this.think) : undefined);
      this.choiceBuilders.set(index, builder);
    }
    return builder;
  }

  dropChoice(index: number): void {
    this.choiceBuilders.delete(index);
  }

  usage(native: Fields, billing?: Billing): void {
    this.progress.counts = { native, range: this.range, billing };
    if (this.kind === 'other') this.kind = 'usage';
  }

  /** Takes token counts that are not in the protocol's own words. */
  setUsage(usage: Fields): void {
    this.progress.counts = { native: usage, range: this.range, isNormalized: true };
  }

  fail(error: unknown): void {
    this.failWith(errorFrom(error));
  }

  private failWith(error: ProviderError | undefined): void {
    if (!error) return;
    const message = withoutQuotedCredentials(error.message);
    const details = error.details?.map(({ kind, value }) => ({ kind, value: withoutQuotedCredentials(value) }));
    const code = typeof error.code === 'string' ? withoutQuotedCredentials(error.code) : error.code;
    this.progress.reportedFailure ??= {
      error: { ...error, message, details, code, type: error.type && withoutQuotedCredentials(error.type) },
      range: this.range,
    };
    this.mark('error');
  }

  end(): void {
    this.progress.isClosed = true;
    this.mark('finish');
    this.flush();
  }

  pend(status: string): void {
    this.progress.pendingStatus = status;
  }

  note(code: WireFault | WireNotice, detail: string | Message): void {
    if (typeof detail === 'object') this.report({ code, cause: detail });
    else this.report({ code, details: detail ? [messages.protocolDetail({ detail })] : [] });
  }

  /** Without a range, the diagnosis is about the current event. */
  report(diagnosis: Omit<Diagnosis, 'range'> & { range?: Range }): void {
    const { reported } = this;
    const { code, range = this.range } = diagnosis;
    this.progress.revision++;
    const isNew = isPerPlace(code) ? reported.length < MAX_DIAGNOSES : !reported.some((each) => each.code === code);
    if (!isNew) return;
    const placed = { ...diagnosis, range };
    reported.push(placed);
    if (this.captured) this.fromEvents = [...(this.fromEvents ?? []), placed];
  }

  /** Takes back a diagnosis that later events disproved. */
  withdraw({ code, cause }: Pick<Diagnosis, 'code' | 'cause'>): void {
    const index = this.reported.findIndex((each) => each.code === code && each.cause === cause);
    if (index >= 0) this.reported.splice(index, 1);
    this.progress.revision++;
  }

  /** Records why the input ended early. */
  interrupt(interruption: Message): void {
    this.progress.interruption = interruption;
    this.progress.revision++;
  }

  markAsException(): void {
    this.progress.isFromException = true;
  }

  json(value: unknown): string {
    if (typeof value !== 'object' || value === null || !this.captured) return JSON.stringify(value) ?? '';
    const { json, value: read, source: root = read, cutAt = Infinity } = this.captured;
    this.spans ??= new JsonSpans(json, root);
    const span = this.spans.of(value);
    const text = span ? minified(json.slice(span[0], Math.min(span[1], cutAt))) : JSON.stringify(value);
    if (this.retains && (!span || span[1] <= cutAt)) this.validJson.add(text);
    if (LONG_INTEGER.test(text)) this.report({ code: 'integer-too-long', cause: messages.longInteger() });
    return text;
  }

  meaningOf(nativeReason: string): FinishReason {
    const reasons = this.protocol?.finishReasons ?? {};
    const key = nativeReason.toLowerCase();
    return (Object.hasOwn(reasons, key) && reasons[key]) || 'other';
  }

  mark(kind: EventKind): void {
    if (this.kind === 'other' || RANKS[kind] > RANKS[this.kind]) this.kind = kind;
    if (!this.progress.hasOutput) this.confirm();
  }

  /** Makes it one of the results. */
  confirm(): void {
    this.progress.hasOutput = true;
    this.index ??= this.takeIndex(this);
    for (const event of this.heldEvents.splice(0)) this.options.onEvent?.({ response: this.index, ...event });
  }

  /** Emits the text that was held back as a possible part of a tag. */
  flush(): void {
    const choice = this.choices.get(0);
    choice?.live?.flush(choice.hasStopped);
  }

  private begin(captured: CapturedValue): void {
    this.progress.revision++;
    this.captured = captured;
    this.progress.logContext = captured.logContext;
    this.eventRange = captured.range;
    this.kind = 'other';
    this.progress.endsInDamage = false;
  }

  private conclude({ value, json, range, logContext, name, cutAt }: CapturedValue, isNew = true): void {
    this.captured = undefined;
    this.spans = undefined;
    // Parsed again, because `value` shares objects with similar events and with the parts that were read from it.
    if (this.options.raw) this.rawCopies.push(parseJson(this.kind === 'error' ? jsonWithoutCredentials(json) : json));
    if (!this.options.onEvent || !isNew) return;
    const ownName = [name, value.type, value.event_type].find((candidate) => typeof candidate === 'string');
    const kind = cutAt === undefined ? this.kind : 'damaged';
    this.emitEvent({ kind, ...(ownName && { name: ownName }), data: json.slice(0, cutAt), range }, logContext);
  }

  private emit(delta: LiveDelta): void {
    if (delta.kind === 'text' || delta.kind === 'reasoning') this.mark(delta.kind);
    if (!this.progress.hasOutput) this.confirm();
    this.options.onDelta?.({ response: this.index ?? 0, ...delta });
  }

  private emitEvent(event: Omit<WireEvent, 'response'>, logContext: string): void {
    const isError =
      event.kind === 'error' ||
      (event.kind === 'damaged' && (this.kind === 'error' || /["']error["']/.test(event.data)));
    if (isError) event.data = jsonWithoutCredentials(event.data);
    const time = logContext === '' ? undefined : timeOf(logContext);
    const timed = time === undefined ? event : { ...event, time };
    if (this.index === undefined) this.heldEvents.push(timed);
    else this.options.onEvent?.({ response: this.index, ...timed });
  }
}
