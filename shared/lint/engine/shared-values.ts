import type { Subject } from '../../calls/call-site';
import { Intent } from '../../calls/resolved-call';
import type { Matrix } from '../../catalog/matrix';
import type { Memory } from '../../extract/memory';
import type { Place } from '../../syntax/node-path';
import { JSON_NOTATION } from '../../syntax/notation';
import type { Node, Span } from '../../syntax/tree';
import type { Verdict } from './check';
import { check, layerOf } from './check';

/** One verdict, with what is needed to fix it. */
export interface Case {
  intent: Intent;
  verdict: Verdict;
  verdicts: Verdict[];
}

/** Where a verdict is shown, and the entries that its fixes must serve. */
export interface Report {
  span: Span;
  cases: [Case, ...Case[]];
  /** `all`: fixed once where it is written. `own`: in this entry alone. `none`: any edit would reach entries that are fine. */
  reach: 'all' | 'own' | 'none';
}

function placesRead({ reading, subject }: Intent): Place[] {
  const places = [...reading.fields.values(), ...reading.invalid, ...reading.strays].map(({ at }) => at);
  const names = [subject.model, subject.dialect, subject.adapter].flatMap((name) => name?.at ?? []);
  return [...places, ...names];
}

const useSiteOf = ({ intent, verdict }: Case): Span | undefined =>
  verdict.at.borrowedAt ?? layerOf(intent, verdict.at)?.sharedAt;
const spanOf = ({ verdict }: Case): Span => verdict.span ?? verdict.at.span;

/** JSON has no aliases, and only another tool's file has entries that inherit. */
const mayShare = ({ isGuest, root }: Subject): boolean => isGuest === true || root.tree.notation !== JSON_NOTATION;

/** Nothing but its own text bears on its verdicts. */
const standsAlone = (subject: Subject): boolean =>
  subject.kind === 'config' && !mayShare(subject) && !subject.root.tree.fault && !subject.root.tree.origin;

/** Checks each subject. Those that are clean leave nothing behind but a count of who reads each value that may be shared. */
function survey(
  subjects: Subject[],
  matrix: Matrix,
  memory?: Memory,
): { faulty: Map<Node, Case[]>; readers: Map<Node, number> } {
  const readers = new Map<Node, number>();
  const faulty = new Map<Node, Case[]>();

  for (const subject of subjects) {
    const intent = new Intent(subject, matrix);
    const verdicts = check(intent);
    for (const verdict of verdicts) {
      const same = faulty.get(verdict.at.written);
      if (same) same.push({ intent, verdict, verdicts });
      else faulty.set(verdict.at.written, [{ intent, verdict, verdicts }]);
    }
    if (mayShare(subject)) {
      for (const node of new Set(placesRead(intent).map(({ written }) => written)))
        readers.set(node, (readers.get(node) ?? 0) + 1);
    }
    if (verdicts.length === 0 && standsAlone(subject)) memory?.noteClean(subject.root.node);
  }
  return { faulty, readers };
}

/**
 * A value that several entries share, through an anchor, a name or a parent, is reported where it can be fixed safely:
 * where it is written if it is wrong for all of them, and otherwise in each entry for which it is wrong.
 */
export function reportsFor(subjects: Subject[], matrix: Matrix, memory?: Memory): Report[] {
  const { faulty, readers } = survey(subjects, matrix, memory);
  return [...faulty].flatMap(([node, same]): Report[] => {
    const [first] = same as Report['cases'];
    const count = readers.get(node) ?? 0;
    const isOneFault = same.length >= count && same.every(({ verdict }) => verdict.code === first.verdict.code);
    if (isOneFault) return [{ span: spanOf(first), cases: same as Report['cases'], reach: 'all' }];
    const isWrongAtHome = same.some((each) => !useSiteOf(each));
    return same.flatMap((each): Report[] => {
      const useSite = useSiteOf(each);
      if (!useSite) return [{ span: spanOf(each), cases: [each], reach: count > 1 ? 'none' : 'own' }];
      if (each.verdict.at.borrowedAt) return [{ span: useSite, cases: [each], reach: 'own' }];
      // A parent's value that is wrong for the parent itself is reported there.
      return isWrongAtHome ? [] : [{ span: useSite, cases: [each], reach: 'none' }];
    });
  });
}
