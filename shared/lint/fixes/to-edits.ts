import { editsFor } from '../../syntax/edit';
import type { OffsetEdit } from '../../syntax/tree';
import type { Case, Report } from '../engine/shared-values';
import { otherModels } from './other-models';
import { changesFor } from './to-changes';

export interface OffsetFix {
  title: string;
  edits: OffsetEdit[];
  safe: boolean;
}

function fixesOfCase({ call, verdict, verdicts }: Case, fixScope: Report['fixScope']): OffsetFix[] {
  const isShared = verdict.at.inheritedAt !== undefined;
  return [...(verdict.fixes ?? []), ...otherModels(call, verdict, verdicts)].flatMap((fix) => {
    const changes = fix && changesFor(call, fix);
    // A model that is not itself at fault is switched in this entry alone.
    const isAboutOwnModel = fix?.model !== undefined && verdict.at !== call.site.model?.at;
    const edits = changes && editsFor(changes, fixScope === 'all' && !isAboutOwnModel && isShared);
    return edits ? [{ title: fix.title, edits, safe: fix.safe === true && !verdict.isDoubtful }] : [];
  });
}

const identityOf = ({ edits }: OffsetFix): string => JSON.stringify(edits);

/** The fixes that serve every entry of a report and disturb no other, best first. */
export function fixesFor({ cases: [first, ...others], fixScope }: Report): OffsetFix[] {
  const { start, end } = first.verdict.at.written;
  const sparesValue = ({ edits }: OffsetFix): boolean =>
    edits.every((splice) => splice.end <= start || splice.start >= end);
  const alsoServed = others.map((each) => new Set(fixesOfCase(each, fixScope).map(identityOf)));
  const seen = new Set<string>();
  return fixesOfCase(first, fixScope).filter((fix) => {
    const identity = identityOf(fix);
    const isNew = !seen.has(identity);
    seen.add(identity);
    return isNew && alsoServed.every((served) => served.has(identity)) && (fixScope !== 'none' || sparesValue(fix));
  });
}
