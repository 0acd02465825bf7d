// Every place where a file names a model.

import type { Range } from '../../base/finding';
import type { CallSite } from '../../calls/call-site';
import { ResolvedCall } from '../../calls/resolved-call';
import type { Status } from '../../catalog/lifecycle';
import type { Matrix } from '../../catalog/matrix';
import type { Offering } from '../../catalog/offering';
import type { SourcedPrice } from '../../catalog/price';
import type { ResolvedWorkspace } from '../../config/workspace';
import { discoverInFile } from '../../extract/file';
import { type FoundId, findIds } from '../../extract/ids';
import { callSitesOfIds, idSitesBeside, modelSpanOf } from '../../extract/ids/call-sites';
import { DATA } from '../../extract/ids/file-kinds';
import type { SourceFile } from '../../extract/source-file';
import type { CellRange } from '../../syntax/notebook';
import { touching } from '../../syntax/span-index';
import type { Span } from '../../syntax/tree';

/** What is known of a model on the host that a place sends it to. */
export interface ModelFacts {
  model: string;
  /** Null when any host may serve it. */
  dialect: string | null;
  status: Status;
  /** The day of its end, past or future. */
  date?: string;
  /** The status and the date are the maker's, as the host's own are not known. */
  isMakersDate?: boolean;
  /** On this host, it is retired or rerouted, or will be within 60 days. */
  isUrgent?: boolean;
  /** The live model that replaces it. */
  successor?: string;
  price?: SourcedPrice;
}

export interface ModelPlace extends ModelFacts {
  /** A use sends the id to a vendor. A mention only names it. */
  role: FoundId['role'];
  range: Range;
  /** For a use in a notebook. */
  cell?: CellRange;
}

/** A use, at the span of its id alone. */
export interface Use extends Span {
  call: ResolvedCall;
}

/** The offering, unless the call says nothing of its end or its price, as with an open model that may run anywhere. */
function hostedOffering({ capabilities: { offering }, target }: ResolvedCall): Offering | undefined {
  return offering?.model?.isOpenWeight && target.isAssumed ? undefined : offering;
}

export function modelFactsOf(call: ResolvedCall): ModelFacts {
  const { site, matrix, capabilities, target } = call;
  const model = site.model?.value ?? '';
  const offering = hostedOffering(call);
  const isAnyHost = capabilities.dialect === matrix.generic || offering !== capabilities.offering;
  const dialect = isAnyHost ? null : capabilities.dialect.id;
  const state = offering && matrix.stateOf(offering);
  if (!offering || !state || (state.isMakers && target.isLocal)) return { model, dialect, status: 'unknown' };
  return {
    model,
    dialect,
    status: state.status,
    date: state.date,
    isMakersDate: state.isMakers,
    isUrgent: (state.isUrgent && !state.isMakers) || undefined,
    successor: state.retirement && matrix.successorOf(offering)?.id,
    price: offering.price,
  };
}

/** The id within `"openai/gpt-4o"`. Nothing for one that is written with escapes, or joined from parts. */
function idSpanOf(site: CallSite, text: string): Span | undefined {
  const written = modelSpanOf(site);
  const id = site.model?.value ?? '';
  const index = written && id ? text.slice(written.start, written.end).lastIndexOf(id) : -1;
  return written && index >= 0 ? { start: written.start + index, end: written.start + index + id.length } : undefined;
}

/** The calls of a file, and its ids that stand in no call. */
export function sitesIn({ lines: { text }, options }: SourceFile, workspace: ResolvedWorkspace): CallSite[] {
  return [...discoverInFile(text, options, workspace)].flatMap((part) =>
    part.sites.concat(idSitesBeside(text, part, options, workspace.matrix)),
  );
}

/** In order. A constant that several calls share is one use. */
export function usesOf(sites: CallSite[], { lines: { text } }: SourceFile, matrix: Matrix): Use[] {
  const uses = new Map<number, Use>();
  for (const site of sites) {
    const span = idSpanOf(site, text);
    if (span && !uses.has(span.start)) uses.set(span.start, { ...span, call: new ResolvedCall(site, matrix) });
  }
  return [...uses.values()].sort((a, b) => a.start - b.start);
}

/** The ids of the whole file, such as those in a notebook's outputs, that are not among its uses. */
function mentionsIn({ whole, options }: SourceFile, uses: Span[], matrix: Matrix): ModelPlace[] {
  const ids = findIds(whole.text, { path: options.filename, kind: DATA, matrix }).filter((id) => {
    const [first, last] = touching(uses, id);
    return first > last;
  });
  const located = ids.map((id) => ({ ...id, dialect: id.dialect ?? matrix.makerOf(id.id) }));
  return callSitesOfIds(whole.text, located).map((site) => ({
    ...modelFactsOf(new ResolvedCall(site, matrix)),
    role: 'mention',
    range: whole.rangeOf(site.root.node),
  }));
}

export function modelPlaces(file: SourceFile, workspace: ResolvedWorkspace, withMentions: boolean): ModelPlace[] {
  const uses = usesOf(sitesIn(file, workspace), file, workspace.matrix);
  const places = uses.map(
    (use): ModelPlace => ({
      ...modelFactsOf(use.call),
      role: 'use',
      range: file.rangeInFile(use),
      cell: file.notebook?.inCell(file.lines.rangeOf(use)),
    }),
  );
  if (!withMentions) return places;
  const spans = uses.map((use) => file.spanInFile(use));
  return [...places, ...mentionsIn(file, spans, workspace.matrix)].sort(
    ({ range: { start: a } }, { range: { start: b } }) => a.line - b.line || a.character - b.character,
  );
}
