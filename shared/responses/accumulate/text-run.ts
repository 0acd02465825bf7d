import type { Range } from '../../base/finding';
import { spanning } from '../../base/finding';
import { isSameJson, parseJson } from '../../base/json';
import type { TextWriter } from '../../protocols/response-protocol';
import { CumulativeDeltaDetector } from './cumulative-deltas';
import { TextBuffer } from './text-buffer';
export type RunKind = 'text' | 'reasoning' | 'refusal' | 'arguments' | 'hidden';

export interface RunText {
  text: string;
  /** It was parsed already. */
  isJson?: boolean;
  /** Why the text is not simply the fragments joined, or why it might not have been. */
  anomaly?: 'cumulative' | 'maybe-cumulative' | 'resent' | 'restated';
}

export interface RunOwner {
  /** The range of the event that is being read. */
  readonly range: Range;
  readonly retains: boolean;
  /** Called with each piece of new text. With `replaces`, it replaces all earlier text. */
  onText(run: TextRun, text: string, replaces: boolean): void;
}

const SHORTEST_RESENT = 16;
const isJson = (text: string): boolean => parseJson(text) !== undefined;

/** The fragments of one text, and the text that they most likely stand for. */
export class TextRun implements TextWriter {
  /** Counts what arrived, also when the text is not retained. */
  length = 0;
  isCommentary = false;
  private readonly buffer = new TextBuffer();
  private cumulative: CumulativeDeltaDetector | undefined = new CumulativeDeltaDetector();
  private anomaly: RunText['anomaly'];
  private fragments = 0;
  private firstLength = 0;
  private lastFragment = '';
  private restated: string | undefined;
  private cached: RunText | undefined;
  private readonly first: Range;
  private last: Range;

  constructor(
    readonly kind: RunKind,
    readonly field: string,
    private readonly owner: RunOwner,
  ) {
    this.first = owner.range;
    this.last = owner.range;
  }

  get range(): Range {
    return spanning(this.first, this.last);
  }

  get text(): string {
    return this.read().text;
  }

  append(fragment: string): void {
    if (fragment === '') return;
    this.firstLength ||= fragment.length;
    this.last = this.owner.range;
    this.cached = undefined;
    if (this.cumulative && this.addSnapshot(this.cumulative, fragment)) return;
    if (fragment.length === this.length && this.isResent(fragment)) return;
    this.add(fragment);
    // When a delta arrives after `output_text.done`, only the part beyond that text is new.
    const known = (this.restated?.length ?? 0) - (this.length - fragment.length);
    this.owner.onText(this, known > 0 ? fragment.slice(known) : fragment, false);
  }

  restate(text: string): void {
    if (text === '' || (text.length === this.restated?.length && text === this.restated)) return;
    this.last = this.owner.range;
    if (text.length > this.length) {
      const extendsText = !this.owner.retains || text.startsWith(this.text);
      const seen = Math.max(this.length, this.restated?.length ?? 0);
      this.owner.onText(this, extendsText ? text.slice(seen) : text, !extendsText);
    }
    this.cached = undefined;
    this.restated = text;
  }

  read(): RunText {
    this.cached ??= this.owner.retains ? this.reconciled(this.streamed()) : { text: '' };
    return this.cached;
  }

  get isEmpty(): boolean {
    return this.length === 0 && !this.restated;
  }

  private add(fragment: string): void {
    this.length += fragment.length;
    this.fragments++;
    this.lastFragment = fragment;
    if (this.owner.retains) this.buffer.add(fragment);
  }

