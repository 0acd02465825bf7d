import type { NormalizedResponse } from '../../shared/ide';
import { verdictOf } from '../../shared/ide';
import type { Chart, ChartStep } from '../views';
import { type Group, type Groups, isCacheMiss } from './groups';

/** More bars than this would be thinner than a pixel in a narrow panel. */
const MAX_BARS = 300;

function stepOf(response: NormalizedResponse, index: number, number: number): ChartStep {
  const { usage, cost, step, range } = response;
  const cached = usage?.cached_input_tokens ?? 0;
  const written = usage?.cache_write_tokens ?? 0;
  const input = Math.max(0, (usage?.input_tokens ?? 0) - cached - written);
  return {
    index,
    number,
    range,
    cost,
    verdict: verdictOf(response),
    tokens: { cached, written, input, output: usage?.output_tokens ?? 0 },
    isCacheMiss: isCacheMiss(response),
    lostCost: step?.cache?.lost_cost ?? 0,
  };
}

const tokensOf = ({ tokens }: ChartStep): number => tokens.cached + tokens.written + tokens.input + tokens.output;
const costliestFirst = (a: ChartStep, b: ChartStep): number =>
  (b.cost?.total ?? 0) - (a.cost?.total ?? 0) || tokensOf(b) - tokensOf(a);

/** A call that failed is worse than a cache miss, and that is worse than a warning. */
function gravityOf({ verdict, isCacheMiss }: ChartStep): number {
  if (verdict !== 'complete' && verdict !== 'problems') return 3;
  return isCacheMiss ? 2 : Number(verdict === 'problems');
}

const worstFirst = (a: ChartStep, b: ChartStep): number => gravityOf(b) - gravityOf(a) || b.lostCost - a.lostCost;

/** Undefined when too few calls have token counts to compare them. */
export function chartOf(groups: Groups, group: Group): Chart | undefined {
  const responses = groups.responsesOf(group);
  if (responses.filter(({ usage }) => usage).length < 2) return undefined;
  const steps = group.members.map((index, at) =>
    stepOf(responses[at] as NormalizedResponse, index, groups.numberOf(index)),
  );
  const stepsPerBar = Math.ceil(steps.length / MAX_BARS);
  const slices = [...Map.groupBy(steps, (_, at) => Math.floor(at / stepsPerBar)).values()];
  const bars = slices.map((slice) => slice.toSorted(costliestFirst)[0] as ChartStep);
  const marks = slices
    .map((slice, bar) => ({ ...(slice.toSorted(worstFirst)[0] as ChartStep), bar }))
    .filter((step) => gravityOf(step) > 0)
    .sort(worstFirst);
  const peak = bars.indexOf(bars.toSorted(costliestFirst)[0] as ChartStep);
  return { group: groups.summaryOf(group), stepsPerBar, bars, marks, peak };
}
