import { withoutQuotedCredentials } from '../../base/credentials';
import type { Range } from '../../base/finding';
import { spanning } from '../../base/finding';
import { type Fields, LONG_INTEGER } from '../../base/json';
import { JsonSpans, minified } from '../../capture/json-spans';
import { timeOf } from '../../capture/log-context';
import type { Frame } from '../../capture/types';
import type { FinishReason } from '../../protocols/normalized-response';
import type { ChoiceWriter, Protocol, ProtocolReader, ReplyWriter } from '../../protocols/response-protocol';
import { type Code, isPerPlace, type Note } from '../diagnostics/codes';
import { codedErrorIn, errorBeside, errorFrom, type Failure, type ProviderError } from '../errors/provider-errors';
import type { EventKind, NormalizeOptions, WireEvent } from '../options';
import type { CheckedRequest } from '../request';
import { ChoiceBuilder, type ChoiceOwner } from './choice-builder';
import { type LiveDelta, LiveText } from './live-text';

/** When an event holds several things, the last of these names it. */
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
const MAX_NOTES = 100;

/** One response while it is being read. Bodies and streams of every protocol are folded into it alike. */
export class ResponseBuilder implements ReplyWriter, ChoiceOwner {
  readonly choices = new Map<number, ChoiceBuilder>();
  readonly notes: Note[] = [];
  readonly rawValues: Fields[] = [];
  /** The texts that `json` gave whole, which need no second parse. */
  readonly knownJson = new Set<string>();
  readonly reader: ProtocolReader | undefined;
  readonly retains: boolean;
  id: string | null = null;
  model: string | null = null;
  status: number | undefined;
  request: CheckedRequest | undefined;
  counts: { native: Fields; range: Range } | undefined;
  /** The error that an event described. */
  reported: Failure | undefined;
  /** The failing status above the body, which counts if the body tells of no error. */
  statusFailure: Failure | undefined;
  /** Why the capture ended early, if it says so. */
  cause: string | undefined;
  pendingStatus: string | undefined;
  /** What the log said around its last event, and whether that stood in a stream. */
  label = '';
  isStreamed = false;
  isBody = false;
  /** Its error was read from the message of an exception. */
  isThrown = false;
  /** The provider sent its last event. */
  isClosed = false;
  /** The last thing read was a value that broke off. */
  endsInDamage = false;

  /** It holds more than an opening chunk. */
  hasOutput = false;
  /** Grows with every change, so that a result can be kept until the next. */
  revision = 0;
  /** The range of the current event. */
  range: Range;
  private isTruncated = false;
  private frame: Frame | undefined;
  private spans: JsonSpans | undefined;
  private kind: EventKind = 'other';
  private index: number | undefined;
  private readonly heldEvents: Omit<WireEvent, 'response'>[] = [];

  /** @param takeIndex Gives the place of this reply in the results, once it is sure to be one. */
  constructor(
    readonly protocol: Protocol | undefined,
    private readonly first: Range,
    private readonly options: NormalizeOptions,
    private readonly takeIndex: (reply: ResponseBuilder) => number,
  ) {
    this.range = first;
    this.retains = options.retain !== false;
    this.reader = protocol?.createReader(this);
  }

  get wholeRange(): Range {
    return spanning(this.first, this.range);
  }

  /** The provider's error. A finish reason may tell of one that no event describes. */
  get failure(): Failure | undefined {
    const finishing = this.choices.get(0)?.finishing;
    if (this.reported || finishing?.meaning !== 'error') return this.reported ?? this.statusFailure;
    return {
      error: { message: finishing.detail || finishing.reason, details: 'only the finish reason tells of it' },
      range: finishing.range,
    };
  }

  get isFinished(): boolean {
    if (this.reported || this.statusFailure) return true;
    if (this.isTruncated || this.pendingStatus) return false;
    if (this.isClosed) return true;
    for (const builder of this.choices.values()) if (!builder.finishing) return false;
    return this.choices.size > 0;
  }

  /** Reads a body or an event of the reply's protocol. */
  read(frame: Frame): void {
    this.begin(frame);
    this.reader?.read(frame.value);
    this.label = frame.label;
    this.isStreamed = frame.isStreamed;
    this.failWith(errorBeside(frame.value) ?? (this.kind === 'other' ? codedErrorIn(frame.value) : undefined));
    this.conclude(frame);
  }

  /** Reads a value that is only an error. */
  readError(frame: Frame, error: ProviderError): void {
    this.begin(frame);
    this.failWith(error);
    this.conclude(frame);
  }

  /** Takes in something that has no value to read: damage, `[DONE]`, a failing status. */
  pass(event: Pick<WireEvent, 'kind' | 'data' | 'range'>, label: string): void {
    this.revision++;
    this.range = event.range;
    this.endsInDamage = event.kind === 'damaged';
    if (event.kind !== 'damaged') this.mark(event.kind);
    if (this.options.onEvent) this.emitEvent(event, label);
  }

