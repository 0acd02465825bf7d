// An edit is tried before it is offered: the document is resolved again, and each call is compared with what it was.
// Only a slice of the document is read again, so that the fixes of a thousand findings do not cost a thousand parses.

import type { CallSite } from '../../calls/call-site';
import { ResolvedCall } from '../../calls/resolved-call';
import type { ResolvedWorkspace } from '../../config/workspace';
import { discover } from '../../extract/discover';
import type { FileOptions } from '../../extract/file';
import { requestBody } from '../../extract/http/request-body';
import { configCallSite } from '../../extract/provider-config';
import { callSitesIn } from '../../extract/walk-tree';
import { literalTree } from '../../syntax/code/program';
import type { Language } from '../../syntax/file-types';
import { JAVASCRIPT } from '../../syntax/languages/javascript';
import { parseJsonTree } from '../../syntax/languages/json';
import { PYTHON } from '../../syntax/languages/python';
import { applyEdits } from '../../syntax/lines';
import { type NodePath, rootsOf } from '../../syntax/node-path';
import {
  JSON_NOTATION,
  type Notation,
  PROPERTIES_NOTATION,
  PYTHON_NOTATION,
  TOML_NOTATION,
  YAML_NOTATION,
} from '../../syntax/notation';
import { Slice } from '../../syntax/slice';
import { contains } from '../../syntax/span-index';
import type { OffsetEdit, Span, Tree } from '../../syntax/tree';
import { check } from '../engine/check';
import type { Problem } from '../engine/rule';
import type { Rating } from '../engine/severity';
import { DocumentIndex, type Reach, valuesOf } from './document-index';

/** Where slices do not help, as with one huge call that has thousands of findings, further edits are not offered. */
const maxRereading = ({ text }: Tree): number => 20_000_000 + text.length * 200;

const DATA_LANGUAGES = new Map<Notation, Language>([
  [YAML_NOTATION, 'yaml'],
  [TOML_NOTATION, 'toml'],
  [PROPERTIES_NOTATION, 'properties'],
]);

export interface CheckedCall {
  call: ResolvedCall;
  problems: (Problem & Rating)[];
}

/** What an edit does. Its calls are read from a slice, to which their offsets belong. */
export interface Trial {
  /** The calls that it is for, in the order in which they were given. */
  calls: { before: CheckedCall; after: CheckedCall }[];
  /** It changes another call, or a value that is no part of these calls. */
  changesOthers: boolean;
  slice: Slice;
  /** The edits, in the slice. */
  edits: OffsetEdit[];
}

/** A slice before any edit. */
interface Baseline {
  slice: Slice;
  sites: CallSite[];
  /** The index in `sites` of each call that the edit is for. */
  own: Map<number, CheckedCall>;
}

function entriesOf({ settings, site }: ResolvedCall): NodePath[] {
  const { fields, invalid, unknownKeys, overridden } = settings;
  const entries = [...fields.values(), ...invalid, ...unknownKeys, ...overridden.map(({ field }) => field)];
  return [...entries, site.model, site.dialect, site.adapter, site.baseUrl ?? site.url].flatMap(
    (entry) => entry?.at ?? [],
  );
}

/** Where a call goes, and with which settings. */
function summaryOf({ site, settings }: ResolvedCall): string {
  const values = [...settings.fields].map(([setting, { value }]) => [setting, value]);
  return JSON.stringify([site.adapter?.value, site.dialect?.value, site.model?.value, site.url?.value, values]);
}

/** All that is read of a call, valid or not. */
const contentOf = (call: ResolvedCall): string =>
  summaryOf(call) +
  entriesOf(call).map(
    ({ key, tree, node, plain }) => key + JSON.stringify(plain ?? tree.text.slice(node.start, node.end)),
  );

/** Whether a call reads a setting by way of this name, and does not merely hold it, as in `label: *effort`. */
function readsThrough(call: ResolvedCall, use: Span): boolean {
  const leadsThrough = (at: NodePath | undefined): boolean =>
    at !== undefined &&
    (((at.written.kind === 'alias' || !at.isObject) && contains(at.written, use)) ||
      (at.member?.via !== undefined && contains(at.member.via, use)) ||
      leadsThrough(at.parent));
  const isMerged = ({ node }: NodePath): boolean =>
    node.kind === 'object' &&
    node.members.some(
      ({ via, isMergeKey, value }) => (via && contains(via, use)) || (isMergeKey && contains(value, use)),
    );
  return isMerged(call.site.root) || entriesOf(call).some((at) => leadsThrough(at) || isMerged(at.parent ?? at));
}

/** Tries edits of one file. */
export class Trials {
  private sitesByTree?: Map<Tree, CallSite[]>;
  private last?: { tree: Tree; index: DocumentIndex; allowance: number };
  private lastBaseline?: Baseline & { calls: ResolvedCall[] };

  constructor(
    private readonly sites: CallSite[],
    private readonly options: FileOptions,
    private readonly workspace: ResolvedWorkspace,
  ) {}

  /**
   * Tries edits of the calls' tree. `places` are further spans that matter, such as a finding's.
   * Gives nothing if the edits break the syntax, or add or remove a call.
   */
  run(calls: ResolvedCall[], edits: OffsetEdit[], places: Span[] = []): Trial | undefined {
    const { site } = calls[0] as ResolvedCall;
    const state = this.stateOf(site.root.tree);
    if (state.allowance < 0) return undefined;
    const reach = state.index.reachOf(edits);
    const baseline = this.baselineFor(calls, reach, edits, places, state.index);
    if (!baseline) return undefined;
    const { slice, sites, own } = baseline;
    state.allowance -= slice.text.length;
    const inSlice = edits.map((edit) => slice.inSlice(edit) as OffsetEdit);
    const edited = this.read(applyEdits(slice.text, inSlice), site);
    if (edited.length !== sites.length || (edited[0]?.root.tree.fault && !sites[0]?.root.tree.fault)) return undefined;
    const isChanged = (old: CallSite, index: number): boolean =>
      !own.has(index) && contentOf(this.resolve(old)) !== contentOf(this.resolve(edited[index] as CallSite));
    return {
      calls: [...own].map(([index, before]) => ({ before, after: this.check(edited[index] as CallSite) })),
      changesOthers: this.hasUnrelatedUse(reach, state.index) || sites.some(isChanged),
      slice,
      edits: inSlice,
    };
  }

