import type { Range } from '../base/finding';
import type { CallSite } from '../calls/call-site';
import { objectFrom } from '../calls/codec';
import type { Field } from '../calls/read-settings';
import { ResolvedCall } from '../calls/resolved-call';
import { schemaOf, THINKING_SETTINGS } from '../calls/settings';
import { writesFor } from '../calls/wire-fields';
import type { Matrix } from '../catalog/matrix';
import { check } from '../lint/engine/check';
import type { Setting } from '../protocols/binding';
import type { Lines } from '../syntax/lines';
import type { Span } from '../syntax/tree';
import { callSiteAt, holds, inFile } from './locate';
import { fenced, literal, modelCard } from './markdown';
import { describe } from './model-rows';

export interface Hover {
  markdown: string;
  range: Range;
}

function wireNote(call: ResolvedCall, field: Field): string {
  if (!call.target.isResolved || field.value === undefined) return '';
  if (!call.isMappable && THINKING_SETTINGS.includes(field.binding.setting))
    return 'The model is not listed, so this cannot be mapped.';
  const fault = check(call).find(({ at, severity }) => at === field.at && severity === 'error');
  if (fault) return 'Nothing can be sent for this value.';
  const body = objectFrom(writesFor(call, field));
  if (body === undefined) return 'Nothing is sent: the model does this anyway, or the endpoint has no field for it.';
  return `Sent to ${call.capabilities.dialect.name} as\n\n${fenced(JSON.stringify(body, null, 2), 'json')}`;
}

function fieldCard(call: ResolvedCall, field: Field): string {
  const { setting } = field.binding;
  const row = describe(call.capabilities, call.site.model?.value ?? '');
  const known: Partial<Record<Setting, string>> = {
    mode: row.thinking,
    effort: row.efforts,
    budget: row.budget,
    history: row.history,
  };
  const own = call.capabilities.bindings.find((binding) => binding.setting === setting);
  const renamed = field.layer.bindings && own ? `The vendor’s field is \`${own.path.join('.')}\`.` : '';
  return [
    schemaOf(field.binding).description,
    call.capabilities.family && known[setting] && `${literal(row.model)}: ${known[setting]}.`,
    field.layer.isProviderConfig ? wireNote(call, field) : renamed,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function cardsOf(call: ResolvedCall): [Span, () => string][] {
  const { site, capabilities, settings } = call;
  const { model } = site;
  const modelSpan = model?.span ?? (model?.at && inFile(model.at, model.at.span));
  const cards = [...settings.fields.values()].map((field): [Span, () => string] => [
    inFile(field.at, field.at.span),
    () => fieldCard(call, field),
  ]);
  // An unlisted id is the user's own text, and may be anything.
  const name = capabilities.family ? model?.value : capabilities.dialect.servesAnyModel ? 'Any model' : undefined;
  return modelSpan && name && call.target.isResolved
    ? [[modelSpan, () => modelCard(describe(capabilities, name))], ...cards]
    : cards;
}

/** On a model, its capabilities. On an option, the wire field that it becomes. */
export function hoverAt(lines: Lines, offset: number, sites: CallSite[], matrix: Matrix): Hover | undefined {
  const site = callSiteAt(sites, offset);
  const [span, card] = (site && cardsOf(new ResolvedCall(site, matrix)).find(([each]) => holds(each, offset))) ?? [];
  return span && card && { markdown: card(), range: lines.rangeOf(span) };
}
