import type { CapturedValue } from '../../capture/types';

/** Finds out whether every event stands twice in a row, as when a logger has two handlers. */
export class AdjacentDuplicateFilter {
  private mode: 'unknown' | 'single' | 'double' = 'unknown';
  /** Values that wait until the mode is known. The first value of all is passed on at once. */
  private held: CapturedValue[] = [];
  private previous: string | undefined;

  constructor(
    private readonly pass: (captured: CapturedValue) => void,
    private readonly onDouble: (captured: CapturedValue) => void,
  ) {}

  get isRuledOut(): boolean {
    return this.mode === 'single';
  }

  /** Whole bodies may well repeat, so they are no evidence. */
  ruleOut(): void {
    if (this.mode === 'unknown') this.decide('single');
  }

  push(captured: CapturedValue): void {
    if (this.mode === 'single') this.pass(captured);
    else if (this.mode === 'double') this.pushDoubled(captured);
    else if (this.previous === undefined) {
      this.previous = captured.json;
      this.pass(captured);
    } else {
      // Only the pattern a, a, b, b is evidence.
      const [second, third] = this.held;
      this.held.push(captured);
      const isRepeat = captured.json === (third ?? second ?? { json: this.previous }).json;
      if (third) this.decide(isRepeat ? 'double' : 'single');
      else if (isRepeat === (second !== undefined)) this.decide('single');
    }
  }

  /** Passes on what waits, as something other than an event has come. */
  flush(): void {
    if (this.held.length > 0) this.decide('single');
  }

  private decide(mode: 'single' | 'double'): void {
    this.mode = mode;
    for (const captured of this.held.splice(0)) this.push(captured);
  }

  private pushDoubled(captured: CapturedValue): void {
    const isCopy = captured.json === this.previous;
    this.previous = isCopy ? undefined : captured.json;
    if (isCopy) this.onDouble(captured);
    else this.pass(captured);
  }
}