  private stateOf(tree: Tree): NonNullable<Trials['last']> {
    if (!this.sitesByTree) {
      this.sitesByTree = new Map(this.sites.map(({ root }) => [root.tree, []]));
      for (const site of this.sites) this.sitesByTree.get(site.root.tree)?.push(site);
    }
    if (this.last?.tree !== tree)
      this.last = {
        tree,
        index: new DocumentIndex(tree, this.sitesByTree.get(tree) ?? []),
        allowance: maxRereading(tree),
      };
    return this.last;
  }

  private hasUnrelatedUse({ references }: Reach, index: DocumentIndex): boolean {
    return references.some(({ use, isPassive }) => {
      if (isPassive) return false;
      const holders = index.sitesAt(use);
      return holders.length > 0 ? !holders.some((site) => readsThrough(this.resolve(site), use)) : !index.isShared(use);
    });
  }

  private baselineFor(
    calls: ResolvedCall[],
    reach: Reach,
    edits: Span[],
    places: Span[],
    index: DocumentIndex,
  ): Baseline | undefined {
    const values = [
      ...[...new Set([...calls.map(({ site }) => site), ...reach.sites])].flatMap(valuesOf),
      ...reach.references.map(({ use }) => use),
    ];
    const holds = ({ slice }: Pick<Baseline, 'slice'>, spans: Span[]): boolean =>
      spans.every(({ start, end }) => slice.inSlice({ start, end }));
    const { lastBaseline } = this;
    if (lastBaseline?.calls === calls && holds(lastBaseline, [...values, ...edits])) return lastBaseline;

    const settings = calls.flatMap(({ settings, site }) => [...settings.fields.values(), site.model]);
    const slice = index.slicer.slice(values, [
      ...edits,
      ...places,
      ...settings.flatMap((each) => each?.at?.written ?? []),
    ]);
    const { site } = calls[0] as ResolvedCall;
    // A slice may lack something that an extractor reads, such as `client.base_url = …`.
    const baseline =
      (holds({ slice }, edits) ? this.baselineIn(slice, calls, reach) : undefined) ??
      this.baselineIn(new Slice(site.root.tree.text), calls, reach);
    this.lastBaseline = baseline && { ...baseline, calls };
    return baseline;
  }

  /** Gives nothing unless the slice has the same calls as the whole text. */
  private baselineIn(slice: Slice, calls: ResolvedCall[], reach: Reach): Baseline | undefined {
    const sites = this.read(slice.text, (calls[0] as ResolvedCall).site);
    const startOf = ({ root: { node } }: CallSite): Span => ({ start: node.start, end: node.start + 1 });
    const byStart = new Map<number | undefined, number[]>(sites.map((site) => [startOf(site).start, []]));
    for (const [index, site] of sites.entries()) byStart.get(startOf(site).start)?.push(index);
    const indexesOf = (site: CallSite): number[] => byStart.get(slice.inSlice(startOf(site))?.start) ?? [];
    const own = new Map<number, CheckedCall>();
    for (const call of calls) {
      const summary = summaryOf(call);
      // Two calls may have one root, as with `create(params)`.
      const index = indexesOf(call.site).find(
        (each) => !own.has(each) && summaryOf(this.resolve(sites[each] as CallSite)) === summary,
      );
      if (index === undefined) return undefined;
      own.set(index, this.check(sites[index] as CallSite));
    }
    return [...reach.sites].every((site) => indexesOf(site).length > 0) ? { slice, sites, own } : undefined;
  }

  private resolve(site: CallSite): ResolvedCall {
    return new ResolvedCall(site, this.workspace.matrix);
  }

  private check(site: CallSite): CheckedCall {
    const call = this.resolve(site);
    return { call, problems: check(call, this.workspace.severities) };
  }

  /** Reads a text as the tree of `site` was read. */
  private read(text: string, { root, url, headers, kind, isThirdParty, isOnlyConfig }: CallSite): CallSite[] {
    const { notation, origin, roots } = root.tree;
    const given = this.options.url === undefined ? undefined : { value: this.options.url };
    const { filename, readFile } = this.options;
    // A fix may remove a call's last option.
    const context = {
      findsBareCalls: true,
      filename,
      readFile,
      matrix: this.workspace.matrix,
      url: origin ? url : given,
      headers,
    };
    const language = DATA_LANGUAGES.get(notation);
    if (language) return discover(text, language, context).sites;
    if (notation === JSON_NOTATION) {
      // `buildRequest` takes any object for a config.
      if (kind === 'config' && !isThirdParty && !root.parent)
        return rootsOf(parseJsonTree(text)).map((each) => configCallSite(each, isOnlyConfig));
      return origin && kind === 'request'
        ? callSitesIn(parseJsonTree(text), context, [requestBody])
        : discover(text, 'json', context).sites;
    }
    const isPython = notation === PYTHON_NOTATION;
    // A pasted dict is a value, and no program.
    if (roots.length > 0) return callSitesIn(literalTree(text, isPython ? PYTHON : JAVASCRIPT), context, [requestBody]);
    return discover(text, isPython ? 'python' : 'javascript', context).sites;
  }
}
