import { defineMessages, render } from '../base/message';
import { adaptersOf, isServedOn, type Matrix, mainAdapterOf, type ResolvedCapabilities } from '../catalog/matrix';
import type { Offering } from '../catalog/offering';
import { literal } from './markdown';
import { factsOf, sourceLineOf } from './model-facts';
import { describe, type ModelRow } from './model-rows';

const messages = defineMessages('model-card', {
  title: '**{model}** on {dialect}, {adapter}',
});

/** The Markdown of a hover on a model's id. */
export function modelCard(row: ModelRow): string {
  const { dialect, adapter, source, retirement = '' } = row;
  return [
    render(messages.title({ model: literal(row.model), dialect, adapter })),
    literal(retirement),
    factsOf(row)
      .map((fact) => `- ${literal(fact)}`)
      .join('\n'),
    sourceLineOf({ ...row, source: source.startsWith('https://') ? `<${source}>` : literal(source) }),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The same for an id that stands in no call, and so has no adapter. */
export function offeringCard(matrix: Matrix, offering: Offering): string {
  const { dialect, id } = offering;
  const adapter = adaptersOf(dialect).find((each) => isServedOn(offering, each)) ?? mainAdapterOf(dialect);
  return modelCard(describe(matrix, matrix.resolve(dialect, adapter, id) as ResolvedCapabilities, id));
}
