import type { Range } from '../base/finding';
import type { Subject } from '../calls/call-site';
import { objectFrom } from '../calls/codec';
import type { Field } from '../calls/read-settings';
import { Intent } from '../calls/resolved-call';
import { schemaOf, THINKING_SETTINGS } from '../calls/settings';
import { writesFor } from '../calls/wire-fields';
import type { Matrix } from '../catalog/matrix';
import { check } from '../lint/engine/check';
import type { Setting } from '../protocols/binding';
import type { Lines } from '../syntax/lines';
import type { Span } from '../syntax/tree';
import { holds, inFile, subjectAt } from './locate';
import { fenced, literal, modelCard } from './markdown';
import { describe } from './model-rows';

export interface Hover {
  markdown: string;
  range: Range;
}

function wireNote(intent: Intent, field: Field): string {
  if (!intent.target.isResolved || field.value === undefined) return '';
  if (!intent.isMappable && THINKING_SETTINGS.includes(field.binding.setting))
    return 'The model is not listed, so this cannot be mapped.';
  const fault = check(intent).find(({ at, severity }) => at === field.at && severity === 'error');
  if (fault) return 'Nothing can be sent for this value.';
  const body = objectFrom(writesFor(intent, field));
  if (body === undefined) return 'Nothing is sent: the model does this anyway, or the endpoint has no field for it.';
  return `Sent to ${intent.capabilities.dialect.name} as\n\n${fenced(JSON.stringify(body, null, 2), 'json')}`;
}

function fieldCard(intent: Intent, field: Field): string {
  const { setting } = field.binding;
  const row = describe(intent.capabilities, intent.subject.model?.value ?? '');
  const known: Partial<Record<Setting, string>> = {
    mode: row.thinking,
    effort: row.efforts,
    budget: row.budget,
    history: row.history,
  };
  const own = intent.capabilities.bindings.find((binding) => binding.setting === setting);
  const renamed = field.layer.bindings && own ? `The vendor’s field is \`${own.path.join('.')}\`.` : '';
  return [
    schemaOf(field.binding).description,
    intent.capabilities.family && known[setting] && `${literal(row.model)}: ${known[setting]}.`,
    field.layer.isSemantic ? wireNote(intent, field) : renamed,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function cardsOf(intent: Intent): [Span, () => string][] {
  const { subject, capabilities, reading } = intent;
  const { model } = subject;
  const modelSpan = model?.span ?? (model?.at && inFile(model.at, model.at.span));
  const cards = [...reading.fields.values()].map((field): [Span, () => string] => [
    inFile(field.at, field.at.span),
    () => fieldCard(intent, field),
  ]);
  // An unlisted id is the user's own text, and may be anything.
  const name = capabilities.family ? model?.value : capabilities.dialect.servesAnyModel ? 'Any model' : undefined;
  return modelSpan && name && intent.target.isResolved
    ? [[modelSpan, () => modelCard(describe(capabilities, name))], ...cards]
    : cards;
}

/** On a model, its capabilities. On an option, the wire field that it becomes. */
export function hoverAt(lines: Lines, offset: number, subjects: Subject[], matrix: Matrix): Hover | undefined {
  const subject = subjectAt(subjects, offset);
  const [span, card] = (subject && cardsOf(new Intent(subject, matrix)).find(([each]) => holds(each, offset))) ?? [];
  return span && card && { markdown: card(), range: lines.rangeOf(span) };
}
