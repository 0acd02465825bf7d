import { PIECE_SIZE } from './pieces';
import type { LintTotals, ReportEntry, Reporter } from './reporters';

/** Prints findings as they come, so that their number does not decide how much memory is needed. */
export class LintOutput {
  readonly totals: LintTotals = { error: 0, warning: 0, info: 0, files: 0, calls: 0, ids: 0, skipped: 0, baselined: 0 };
  private pending = '';
  private isEmpty = true;

  constructor(private readonly reporter: Reporter) {}

  async add(entry: ReportEntry): Promise<void> {
    const { reporter } = this;
    this.totals[entry.finding.severity]++;
    this.pending += (this.isEmpty ? reporter.start() : reporter.separator) + reporter.render(entry);
    this.isEmpty = false;
    if (this.pending.length > PIECE_SIZE) await this.flush();
  }

  end(): Promise<void> {
    this.pending += this.reporter.end(this.totals, this.isEmpty);
    return this.flush();
  }

  /** Waits for a slow reader. */
  private flush(): Promise<void> {
    const text = this.pending;
    this.pending = '';
    return new Promise((resolve) => process.stdout.write(text, () => resolve()));
  }
}
