import type { VNode } from 'preact';
import type { ChartStep } from '../../views';

/** One colour of a stacked bar. */
export interface Layer {
  kind: string;
  label: string;
  value(step: ChartStep): number;
}

const HEIGHT = 100;
/** In pixels. Thinner bars touch each other. */
const MIN_SPACED_WIDTH = 4;

export const totalOf = (step: ChartStep, layers: Layer[]): number =>
  layers.reduce((sum, { value }) => sum + value(step), 0);

/** Stacked bars, scaled to the tallest. Each layer is one path, so that hundreds of bars cost a few elements. */
export function Lane({ steps, layers, barWidth }: { steps: ChartStep[]; layers: Layer[]; barWidth: number }): VNode {
  const scale = HEIGHT / (Math.max(...steps.map((step) => totalOf(step, layers))) || 1);
  const gap = barWidth < MIN_SPACED_WIDTH ? 0 : Math.max(0.15, 1 / barWidth);
  const pathOf = ({ value }: Layer, below: Layer[]): string =>
    steps
      .map((step, at) => {
        const [bottom, height] = [HEIGHT - scale * totalOf(step, below), scale * value(step)];
        return height > 0 ? `M${at + gap / 2} ${bottom}v${-height}h${1 - gap}v${height}z` : '';
      })
      .join('');
  return (
    <svg class="lane" viewBox={`0 0 ${steps.length} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
      {layers.map((layer, index) => (
        <path key={layer.kind} class={`kind-${layer.kind}`} d={pathOf(layer, layers.slice(0, index))} />
      ))}
    </svg>
  );
}

export function Legend({ title, steps, layers }: { title: string; steps: ChartStep[]; layers: Layer[] }): VNode {
  return (
    <ul class="legend">
      <li>
        <b>{title}</b>
      </li>
      {layers
        .filter(({ value }) => steps.some(value))
        .map(({ kind, label }) => (
          <li key={kind}>
            <span class={`dot kind-${kind}`} />
            {label}
          </li>
        ))}
    </ul>
  );
}
