import type { CallSite } from '../../calls/call-site';
import { ResolvedCall } from '../../calls/resolved-call';
import type { Matrix } from '../../catalog/matrix';
import type { NodePath } from '../../syntax/node-path';
import { JSON_NOTATION } from '../../syntax/notation';
import type { Node, Span } from '../../syntax/tree';
import type { Verdict } from './check';
import { check, layerOf } from './check';

/** One verdict, with what is needed to fix it. */
export interface Case {
  call: ResolvedCall;
  verdict: Verdict;
  verdicts: Verdict[];
}

/** Where a verdict is shown, and the entries that its fixes must serve. */
export interface Report {
  span: Span;
  cases: [Case, ...Case[]];
  /** `all`: fixed once where it is written. `own`: in this entry alone. `none`: any edit would reach entries that are fine. */
  fixScope: 'all' | 'own' | 'none';
}

function placesRead({ settings, site }: ResolvedCall): NodePath[] {
  const places = [...settings.fields.values(), ...settings.invalid, ...settings.unknownKeys].map(({ at }) => at);
  const names = [site.model, site.dialect, site.adapter].flatMap((name) => name?.at ?? []);
  return [...places, ...names];
}

const useSiteOf = ({ call, verdict }: Case): Span | undefined =>
  verdict.at.inheritedAt ?? layerOf(call, verdict.at)?.sharedAt;
const spanOf = ({ verdict }: Case): Span => verdict.span ?? verdict.at.span;

/** JSON has no aliases, and only another tool's file has entries that inherit. */
const mayShare = ({ isThirdParty, root }: CallSite): boolean =>
  isThirdParty === true || root.tree.notation !== JSON_NOTATION;

/** Checks each subject. Those that are clean leave nothing behind but a count of who reads each value that may be shared. */
function checkAll(sites: CallSite[], matrix: Matrix): { faulty: Map<Node, Case[]>; readers: Map<Node, number> } {
  const readers = new Map<Node, number>();
  const faulty = new Map<Node, Case[]>();

  for (const site of sites) {
    const call = new ResolvedCall(site, matrix);
    const verdicts = check(call);
    for (const verdict of verdicts) {
      const same = faulty.get(verdict.at.written);
      if (same) same.push({ call, verdict, verdicts });
      else faulty.set(verdict.at.written, [{ call, verdict, verdicts }]);
    }
    if (mayShare(site)) {
      for (const node of new Set(placesRead(call).map(({ written }) => written)))
        readers.set(node, (readers.get(node) ?? 0) + 1);
    }
  }
  return { faulty, readers };
}

/**
 * A value that several entries share, through an anchor, a name or a parent, is reported where it can be fixed safely:
 * where it is written if it is wrong for all of them, and otherwise in each entry for which it is wrong.
 */
export function reportsFor(sites: CallSite[], matrix: Matrix): Report[] {
  const { faulty, readers } = checkAll(sites, matrix);
  return [...faulty].flatMap(([node, same]): Report[] => {
    const [first] = same as Report['cases'];
    const count = readers.get(node) ?? 0;
    const isOneFault = same.length >= count && same.every(({ verdict }) => verdict.code === first.verdict.code);
    if (isOneFault) return [{ span: spanOf(first), cases: same as Report['cases'], fixScope: 'all' }];
    const isWrongAtHome = same.some((each) => !useSiteOf(each));
    return same.flatMap((each): Report[] => {
      const useSite = useSiteOf(each);
      if (!useSite) return [{ span: spanOf(each), cases: [each], fixScope: count > 1 ? 'none' : 'own' }];
      if (each.verdict.at.inheritedAt) return [{ span: useSite, cases: [each], fixScope: 'own' }];
      // A parent's value that is wrong for the parent itself is reported there.
      return isWrongAtHome ? [] : [{ span: useSite, cases: [each], fixScope: 'none' }];
    });
  });
}
