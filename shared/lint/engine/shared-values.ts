// Calls can share a value through a YAML anchor, a variable or a parent entry.

import type { CallSite } from '../../calls/call-site';
import { ResolvedCall } from '../../calls/resolved-call';
import type { ResolvedWorkspace } from '../../config/workspace';
import { JSON_NOTATION } from '../../syntax/notation';
import type { Node, Span } from '../../syntax/tree';
import { check } from './check';
import type { Problem } from './rule';
import type { Rating } from './severity';

/** The calls that have a problem on one written value, each with that problem. */
export type ProblemsByCall = [CallAndProblem, ...CallAndProblem[]];
type CallAndProblem = [ResolvedCall, Problem & Rating];

/** `all`: fixed once, where it is written. `own`: fixed in this call alone. `none`: an edit would change valid calls. */
export type FixScope = 'all' | 'own' | 'none';

function valuesReadBy({ settings, site }: ResolvedCall): Set<Node> {
  const entries = [...settings.fields.values(), ...settings.invalid, ...settings.unknownKeys];
  return new Set([...entries, site.model, site.dialect, site.adapter].flatMap((entry) => entry?.at?.written ?? []));
}

/** JSON has no aliases, and only another tool's file has entries that inherit. */
const mayShare = ({ isThirdParty, root }: CallSite): boolean =>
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
      const same = problems.get(problem.at.written);
      if (same) same.push([call, problem]);
      else problems.set(problem.at.written, [[call, problem]]);
    }
    if (mayShare(site)) for (const node of valuesReadBy(call)) readers.set(node, (readers.get(node) ?? 0) + 1);
  }
  return { problems, readers };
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
  report: (problems: ProblemsByCall, fixScope: FixScope, useSite?: Span) => void,
): void {
  const { problems, readers } = checkAll(sites, workspace);
  for (const [node, same] of problems) {
    const count = readers.get(node) ?? 0;
    if (same.length >= count && new Set(same.map(([, { code }]) => code)).size === 1) {
      report(same, 'all');
      continue;
    }
    const isWrongWhereWritten = same.some((each) => !useSiteOf(...each));
    for (const [call, problem] of same) {
      const useSite = useSiteOf(call, problem);
      if (!useSite) report([[call, problem]], count > 1 ? 'none' : 'own');
      else if (problem.at.inheritedAt) report([[call, problem]], 'own', useSite);
      // A parent's value that is wrong for the parent itself is reported there.
      else if (!isWrongWhereWritten) report([[call, problem]], 'none', useSite);
    }
  }
}
