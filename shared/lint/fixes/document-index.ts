import type { CallSite } from '../../calls/call-site';
import type { NodePath } from '../../syntax/node-path';
import { outlineOf, type Reference } from '../../syntax/outline';
import { Slicer } from '../../syntax/slice';
import { contains, SpanIndex } from '../../syntax/span-index';
import type { Span, Tree } from '../../syntax/tree';

/** What an edit may change. */
export interface Reach {
  sites: Set<CallSite>;
  /** Each use of a shared value that it touches, also by way of another shared value. */
  references: Reference[];
}

/** The statements that add to a dict after it is made. */
const stepsOf = ({ node }: NodePath): Span[] =>
  node.kind === 'object' ? node.members.flatMap(({ via, statement }) => (via && statement) ?? []) : [];

/** The values that make up a call. Another tool's entry may take some from its parent. */
export const valuesOf = ({ root, layers, model, dialect, url, baseUrl }: CallSite): Span[] =>
  [root, ...layers.map(({ base, path }) => base.get(...path)), model?.at, dialect?.at, url?.at ?? baseUrl?.at].flatMap(
    (at) => (at ? [at.written, ...stepsOf(at)] : []),
  );

/** Where the calls of one tree stand, and which values they share. */
export class DocumentIndex {
  readonly slicer: Slicer;
  private readonly sites: SpanIndex<CallSite>;
  private readonly byTarget: SpanIndex<Reference>;

  constructor(
    private readonly tree: Tree,
    sites: CallSite[],
  ) {
    const outline = outlineOf(tree);
    this.sites = new SpanIndex(sites.flatMap((site) => [...new Set(valuesOf(site))].map((span) => [span, site])));
    this.byTarget = new SpanIndex(
      outline.references.filter(({ isLiteral }) => isLiteral).map((reference) => [reference.target, reference]),
    );
    this.slicer = new Slicer(tree.text, outline, (part) => !this.sites.at(part).next().done);
  }

  reachOf(edits: Span[]): Reach {
    const sites = new Set<CallSite>();
    const references = new Set<Reference>();
    const spans = [...edits];
    // The loop also visits the uses that it adds.
    for (const span of spans) {
      const here = [...this.sites.at(span)];
      for (const site of here) sites.add(site);
      for (const reference of this.byTarget.at(span)) {
        if (references.has(reference) || here.some((site) => this.holdsResult(reference.target, site))) continue;
        references.add(reference);
        spans.push(reference.use);
      }
    }
    return { sites, references: [...references] };
  }

  /** In code, `replies = [client.responses.create(…)]` holds the call's result, and not its options. */
  private holdsResult(target: Span, { root: { node } }: CallSite): boolean {
    return this.tree.outline !== undefined && target.start < node.start && contains(target, node);
  }

  sitesAt(span: Span): CallSite[] {
    return [...this.sites.at(span)];
  }

  /** Whether a span is part of a value that is itself used by name. */
  isShared(span: Span): boolean {
    return !this.byTarget.at(span).next().done;
  }
}
