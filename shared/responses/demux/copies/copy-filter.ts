import type { Fields } from '../../../base/json';
import { defineMessages } from '../../../base/message';
import { logTemplateOf } from '../../../capture/log-context';
import type { CapturedValue } from '../../../capture/types';
import type { ResponseBuilder } from '../../accumulate/response-builder';
import type { Diagnosis } from '../../diagnostics/diagnosis';
import { RepeatedRuns } from './repeated-runs';
import { type LoggedEvent, type Statement, Statements } from './statements';

const messages = defineMessages('copies', {
  everyEventResent: 'The stream sends every event more than once. One copy was kept.',
  partlyDropped:
    'Most events stand in the input more than once, but not all. Some copies were skipped, so a token may be missing or doubled.',
});

export type Doubt = Omit<Diagnosis, 'range'>;

const LOGGED_TWICE: Doubt = { code: 'logged-twice' };
const KEPT: Doubt = { code: 'events-repeated' };
const RESENT: Doubt = { code: 'fragments-resent', cause: messages.everyEventResent() };
const PARTLY_DROPPED: Doubt = { code: 'events-repeated', cause: messages.partlyDropped() };

/** A stream is kept up to this many characters, so that it can be read again. Later evidence only gives a warning. */
const MAX_JOURNAL_SIZE = 1 << 18;

interface Entry {
  captured: CapturedValue;
  /** The number of equal events right before it. */
  repeat: number;
  /** The same, without the copies that other statements logged. */
  ownRepeat: number;
  /** Its statement, if it repeats an event of another. */
  copier: Statement | undefined;
  isTrailing: boolean;
  isRead: boolean;
}

/**
 * Reads the events of one stream into its reply, without the copies that a log made. Events count as copies only
 * while the whole stream so far is repeated. When that changes, the reply is read again.
 */
export class CopyFilter {
  /** What the user must be told, by the evidence so far. */
  doubt: Doubt | undefined;
  private journal: Entry[] | undefined = [];
  private size = 0;
  /** The first event, if it is one that a stream has only once. */
  private opener: { json: string; isHarmless: boolean } | undefined;
  private readonly runs = new RepeatedRuns((json) => this.isBoundary(json));
  private readonly ownRuns = new RepeatedRuns((json) => this.isBoundary(json));
  private firstTemplate: string | undefined;
  /** Set once a second statement has logged an event. */
  private statements: Statements | undefined;
  private times = 1;
  private copiers: Statement[] = [];
  private dropped = 0;
  /** The evidence changed when the stream could no longer be read again. */
  private isOutdated = false;

  constructor(private readonly reply: ResponseBuilder) {}

  get isDropping(): boolean {
    return this.dropped > 0;
  }

  /** @param isStart The protocol has one such event in each stream. */
  push(captured: CapturedValue, isStart: boolean): void {
    const { reply, runs } = this;
    const isFirst = this.size === 0;
    const isLogged = captured.logContext !== '';
    const repeat = runs.add(captured);
    this.size += captured.json.length;
    if (!isLogged && runs.isRuledOut && !this.isDropping) {
      // A plain stream, as nearly all are.
      this.journal = undefined;
      this.times = 1;
      if (runs.isSuspicious) this.doubt = KEPT;
      reply.read(captured);
      return;
    }
    const isTrailing = isLogged && reply.isFinished;
    const copier = isLogged ? this.copierOf(captured, isTrailing) : undefined;
    const ownRepeat = copier || !isLogged ? 0 : this.ownRuns.add(captured);
    const entry = { captured, repeat, ownRepeat, copier, isTrailing, isRead: false };
    this.weighEvidence();
    entry.isRead = !this.isCopy(entry);
    if (entry.isRead) reply.read(captured);
    else this.dropped++;
    if (isFirst && (isStart || !reply.state.hasOutput)) this.opener = { json: captured.json, isHarmless: !isStart };
    if (this.size > MAX_JOURNAL_SIZE) this.journal = undefined;
    this.journal?.push(entry);
    this.doubt = this.doubtAfter(captured);
  }

