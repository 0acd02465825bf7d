import { ExchangeReader } from '../exchanges/reader';
import { resolveWorkspace } from '../lint/workspace-options';
import { linkOf } from './conversation/link';
import { Steps } from './conversation/steps';
import { costOf, PriceList } from './cost';
import type { NormalizeOptions } from './options';
import { type AnsweredExchange, digestRequest, isAnswered } from './request-digest';
import { addToTotals, type CountedCall, noTotals, type UsageTotals } from './totals';

export const USAGE_GROUPS = ['model', 'conversation', 'day'] as const;
export type UsageGroup = (typeof USAGE_GROUPS)[number];

/** The totals of the calls that have one model, conversation or day. The name is `null` where that is not known. */
export type UsageRow = { name: string | null } & UsageTotals;

export interface UsageInput {
  push(chunk: Uint8Array): void;
  /** Gives the number of calls that were read, and of the records that could not be. */
  end(): { calls: number; unread: number };
}

type Call = CountedCall & Record<UsageGroup, string | null>;

/** A log's clock may have no date, and then counts from this year. */
const FIRST_REAL_TIME = Date.UTC(1971, 0);

/** Sums the calls of many inputs. It keeps no output, and counts a call that stands in several inputs once. */
export class UsageReport {
  private readonly keyed = new Map<string, Call>();
  private readonly rows = { model: new Map(), conversation: new Map(), day: new Map() } as Record<
    UsageGroup,
    Map<string | null, UsageRow>
  >;
  private readonly sums = noTotals();

  /** @param group What to sum by, besides the model. */
  constructor(private readonly group: UsageGroup) {}

  /** @param name Tells the input's conversations from those of others. */
  open(name: string, options: NormalizeOptions): UsageInput {
    const workspace = resolveWorkspace(options);
    const { matrix } = workspace;
    const prices = PriceList.of(matrix);
    const steps = new Steps();
    const counts = { calls: 0, unread: 0 };
    const conversationOf = (exchange: AnsweredExchange, index: number): string => {
      steps.settle(index);
      return exchange.call?.conversation ?? name + (linkOf(exchange, index, steps)?.position.conversation ?? '');
    };
    const count = (exchange: AnsweredExchange): void => {
      const { url, call, request, response } = exchange;
      const { usage, error, model } = response.fields;
      if (error?.source === 'input' && !usage) {
        if (response.diagnoses.every(({ code }) => code !== 'no-response')) counts.unread++;
        return;
      }
      const price = prices.priceFor(exchange, options.dialect ?? (url && matrix.dialectAt(url)?.id));
      this.add(call?.key, {
        usage,
        error,
        cost: costOf(exchange, price),
        model: model ?? request?.digest?.model ?? null,
        conversation: this.group === 'conversation' ? conversationOf(exchange, counts.calls + counts.unread) : null,
        day: this.group === 'day' ? dayOf(exchange) : null,
      });
      counts.calls++;
    };
    const reader = new ExchangeReader(
      { ...options, onlyCounts: true },
      (body, url) => digestRequest(body, url, workspace, false),
      (exchange) => isAnswered(exchange) && count(exchange),
    );
    return {
      push: (chunk) => reader.push(chunk),
      end(): ReturnType<UsageInput['end']> {
        reader.end();
        for (const exchange of reader.snapshot().filter(isAnswered)) count(exchange);
        return counts;
      },
    };
  }

  /** Days come in their order, and other rows with the most costly first. */
  end(): { totals: UsageTotals } & Record<UsageGroup, UsageRow[]> {
    for (const call of this.keyed.values()) this.sum(call);
    this.keyed.clear();
    const byCost = (group: UsageGroup): UsageRow[] =>
      [...this.rows[group].values()].sort((a, b) => b.cost - a.cost || b.total_tokens - a.total_tokens);
    const day = [...this.rows.day.values()].sort((a, b) => ((a.name ?? '~') < (b.name ?? '~') ? -1 : 1));
    return { totals: this.sums, model: byCost('model'), conversation: byCost('conversation'), day };
  }

  private add(key: string | undefined, call: Call): void {
    const outputOf = (each: Call | undefined): number => (each ? (each.usage?.output_tokens ?? 0) : -1);
    if (key === undefined) this.sum(call);
    // A copy may have been written before the reply ended.
    else if (outputOf(call) > outputOf(this.keyed.get(key))) this.keyed.set(key, call);
  }

  private sum(call: Call): void {
    addToTotals(this.sums, call);
    for (const group of new Set(['model', this.group] as const)) {
      const name = call[group];
      const row = this.rows[group].get(name) ?? { name, ...noTotals() };
      this.rows[group].set(name, row);
      addToTotals(row, call);
    }
  }
}

/** The day in the local time zone. A log's own clock has no zone, so its day is taken as it is written. */
function dayOf({ call, timing, response }: AnsweredExchange): string | null {
  const recorded = timing?.request ?? timing?.firstEvent ?? 0;
  const isRecorded = recorded >= FIRST_REAL_TIME;
  const date = new Date(isRecorded ? recorded : (response.billing?.time ?? Number.NaN));
  if (call || !isRecorded) date.setTime(date.getTime() - date.getTimezoneOffset() * 60_000);
  return date.toJSON()?.slice(0, 10) ?? null;
}
