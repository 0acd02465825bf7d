// How a cost is shown, so that an estimate never looks like a bill.
import { formatNumber } from '../base/format';
import { defineMessages, render } from '../base/message';
import type { Cost } from '../protocols/normalized-response';
import type { UsageTotals } from './totals';

const messages = defineMessages('cost', {
  estimate: '~ marks an estimate from your workspace prices.',
  estimateWithDate: '~ marks an estimate from token counts. The oldest price used is from {date}.',
  unpriced: {
    one: '1 call has no known price or no token counts, and is not in the cost.',
    other: '{count} calls have no known price or no token counts, and are not in the cost.',
  },
});

/** Cents from one dollar on. Below it, enough digits that a small cost is not shown as zero. */
export function formatDollars(dollars: number): string {
  const digits = dollars >= 1 || dollars <= 0 ? 2 : Math.min(12, Math.max(4, 1 - Math.floor(Math.log10(dollars))));
  return `$${dollars.toFixed(digits).replace(/^\d+/, (whole) => formatNumber(Number(whole)))}`;
}

/** Such as "~$0.0021" for an estimate. */
export const costText = ({ total, source }: Cost): string =>
  `${source === 'provider' ? '' : '~'}${formatDollars(total)}`;

/** Empty if no call has a price. */
export const totalCostText = ({ cost, priced_calls, estimated_calls }: UsageTotals): string =>
  priced_calls === 0 ? '' : costText({ total: cost, source: estimated_calls > 0 ? 'catalog' : 'provider' });

/** The sentences that say how far a total can be trusted. */
export function costNotes({ estimated_calls, price_date: date, unpriced_calls: count }: UsageTotals): string {
  const estimate = date ? messages.estimateWithDate({ date }) : messages.estimate();
  return render(estimated_calls > 0 ? estimate : undefined, count > 0 ? messages.unpriced({ count }) : undefined);
}
