import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asTexts, costText, defineMessages, VERDICT_LABELS } from '../../../shared/ide';
import type { Chart, ChartStep } from '../../views';
import './chart.css';
import { Lane, type Layer, Legend, totalOf } from './chart-lane';
import { useQuery } from './host';
import { Icon, type IconName } from './icon';
import { stepBy } from './keys';
import { compactNumber, RUN_TEXTS, sizeOf, titleOf, VERDICT_ICONS } from './labels';
import { useSize } from './size';

const texts = asTexts(
  defineMessages('panel-chart', {
    chart: 'Tokens and cost of each step',
    step: 'Step {number}',
    response: 'Response {number}',
    stepPicker: 'Step',
    cost: 'Cost',
    usual: 'Usual',
    tokens: 'Tokens',
    written: 'Written',
    costliestStep: 'Costliest: step {number}',
    costliestResponse: 'Costliest: response {number}',
    largestStep: 'Largest: step {number}',
    largestResponse: 'Largest: response {number}',
    tokenCount: '{count} tokens',
    cached: 'Cached',
    input: 'Input',
    output: 'Output',
    sampled: 'Each bar is the costliest of {count} calls.',
  }),
);

const COST_LAYERS: Layer[] = [
  { kind: 'cost', label: texts.usual(), value: ({ cost, lostCost }) => Math.max(0, (cost?.total ?? 0) - lostCost) },
  { kind: 'lost', label: RUN_TEXTS.miss(), value: ({ cost, lostCost }) => Math.min(cost?.total ?? 0, lostCost) },
];

const TOKEN_LAYERS: Layer[] = [
  { kind: 'cached', label: texts.cached(), value: ({ tokens }) => tokens.cached },
  { kind: 'written', label: texts.written(), value: ({ tokens }) => tokens.written },
  { kind: 'input', label: texts.input(), value: ({ tokens }) => tokens.input },
  { kind: 'text', label: texts.output(), value: ({ tokens }) => tokens.output },
];

/** In pixels. Of marks closer than this, only the worst gets an icon. */
const MARK_WIDTH = 16;
/** In pixels. A thin bar is hard to hit, so the pointer takes the tallest one this near. */
const REACH = 3;
/** In pixels. A short conversation does not fill the width. */
const MAX_BAR_WIDTH = 48;

function nameOf({ number }: ChartStep, { group }: Chart): string {
  return (group.conversation ? texts.step : texts.response)({ number });
}

const tokensOf = (step: ChartStep): string => texts.tokenCount({ count: compactNumber(totalOf(step, TOKEN_LAYERS)) });

function describe(step: ChartStep, chart: Chart): string {
  const fault = step.verdict !== 'complete' && VERDICT_LABELS[step.verdict]();
  const facts = [step.cost && costText(step.cost), tokensOf(step), step.isCacheMiss && RUN_TEXTS.miss(), fault];
  return [nameOf(step, chart), ...facts].filter(Boolean).join(' · ');
}

interface PlotProps {
  chart: Chart & { current: number };
  onChoose(step: ChartStep): void;
}

const leftOf = (bar: number, { bars }: Chart): { left: string } => ({ left: `${(100 * (bar + 0.5)) / bars.length}%` });

function Marks({ chart, onChoose, barWidth }: PlotProps & { barWidth: number }): VNode {
  const spaced: Chart['marks'] = [];
  for (const mark of chart.marks)
    if (spaced.every(({ bar }) => Math.abs(bar - mark.bar) * barWidth >= MARK_WIDTH)) spaced.push(mark);
  const iconOf = ({ verdict, isCacheMiss }: ChartStep): IconName =>
    isCacheMiss && (verdict === 'complete' || verdict === 'problems') ? 'miss' : VERDICT_ICONS[verdict];
  return (
    <div class="marks">
      {chart.marks.map((mark) => (
        <span key={mark.bar} class={`tick icon-${iconOf(mark)}`} style={leftOf(mark.bar, chart)} />
      ))}
      {spaced
        .sort((a, b) => a.bar - b.bar)
        .map((mark) => (
          <button
            key={mark.index}
            type="button"
            // There may be dozens. The keyboard reaches them through the list's filters.
            tabIndex={-1}
            style={leftOf(mark.bar, chart)}
            title={describe(mark, chart)}
            onClick={() => onChoose(mark)}
          >
            <Icon name={iconOf(mark)} />
          </button>
        ))}
    </div>
  );
}

