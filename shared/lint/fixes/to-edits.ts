import { splicesFor } from '../../syntax/edit';
import type { Splice } from '../../syntax/tree';
import type { Case, Report } from '../engine/shared-values';
import { otherModels } from './other-models';
import { changesFor } from './to-changes';

export interface SplicedFix {
  title: string;
  splices: Splice[];
  safe: boolean;
}

function fixesOfCase({ intent, verdict, verdicts }: Case, reach: Report['reach']): SplicedFix[] {
  const isShared = verdict.at.borrowedAt !== undefined;
  return [...(verdict.remedies ?? []), ...otherModels(intent, verdict, verdicts)].flatMap((remedy) => {
    const changes = remedy && changesFor(intent, remedy);
    // A model that is not itself at fault is switched in this entry alone.
    const isAboutOwnModel = remedy?.model !== undefined && verdict.at !== intent.subject.model?.at;
    const splices = changes && splicesFor(changes, reach === 'all' && !isAboutOwnModel && isShared);
    return splices ? [{ title: remedy.title, splices, safe: remedy.safe === true && !verdict.isDoubtful }] : [];
  });
}

const identityOf = ({ splices }: SplicedFix): string => JSON.stringify(splices);

/** The fixes that serve every entry of a report and disturb no other, best first. */
export function fixesFor({ cases: [first, ...others], reach }: Report): SplicedFix[] {
  const { start, end } = first.verdict.at.written;
  const sparesValue = ({ splices }: SplicedFix): boolean =>
    splices.every((splice) => splice.end <= start || splice.start >= end);
  const alsoServed = others.map((each) => new Set(fixesOfCase(each, reach).map(identityOf)));
  const seen = new Set<string>();
  return fixesOfCase(first, reach).filter((fix) => {
    const identity = identityOf(fix);
    const isNew = !seen.has(identity);
    seen.add(identity);
    return isNew && alsoServed.every((served) => served.has(identity)) && (reach !== 'none' || sparesValue(fix));
  });
}
