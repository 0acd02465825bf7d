// Calls can share a value through a YAML anchor, a variable or a parent entry.

import type { CallSite } from '../../calls/call-site';
import { ResolvedCall } from '../../calls/resolved-call';
import type { ResolvedWorkspace } from '../../config/workspace';
import type { NodePath } from '../../syntax/node-path';
import { JSON_NOTATION } from '../../syntax/notation';
import type { Node, Span } from '../../syntax/tree';
import { check } from './check';
import type { Problem } from './rule';
import type { Rating } from './severity';

/** The calls that have a problem on one written value, each with that problem. */
export type ProblemsByCall = [CallAndProblem, ...CallAndProblem[]];
type CallAndProblem = [ResolvedCall, Problem & Rating];

/** One finding. */
export interface Report {
  problems: ProblemsByCall;
  /** The value is wrong for every call that reads it, so it is best fixed where it is written. */
  isWrongForAll?: boolean;
  /** Valid calls read the same value. */
  isShared?: boolean;
  /** Where to mark it, when that is not the problem's own place. */
  span?: Span;
}

/** The value behind `effort: *e` or `model=MODEL`, or else what is written here. */
const sourceOf = ({ node, written }: NodePath): Node => (node.kind === 'scalar' ? node : written);

/** A problem with a span of its own is about the key, and not the value behind it. */
const subjectOf = ({ at, span }: Problem): Node => (span ? at.written : sourceOf(at));

function valuesReadBy({ settings, site }: ResolvedCall): Set<Node> {
  const entries = [...settings.fields.values(), ...settings.invalid, ...settings.unknownKeys];
  return new Set(
    [...entries, site.model, site.dialect, site.adapter].flatMap((entry) =>
      entry?.at ? [entry.at.written, sourceOf(entry.at)] : [],
    ),
  );
}

/** JSON has no aliases, and only another tool's file has entries that inherit. */
export const mayShare = ({ isThirdParty, root }: CallSite): boolean =>
  isThirdParty === true || root.tree.notation !== JSON_NOTATION;

/** Checks each call. Of a clean call, only a count of the values that it reads is kept. */
function checkAll(
  sites: CallSite[],
  { matrix, severities }: ResolvedWorkspace,
): { problems: Map<Node, ProblemsByCall>; readers: Map<Node, number> } {
  const readers = new Map<Node, number>();
  const problems = new Map<Node, ProblemsByCall>();
  for (const site of sites) {
    const call = new ResolvedCall(site, matrix);
    for (const problem of check(call, severities)) {
      const same = problems.get(subjectOf(problem));
      if (same) same.push([call, problem]);
      else problems.set(subjectOf(problem), [[call, problem]]);
    }
    if (mayShare(site)) for (const node of valuesReadBy(call)) readers.set(node, (readers.get(node) ?? 0) + 1);
  }
  return { problems, readers };
}

function* byKind(problems: Map<Node, ProblemsByCall>): Generator<[Node, ProblemsByCall]> {
  for (const [node, all] of problems)
    for (const kind of new Set(all.map(([, problem]) => problem.kind)))
      yield [node, all.filter(([, problem]) => problem.kind === kind) as ProblemsByCall];
}

/** Where a call takes over a value that is written elsewhere, such as `<<: *base`. */
const useSiteOf = (call: ResolvedCall, { at }: Problem): Span | undefined =>
  at.inheritedAt ?? call.layerOf(at)?.sharedAt;

/**
 * Reports each problem where it can be fixed safely: where the value is written if it is wrong for every call that
 * reads it, and otherwise in each call for which it is wrong.
 */
export function reportProblems(
  sites: CallSite[],
  workspace: ResolvedWorkspace,
  report: (report: Report) => void,
): void {
  const { problems, readers } = checkAll(sites, workspace);
  for (const [node, same] of byKind(problems)) {
    const count = readers.get(node) ?? 0;
    if (same.length >= count && new Set(same.map(([, { code, at }]) => code + at.key)).size === 1) {
      const isBehindAlias = same.every(([, { at }]) => at.written !== node);
      report({ problems: same, isWrongForAll: true, span: isBehindAlias ? node : undefined });
      continue;
    }
    const isWrongWhereWritten = same.some((each) => !useSiteOf(...each));
    for (const [call, problem] of same) {
      const useSite = useSiteOf(call, problem);
      if (!useSite) report({ problems: [[call, problem]], isShared: count > 1 && problem.at.written === node });
      else if (problem.at.inheritedAt) report({ problems: [[call, problem]], span: useSite });
      // A parent's value that is wrong for the parent itself is reported there.
      else if (!isWrongWhereWritten) report({ problems: [[call, problem]], isShared: true, span: useSite });
    }
  }
}