function Plot({ chart, onChoose }: PlotProps): VNode {
  const { bars, current, group } = chart;
  const [box, { width }] = useSize<HTMLDivElement>();
  const [hovered, setHovered] = useState<number>();
  const stepAt = (bar: number): ChartStep => bars[bar] as ChartStep;
  const peak = stepAt(chart.peak);
  const hasCost = Boolean(peak.cost?.total);
  const main = hasCost ? COST_LAYERS : TOKEN_LAYERS;
  const barWidth = width / bars.length;
  const pointedAt = hovered === undefined ? undefined : bars[hovered];
  const peakName = texts[`${hasCost ? 'costliest' : 'largest'}${group.conversation ? 'Step' : 'Response'}`];

  function barAt({ clientX, currentTarget }: MouseEvent): number {
    const x = clientX - (currentTarget as Element).getBoundingClientRect().left;
    const under = (offset: number): number =>
      Math.max(0, Math.min(bars.length - 1, Math.floor((x + offset) / barWidth)));
    const reach = barWidth < 2 * REACH ? REACH : 0;
    let best = under(0);
    for (let bar = under(-reach); bar <= under(reach); bar++)
      if (totalOf(stepAt(bar), main) > 1.5 * totalOf(stepAt(best), main)) best = bar;
    return best;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const target = stepBy(event, current, bars.length, Math.ceil(bars.length / 10));
    if (target !== undefined) onChoose(stepAt(target));
  }

  return (
    <section class="chart" aria-label={texts.chart()}>
      <div class="row">
        {pointedAt ? (
          <span class="one-line">{describe(pointedAt, chart)}</span>
        ) : (
          <>
            <h2>{titleOf(group)}</h2>
            <span class="grow one-line muted">{sizeOf(group)}</span>
            <b>{group.cost}</b>
          </>
        )}
      </div>
      <div ref={box} class="plot" style={{ maxWidth: `${Math.max(240, bars.length * MAX_BAR_WIDTH)}px` }}>
        <div class="peak" style={{ '--at': leftOf(chart.peak, chart).left }}>
          <button type="button" onClick={() => onChoose(peak)}>
            {peakName({ number: peak.number })} <b>{peak.cost && hasCost ? costText(peak.cost) : tokensOf(peak)}</b>
          </button>
        </div>
        <div
          class="lanes"
          role="slider"
          tabIndex={0}
          aria-label={texts.stepPicker()}
          aria-valuemin={1}
          aria-valuemax={bars.length}
          aria-valuenow={current + 1}
          aria-valuetext={describe(stepAt(current), chart)}
          onClick={(event) => onChoose(stepAt(barAt(event)))}
          onMouseMove={(event) => setHovered(barAt(event))}
          onMouseLeave={() => setHovered(undefined)}
          onKeyDown={onKeyDown}
        >
          {hovered !== undefined && <span class="band" style={bandOf(hovered, chart)} />}
          <span class="band current" style={bandOf(current, chart)} />
          {hasCost && <Lane steps={bars} layers={COST_LAYERS} barWidth={barWidth} />}
          <Lane steps={bars} layers={TOKEN_LAYERS} barWidth={barWidth} />
        </div>
        {chart.marks.length > 0 && <Marks chart={chart} onChoose={onChoose} barWidth={barWidth} />}
      </div>
      <div class="legends">
        {hasCost && <Legend title={texts.cost()} steps={bars} layers={COST_LAYERS} />}
        <Legend title={texts.tokens()} steps={bars} layers={TOKEN_LAYERS} />
        {chart.stepsPerBar > 1 && <p class="muted">{texts.sampled({ count: chart.stepsPerBar })}</p>}
      </div>
    </section>
  );
}

const bandOf = (bar: number, chart: Chart): { left: string; width: string } => ({
  ...leftOf(bar, chart),
  width: `${100 / chart.bars.length}%`,
});

/** The cost and the tokens of each step in the conversation of a response. */
export function StepChart({ response, onChoose }: { response: number; onChoose(step: ChartStep): void }): VNode | null {
  const chart = useQuery('chart', { response });
  return chart ? <Plot chart={chart} onChoose={onChoose} /> : null;
}
