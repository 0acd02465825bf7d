import { utf8Length } from '../../base/bytes';

/** Fewer repeated bytes than this may well be true tokens, as in `1`, `12`, `123`. */
const EVIDENCE_BYTES = 8;
/** After this many growing fragments, the stream counts as cumulative whatever follows. */
const CERTAIN_STEPS = 6;
const MAX_DOUBTFUL_FRAGMENTS = 32;

/** Follows a text for as long as each fragment repeats the one before it, and so may be a snapshot of the whole. */
export class CumulativeDeltaDetector {
  latest = '';
  /** How many fragments were longer than the one before. */
  steps = 0;
  /** Whether the evidence so far says that the fragments are snapshots. */
  isConvincing = false;
  private lengths: number[] = [];
  private repeatedBytes = 0;

  get isCertain(): boolean {
    return this.isConvincing && this.steps >= CERTAIN_STEPS;
  }

  /** Takes the fragment if it can be the next snapshot. */
  accepts(fragment: string): boolean {
    const { latest } = this;
    if (this.isCertain) {
      // A snapshot may revise its end, as when a character was incomplete.
      const kept = Math.max(latest.length - 8, latest.length >> 1);
      if (fragment.slice(0, kept) !== latest.slice(0, kept)) return false;
      this.latest = fragment;
      return true;
    }
    if (!fragment.startsWith(latest) || this.lengths.length > MAX_DOUBTFUL_FRAGMENTS) return false;
    this.lengths.push(fragment.length);
    this.latest = fragment;
    if (latest === '' || fragment.length === latest.length) return true;
    this.steps++;
    this.repeatedBytes += utf8Length(latest);
    const needed = this.steps === 1 ? 2 * EVIDENCE_BYTES : EVIDENCE_BYTES;
    this.isConvincing = this.repeatedBytes >= needed && !isPeriodic(fragment);
    return true;
  }

  /** The text if the fragments were true deltas after all. */
  get joined(): string {
    return this.lengths.map((length) => this.latest.slice(0, length)).join('');
  }
}

/** Text such as `hahaha` or `-----` begins with itself however it is cut. */
const isPeriodic = (text: string): boolean => /^(.{1,8}?)\1+$/s.test(text.slice(0, 840));