  /** Whether another statement has logged this event already. */
  hasOriginalOf(captured: CapturedValue): boolean {
    const event = this.loggedEventOf(captured, false);
    return this.statementsWith(event.template)?.has(event) ?? false;
  }

  isCopying({ logContext }: CapturedValue): boolean {
    return this.statements?.isCopying(logTemplateOf(logContext)) ?? false;
  }

  /** Frees the events that were kept. */
  release(): void {
    this.journal = undefined;
  }

  private isBoundary(json: string): boolean {
    return json === this.opener?.json || this.reply.isFinished;
  }

  private isCopy({ captured, repeat, ownRepeat, copier }: Entry): boolean {
    const { copiers, opener } = this;
    // Some hosts send an empty first chunk several times. Reading it again changes nothing.
    if (opener?.isHarmless && captured.json === opener.json) return false;
    if (copier && copiers.includes(copier)) return true;
    return (copiers.length > 0 ? ownRepeat : repeat) % this.times !== 0;
  }

  private get decidingRuns(): RepeatedRuns {
    return this.copiers.length > 0 ? this.ownRuns : this.runs;
  }

  private weighEvidence(): void {
    const { journal, times, copiers } = this;
    if (this.statements) this.copiers = this.statements.all.filter(({ isCopier }) => isCopier);
    this.times = this.decidingRuns.times;
    const isSame = copiers.length === this.copiers.length && copiers.every((each) => this.copiers.includes(each));
    if (isSame && times === this.times) return;
    if (!journal) this.isOutdated = true;
    if (!journal?.some((entry) => entry.isRead === this.isCopy(entry))) return;
    const events = journal.flatMap((entry) => {
      const wasRead = entry.isRead;
      entry.isRead = !this.isCopy(entry);
      return entry.isRead ? { captured: reparsed(entry.captured), wasRead } : [];
    });
    this.dropped = journal.length - events.length;
    this.reply.readAgain(events);
  }

  private doubtAfter({ logContext, isStreamed }: CapturedValue): Doubt | undefined {
    const { statements, decidingRuns: runs } = this;
    const isRepeatKept =
      this.times === 1 && (runs.isSuspicious || statements?.all.some((each) => each.isSuspicious && !each.isCopier));
    if (!this.isDropping) return isRepeatKept ? KEPT : undefined;
    const isIncomplete = (runs.isIncomplete || statements?.isIncomplete) && this.reply.isFinished;
    if (isRepeatKept || isIncomplete || this.isOutdated) return PARTLY_DROPPED;
    return isStreamed && logContext === '' ? RESENT : LOGGED_TWICE;
  }

  private copierOf(captured: CapturedValue, isTrailing: boolean): Statement | undefined {
    const event = this.loggedEventOf(captured, isTrailing);
    this.firstTemplate ??= event.template;
    return this.statementsWith(event.template)?.add(event);
  }

  /** Most logs have one statement, so texts are compared only once a second one shows. */
  private statementsWith(template: string): Statements | undefined {
    const { firstTemplate, journal } = this;
    if (this.statements || firstTemplate === undefined || template === firstTemplate) return this.statements;
    this.statements = new Statements(journal !== undefined);
    for (const { captured, isTrailing } of journal ?? []) this.statements.add(this.loggedEventOf(captured, isTrailing));
    return this.statements;
  }

  private loggedEventOf({ json, value, logContext }: CapturedValue, isTrailing: boolean): LoggedEvent {
    const isBoundary = isTrailing || json === this.opener?.json;
    return { json, value, template: logTemplateOf(logContext), isBoundary, isTrailing };
  }
}

/** A reader may have kept or changed parts of the value. */
const reparsed = (captured: CapturedValue): CapturedValue => ({
  ...captured,
  value: JSON.parse(captured.json) as Fields,
});
