import { defineMessages, render } from '../base/message';
import { literal } from './markdown';
import { factsOf, sourceLineOf } from './model-facts';
import type { ModelRow } from './model-rows';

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
