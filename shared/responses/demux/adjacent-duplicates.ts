import type { Frame } from '../../capture/types';

/** Finds out whether every event stands twice in a row, as when a logger has two handlers. */
export class AdjacentDuplicateFilter {
  private verdict: 'unknown' | 'single' | 'double' = 'unknown';
  /** Frames that wait for the verdict. The first frame of all is passed on at once. */
  private held: Frame[] = [];
  private previous: string | undefined;

  constructor(
    private readonly pass: (frame: Frame) => void,
    private readonly onDouble: (frame: Frame) => void,
  ) {}

  get isRuledOut(): boolean {
    return this.verdict === 'single';
  }

  /** Whole bodies may well repeat, so they are no evidence. */
  ruleOut(): void {
    if (this.verdict === 'unknown') this.decide('single');
  }

  push(frame: Frame): void {
    if (this.verdict === 'single') this.pass(frame);
    else if (this.verdict === 'double') this.pushDoubled(frame);
    else if (this.previous === undefined) {
      this.previous = frame.json;
      this.pass(frame);
    } else {
      // Only the pattern a, a, b, b is evidence.
      const [second, third] = this.held;
      this.held.push(frame);
      const isRepeat = frame.json === (third ?? second ?? { json: this.previous }).json;
      if (third) this.decide(isRepeat ? 'double' : 'single');
      else if (isRepeat === (second !== undefined)) this.decide('single');
    }
  }

  /** Passes on what waits, as something other than an event has come. */
  flush(): void {
    if (this.held.length > 0) this.decide('single');
  }

  private decide(verdict: 'single' | 'double'): void {
    this.verdict = verdict;
    for (const frame of this.held.splice(0)) this.push(frame);
  }

  private pushDoubled(frame: Frame): void {
    const isCopy = frame.json === this.previous;
    this.previous = isCopy ? undefined : frame.json;
    if (isCopy) this.onDouble(frame);
    else this.pass(frame);
  }
}