  /** Says whether the fragment was taken as a snapshot. */
  private addSnapshot(cumulative: CumulativeDeltaDetector, fragment: string): boolean {
    const { isConvincing: wasConvincing, latest } = cumulative;
    if (cumulative.accepts(fragment)) {
      const { isConvincing } = cumulative;
      this.length = isConvincing ? fragment.length : this.length + fragment.length;
      if (isConvincing !== wasConvincing) this.owner.onText(this, isConvincing ? fragment : cumulative.joined, true);
      else this.owner.onText(this, isConvincing ? fragment.slice(latest.length) : fragment, false);
      return true;
    }
    this.cumulative = undefined;
    this.length = 0;
    this.add(cumulative.isCertain ? latest : cumulative.joined);
    if (cumulative.isCertain) this.anomaly = 'cumulative';
    else if (wasConvincing) {
      this.anomaly = 'maybe-cumulative';
      this.owner.onText(this, cumulative.joined, true);
    }
    return false;
  }

  /** Some hosts end a stream of deltas with the whole text once more. */
  private isResent(fragment: string): boolean {
    const isLongEnough = this.kind === 'arguments' ? isJson(fragment) : fragment.length >= SHORTEST_RESENT;
    if (this.fragments < 2 || !isLongEnough || fragment !== this.buffer.toString()) return false;
    this.anomaly = 'resent';
    return true;
  }

  private streamed(): RunText {
    const { cumulative, anomaly } = this;
    if (this.kind === 'arguments') return cumulative ? snapshotsOfJson(cumulative) : this.fragmentsOfJson();
    if (!cumulative) return { text: this.buffer.toString(), ...(anomaly && { anomaly }) };
    if (cumulative.isConvincing) return { text: cumulative.latest, anomaly: 'cumulative' };
    const isDoubtful = cumulative.steps > 0 || (this.length > this.firstLength && this.firstLength >= SHORTEST_RESENT);
    return { text: cumulative.joined, ...(isDoubtful && { anomaly: 'maybe-cumulative' }) };
  }

  /** Where the fragments do not join to JSON, one may be a placeholder (`{}`, `{"a":1}`) or a restart (`{"a"`, `{"a":1}`). */
  private fragmentsOfJson(): RunText {
    const { lastFragment: last, anomaly } = this;
    const text = this.buffer.toString();
    const asSent = { text, ...(anomaly && anomaly !== 'maybe-cumulative' && { anomaly }) };
    if (isJson(text)) return { ...asSent, isJson: true };
    const before = text.slice(0, -last.length);
    const [first, rest] = [text.slice(0, this.firstLength), text.slice(this.firstLength)];
    const alternatives = [
      last[0] === '{' && last !== '{}' && (goesOnFrom(last, before) || isSameJson(last, before)) && last,
      (first === '{}' || isSameJson(first, rest)) && rest,
      last === '{}' && before,
    ];
    const other = alternatives.find((cached) => cached && isJson(cached));
    return other ? { text: other, anomaly: 'resent' } : asSent;
  }

  /** A restatement repairs lost or swapped fragments, unless it came before the last of them. */
  private reconciled(streamed: RunText): RunText {
    const { restated } = this;
    if (restated === undefined || restated === streamed.text) return streamed;
    if (streamed.text === '') return { text: restated };
    if (this.kind === 'arguments' && isJson(restated)) {
      return { text: restated, ...(!isSameJson(restated, streamed.text) && { anomaly: 'restated' }) };
    }
    if (restated.trim() === streamed.text.trim()) return { text: restated };
    return { text: streamed.text.startsWith(restated) ? streamed.text : restated, anomaly: 'restated' };
  }
}

export const withoutSpace = (text: string): string => text.replace(/\s+/g, '');
const goesOnFrom = (whole: string, earlier: string): boolean => withoutSpace(whole).startsWith(withoutSpace(earlier));

/** For arguments, the test is which reading is JSON. */
function snapshotsOfJson(cumulative: CumulativeDeltaDetector): RunText {
  const { latest, isCertain, isConvincing, steps } = cumulative;
  const joined = isCertain ? '' : cumulative.joined;
  if (joined === latest || isJson(joined)) return { text: joined };
  if (!isConvincing && !isJson(latest)) return { text: joined };
  return { text: latest, anomaly: steps > 0 ? 'cumulative' : 'resent' };
}