  /** Takes in an error that no JSON value described. */
  passError(error: ProviderError, range: Range): void {
    this.pass({ kind: 'error', data: JSON.stringify({ message: error.message }), range }, '');
    this.failWith(error);
  }

  /** The body that was just read broke off, whatever finish reason came before the break. */
  truncate(): void {
    this.isTruncated = true;
    this.endsInDamage = true;
  }

  identify(id: unknown, model: unknown): void {
    if (this.id === null && typeof id === 'string' && id) this.id = id;
    if (typeof model === 'string' && model) this.model = model;
  }

  choice(index = 0): ChoiceWriter {
    let builder = this.choices.get(index);
    if (!builder) {
      const { onDelta, onEvent, startsInThinking = false } = this.options;
      const hasListener = index === 0 && (onDelta || onEvent);
      builder = new ChoiceBuilder(
        this,
        hasListener ? new LiveText((delta) => this.emit(delta), startsInThinking) : undefined,
      );
      this.choices.set(index, builder);
    }
    return builder;
  }

  dropChoice(index: number): void {
    this.choices.delete(index);
  }

  usage(native: Fields): void {
    this.counts = { native, range: this.range };
    if (this.kind === 'other') this.kind = 'usage';
  }

  fail(error: unknown): void {
    this.failWith(errorFrom(error));
  }

  private failWith(error: ProviderError | undefined): void {
    if (!error) return;
    const message = withoutQuotedCredentials(error.message);
    const details = error.details && withoutQuotedCredentials(error.details);
    this.reported ??= { error: { ...error, message, details }, range: this.range };
    this.mark('error');
  }

  end(): void {
    this.isClosed = true;
    this.mark('finish');
    this.flush();
  }

  pend(status: string): void {
    this.pendingStatus = status;
  }

  note(code: Code, detail = '', range = this.range): void {
    const { notes } = this;
    this.revision++;
    const isNew = isPerPlace(code) ? notes.length < MAX_NOTES : !notes.some((note) => note.code === code);
    if (isNew) notes.push({ code, detail, range });
  }

  json(value: unknown): string {
    if (typeof value !== 'object' || value === null || !this.frame) return JSON.stringify(value) ?? '';
    const { json, value: root, cutAt = Infinity } = this.frame;
    this.spans ??= new JsonSpans(json, root);
    const span = this.spans.of(value);
    const text = span ? minified(json.slice(span[0], Math.min(span[1], cutAt))) : JSON.stringify(value);
    if (this.retains && (!span || span[1] <= cutAt)) this.knownJson.add(text);
    if (LONG_INTEGER.test(text)) this.note('integer-too-long', 'provider_context');
    return text;
  }

  meaningOf(nativeReason: string): FinishReason {
    const reasons = this.protocol?.finishReasons ?? {};
    const key = nativeReason.toLowerCase();
    return (Object.hasOwn(reasons, key) && reasons[key]) || 'other';
  }

  mark(kind: EventKind): void {
    if (this.kind === 'other' || RANKS[kind] > RANKS[this.kind]) this.kind = kind;
    if (!this.hasOutput) this.confirm();
  }

  /** Makes it one of the results. */
  confirm(): void {
    this.hasOutput = true;
    this.index ??= this.takeIndex(this);
    for (const event of this.heldEvents.splice(0)) this.options.onEvent?.({ response: this.index, ...event });
  }

  /** Tells the text that was held back as a possible part of a tag. */
  flush(): void {
    this.choices.get(0)?.live?.flush();
  }

  private begin(frame: Frame): void {
    this.revision++;
    this.frame = frame;
    this.range = frame.range;
    this.kind = 'other';
    this.endsInDamage = false;
  }

  private conclude({ value, json, range, label, name, cutAt }: Frame): void {
    this.frame = undefined;
    this.spans = undefined;
    if (this.options.raw) this.rawValues.push(value);
    if (!this.options.onEvent) return;
    const ownName = [name, value.type, value.event_type].find((candidate) => typeof candidate === 'string');
    const kind = cutAt === undefined ? this.kind : 'damaged';
    this.emitEvent({ kind, ...(ownName && { name: ownName }), data: json.slice(0, cutAt), range }, label);
  }

  private emit(delta: LiveDelta): void {
    if (delta.kind === 'text' || delta.kind === 'reasoning') this.mark(delta.kind);
    if (!this.hasOutput) this.confirm();
    this.options.onDelta?.({ response: this.index ?? 0, ...delta });
  }

  private emitEvent(event: Omit<WireEvent, 'response'>, label: string): void {
    if (event.kind === 'error') event.data = withoutQuotedCredentials(event.data);
    const time = label === '' ? undefined : timeOf(label);
    const timed = time === undefined ? event : { ...event, time };
    if (this.index === undefined) this.heldEvents.push(timed);
    else this.options.onEvent?.({ response: this.index, ...timed });
  }
}
