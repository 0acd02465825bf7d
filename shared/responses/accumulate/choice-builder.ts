import { withoutQuotedCredentials } from '../../base/credentials';
import type { Range } from '../../base/finding';
import type { FinishReason } from '../../protocols/normalized-response';
import type { Attachment, CallWriter, ChoiceWriter, TextWriter } from '../../protocols/response-protocol';
import type { EventKind } from '../options';
import type { LiveText } from './live-text';
import { type RunKind, type RunOwner, TextRun } from './text-run';

export interface CallBuilder extends CallWriter {
  readonly arguments: TextRun;
}

export type ChoiceEntry =
  | { type: 'run'; run: TextRun }
  | { type: 'call'; call: CallBuilder }
  | { type: 'attachment'; describe: () => Attachment | undefined; range: Range };

export interface ChoiceOwner {
  readonly range: Range;
  readonly retains: boolean;
  /** Says what the current event held. */
  mark(kind: EventKind): void;
  meaningOf(nativeReason: string): FinishReason;
}

const eventKindOf = (kind: RunKind): EventKind =>
  kind === 'text' || kind === 'reasoning' ? kind : kind === 'refusal' ? 'text' : 'tool';

const runOf = (entry: ChoiceEntry | undefined): TextRun | undefined =>
  entry?.type === 'run' ? entry.run : entry?.type === 'call' ? entry.call.arguments : undefined;

/** One choice while it is being written: its parts in order, as they came. */
export class ChoiceBuilder implements ChoiceWriter, RunOwner {
  readonly entries: ChoiceEntry[] = [];
  readonly retains: boolean;
  finishEvent: { reason: string; meaning: FinishReason; detail: string; range: Range } | undefined;

  constructor(
    private readonly owner: ChoiceOwner,
    readonly live: LiveText | undefined,
  ) {
    this.retains = owner.retains;
  }

  get range(): Range {
    return this.owner.range;
  }

  text(kind: 'text' | 'reasoning' | 'refusal', field = ''): TextWriter {
    const run = this.createRun(kind, field);
    this.entries.push({ type: 'run', run });
    return run;
  }

  buffer(): TextWriter {
    return this.createRun('hidden');
  }

  call(): CallWriter {
    const call = { id: null, name: '', isFreeform: false, arguments: this.createRun('arguments') };
    this.entries.push({ type: 'call', call });
    this.live?.beginCall(call.arguments);
    this.owner.mark('tool');
    return call;
  }

  attach(describe: () => Attachment | undefined): void {
    this.entries.push({ type: 'attachment', describe, range: this.range });
    this.owner.mark('other');
  }

  discard(writer: TextWriter): void {
    const { entries } = this;
    const at = entries.findLastIndex((entry) => runOf(entry) === writer);
    const run = at < 0 ? undefined : runOf(entries.splice(at, 1)[0]);
    if (!run || !this.live) return;
    const others = run.kind === 'arguments' ? [] : entries.map(runOf).filter((other) => other?.kind === run.kind);
    // Text that was not retained cannot be sent again, so it must not be voided.
    if (this.retains || others.length === 0) this.live.discard(run, others.map((other) => other?.text).join(''));
  }

  discardText(): void {
    for (const run of this.entries.map(runOf).reverse()) if (run) this.discard(run);
  }

  /** The model ended its turn by itself, and made no call. */
  get hasStopped(): boolean {
    return this.finishEvent?.meaning === 'stop' && !this.entries.some(({ type }) => type === 'call');
  }

  finish(reason: string, detail = '', meaning = this.owner.meaningOf(reason)): void {
    this.finishEvent = { reason, meaning, detail: detail && withoutQuotedCredentials(detail), range: this.range };
    this.owner.mark(meaning === 'error' ? 'error' : 'finish');
  }

  onText(run: TextRun, text: string, replaces: boolean): void {
    if (run.kind !== 'text' || !this.live) this.owner.mark(eventKindOf(run.kind));
    this.live?.onText(run, text, replaces);
  }

  private createRun(kind: RunKind, field = ''): TextRun {
    return new TextRun(kind, field, this);
  }
}
