import type { Range } from '../base/finding';
import { defineMessages, render } from '../base/message';
import type { CallSite } from '../calls/call-site';
import { objectFrom } from '../calls/codec';
import type { Field } from '../calls/read-settings';
import { ResolvedCall } from '../calls/resolved-call';
import { descriptionOf, THINKING_SETTINGS } from '../calls/settings';
import { writesFor } from '../calls/wire-fields';
import type { Matrix } from '../catalog/matrix';
import type { FoundId } from '../extract/ids';
import { callSitesOfIds } from '../extract/ids/call-sites';
import { check } from '../lint/engine/check';
import type { Setting } from '../protocols/binding';
import type { Lines } from '../syntax/lines';
import { inFile } from '../syntax/node-path';
import type { Span } from '../syntax/tree';
import { callSiteAt, holds } from './locate';
import { fenced, literal } from './markdown';
import { modelCard } from './model-card';
import { describe } from './model-rows';

const messages = defineMessages('hover', {
  unknownModel: 'The model is not listed, so this option cannot be mapped to a request.',
  invalid: 'Nothing can be sent for this value, because it has an error.',
  notSent:
    'Nothing is sent for this value. Either the model already behaves this way, or the endpoint has no field for it.',
  sentAs: 'This is sent to {host} as:',
  vendorField: 'The vendor’s field is `{field}`.',
  support: '{model}: {values}.',
  anyModel: 'Any model',
});

export interface Hover {
  markdown: string;
  range: Range;
}

function wireNote(call: ResolvedCall, field: Field): string {
  if (!call.target.isResolved || field.value === undefined) return '';
  if (!call.isMappable && THINKING_SETTINGS.includes(field.binding.setting)) return render(messages.unknownModel());
  const hasError = check(call).some(({ at, severity }) => at === field.at && severity === 'error');
  if (hasError) return render(messages.invalid());
  const body = objectFrom(writesFor(call, field));
  if (body === undefined) return render(messages.notSent());
  return `${render(messages.sentAs({ host: call.hostName }))}\n\n${fenced(JSON.stringify(body, null, 2), 'json')}`;
}

function fieldCard(call: ResolvedCall, field: Field): string {
  const { setting } = field.binding;
  const row = describe(call.matrix, call.capabilities, call.site.model?.value ?? '');
  const known: Partial<Record<Setting, string>> = {
    mode: row.thinking,
    effort: row.efforts,
    budget: row.budget,
    history: row.history,
  };
  const own = call.capabilities.bindings.find((binding) => binding.setting === setting);
  const renamed = field.layer.bindings && own ? render(messages.vendorField({ field: own.path.join('.') })) : '';
  return [
    descriptionOf(field.binding),
    call.capabilities.family &&
      known[setting] &&
      render(messages.support({ model: literal(row.model), values: known[setting] })),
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
  const name = capabilities.offering
    ? model?.value
    : capabilities.dialect.servesAnyModel
      ? render(messages.anyModel())
      : undefined;
  return modelSpan && name && call.target.isResolved
    ? [[modelSpan, () => modelCard(describe(call.matrix, capabilities, name))], ...cards]
    : cards;
}

/** On a model, its capabilities. On an option, the wire field that it becomes. */
export function hoverAt(lines: Lines, offset: number, sites: CallSite[], matrix: Matrix): Hover | undefined {
  const site = callSiteAt(sites, offset);
  const [span, card] = (site && cardsOf(new ResolvedCall(site, matrix)).find(([each]) => holds(each, offset))) ?? [];
  return span && card && { markdown: card(), range: lines.rangeOf(span) };
}

/** On a use or a mention of a listed id, in any text. */
export function hoverOnId(lines: Lines, offset: number, ids: readonly FoundId[], matrix: Matrix): Hover | undefined {
  const found = ids.find((each) => holds(each, offset));
  const dialect = found && (found.dialect ?? matrix.homeOf(found.id)?.dialect);
  if (!found || !dialect || !matrix.offering(dialect, found.id)) return undefined;
  return hoverAt(lines, offset, callSitesOfIds(lines.text, [{ ...found, dialect }]), matrix);
}
