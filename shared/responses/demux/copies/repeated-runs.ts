import type { CapturedValue } from '../../../capture/types';
import { Evidence, textIn } from './evidence';

/** So many doubled texts from the first on are evidence even before the end of the stream is. */
const CONVINCING_TEXTS = 16;

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** Finds out whether every event of a stream stands several times in a row, as when a logger has two handlers. */
export class RepeatedRuns {
  /** Some stretch of the stream looks logged more than once. */
  isSuspicious = false;
  private previous = '';
  private length = 0;
  /** Divides the length of every run that has ended. */
  private divisor = 0;
  private stretch: Evidence | undefined;

  constructor(private readonly isBoundary: (json: string) => boolean) {}

  /** Gives the number of equal events right before this one. */
  add({ json, value }: CapturedValue): number {
    if (json !== this.previous) {
      if (this.divisor !== 1) this.divisor = gcd(this.divisor, this.length);
      if (this.length === 1) this.stretch = undefined;
      this.previous = json;
      this.length = 0;
    } else if (this.length === 1) {
      this.stretch ??= new Evidence();
      this.stretch.add(textIn(value), this.isBoundary(json));
      this.isSuspicious ||= this.stretch.isSuspicious;
    }
    return this.length++;
  }

  /** One event stood alone, so the stream as a whole is not repeated. */
  get isRuledOut(): boolean {
    return this.divisor === 1;
  }

  /** How often each event was logged, by the evidence so far. */
  get times(): number {
    const { stretch, divisor, length } = this;
    if (this.isRuledOut || !(stretch?.hasBoundary || (stretch?.isLong && stretch.texts >= CONVINCING_TEXTS))) return 1;
    // The last run may still grow.
    const withLast = gcd(divisor, length);
    return withLast > 1 ? withLast : divisor;
  }

  /** The last event lacks a copy. */
  get isIncomplete(): boolean {
    return this.length % this.times !== 0;
  }
}
