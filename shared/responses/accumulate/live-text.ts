import type { TextDelta } from '../options';
import { type TextRun, withoutSpace } from './text-run';
import { type ThinkGuess, type ThinkOptions, type ThinkSink, ThinkSplitter } from './think-tags';

export type LiveDelta = Omit<TextDelta, 'response'>;

/** How much of the reasoning is kept, to know a field that repeats it. */
const OPENING_LENGTH = 2000;

/** Emits one choice's text as it arrives. Reasoning is separated from the answer and emitted once. */
export class LiveText {
  /** What the text showed, for a reader that does not retain it. */
  hasAnswer = false;
  hasTagReasoning = false;
  readonly guesses = new Set<ThinkGuess>();
  private splitter: ThinkSplitter;
  private callCount = 0;
  /** For each call, its index and how much of its arguments was emitted. */
  private readonly calls = new Map<TextRun, { call: number; emitted: number }>();
  /** Whether each field of reasoning only repeats another. */
  private readonly isMirror = new Map<string, boolean>();
  private opening = '';
  private hasRefusal = false;
  private hasText = false;

  constructor(
    private readonly emit: (delta: LiveDelta) => void,
    private readonly options: ThinkOptions,
  ) {
    this.splitter = this.createSplitter();
  }

  beginCall(run: TextRun): void {
    this.calls.set(run, { call: this.callCount++, emitted: 0 });
  }

  /** Voids all text of the run's kind, and sends the text that remains again. */
  discard(run: TextRun, remaining: string): void {
    this.onText(run, remaining, true);
    this.calls.delete(run);
  }

  onText(run: TextRun, text: string, replaces: boolean): void {
    const { kind } = run;
    if (kind === 'hidden' || (kind === 'reasoning' && !this.isOriginal(run.field, text))) return;
    const progress = kind === 'arguments' ? this.calls.get(run) : undefined;
    if (progress) progress.emitted = text.length + (replaces ? 0 : progress.emitted);
    const call = progress && { call: progress.call };
    if (replaces) this.emit({ kind: 'reclassify', text: '', from: kind, to: null, ...call });
    if (replaces && kind === 'text') {
      if (this.hasTagReasoning) this.emit({ kind: 'reclassify', text: '', from: 'reasoning', to: null });
      this.splitter = this.createSplitter();
      this.hasAnswer = false;
    }
    this.hasText ||= kind === 'text';
    this.hasRefusal ||= kind === 'refusal';
    if (kind === 'reasoning') this.splitter.noteOtherThinking();
    if (kind === 'text') this.splitter.push(text);
    else if (text) this.emit({ kind, text, ...call });
  }

  /** Voids all that was emitted. */
  retract(): void {
    const retraction = { kind: 'reclassify', text: '', to: null } as const;
    if (this.hasText) this.emit({ ...retraction, from: 'text' });
    if (this.hasText || this.isMirror.size > 0) this.emit({ ...retraction, from: 'reasoning' });
    if (this.hasRefusal) this.emit({ ...retraction, from: 'refusal' });
    for (const { call } of this.calls.values()) this.emit({ ...retraction, from: 'arguments', call });
  }

  flush(hasStopped: boolean): void {
    this.splitter.flush(hasStopped);
    // Only the whole of the arguments shows whether a fragment was a placeholder or a snapshot.
    for (const [run, { emitted }] of this.calls)
      if (run.text && run.text.length !== emitted) this.onText(run, run.text, true);
  }

  private isOriginal(field: string, text: string): boolean {
    let isMirror = this.isMirror.get(field);
    if (isMirror === undefined) {
      const start = withoutSpace(text).slice(0, OPENING_LENGTH);
      isMirror = this.isMirror.size > 0 && this.opening.startsWith(start);
      if (start === '' && isMirror) return false;
      this.isMirror.set(field, isMirror);
    }
    if (!isMirror && this.opening.length < OPENING_LENGTH) this.opening += withoutSpace(text);
    return !isMirror;
  }

  private createSplitter(): ThinkSplitter {
    const sink: ThinkSink = {
      text: (kind, text) => {
        if (kind === 'reasoning' && !this.isOriginal('<think>', text)) return;
        this.hasTagReasoning ||= kind === 'reasoning';
        this.hasAnswer ||= kind === 'text' && /\S/.test(text);
        this.emit({ kind, text });
      },
      reclassify: (to) => {
        this.hasAnswer = to === 'text';
        this.hasTagReasoning = !this.hasAnswer;
        this.emit({ kind: 'reclassify', text: '', from: to === 'text' ? 'reasoning' : 'text', to });
      },
      guess: (code) => this.guesses.add(code),
    };
    return new ThinkSplitter(sink, this.options);
  }
}
