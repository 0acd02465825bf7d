import { render } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import { editsFor } from '../../syntax/edit';
import type { OffsetEdit } from '../../syntax/tree';
import type { Problem } from '../engine/rule';
import type { Rating } from '../engine/severity';
import type { FixScope, ProblemsByCall } from '../engine/shared-values';
import { otherModels } from './other-models';
import { changesFor } from './to-changes';

export interface OffsetFix {
  title: string;
  edits: OffsetEdit[];
  safe: boolean;
}

function fixesInCall(call: ResolvedCall, problem: Problem & Rating, fixScope: FixScope): OffsetFix[] {
  const isShared = problem.at.inheritedAt !== undefined;
  return [...(problem.fixes ?? []), ...otherModels(call, problem)].flatMap((fix) => {
    const changes = fix && changesFor(call, fix);
    // If the problem is not the model itself, the model is switched in this entry alone.
    const isAboutOwnModel = fix?.model !== undefined && problem.at !== call.site.model?.at;
    const edits = changes && editsFor(changes, fixScope === 'all' && !isAboutOwnModel && isShared);
    return edits ? [{ title: render(fix.title), edits, safe: fix.safe === true && !problem.hasCaveat }] : [];
  });
}

const identityOf = ({ edits }: OffsetFix): string => JSON.stringify(edits);

/** The fixes that work for each of these calls and change no other call, best first. */
export function fixesFor([[call, problem], ...others]: ProblemsByCall, fixScope: FixScope): OffsetFix[] {
  const { start, end } = problem.at.written;
  const keepsValue = ({ edits }: OffsetFix): boolean => edits.every((edit) => edit.end <= start || edit.start >= end);
  const fixesOfOthers = others.map((each) => new Set(fixesInCall(...each, fixScope).map(identityOf)));
  const seen = new Set<string>();
  return fixesInCall(call, problem, fixScope).filter((fix) => {
    const identity = identityOf(fix);
    const isNew = !seen.has(identity);
    seen.add(identity);
    return isNew && fixesOfOthers.every((fixes) => fixes.has(identity)) && (fixScope !== 'none' || keepsValue(fix));
  });
}
