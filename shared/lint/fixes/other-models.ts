import { bySimilarity } from '../../base/did-you-mean';
import { ResolvedCall } from '../../calls/resolved-call';
import { describes, isVerified } from '../../catalog/matrix';
import { check } from '../engine/check';
import type { FixIntent, Problem } from '../engine/rule';
import type { Rating } from '../engine/severity';
import { isWarningOrError } from '../engine/severity';
import { switchModel } from './intents';

const MAX_MODEL_SUGGESTIONS = 3;

/** The vendor's models that are known to support what was asked, and cause no new problem. The most similar come first. */
export function otherModels(call: ResolvedCall, problem: Problem & Rating): FixIntent[] {
  const { site, matrix, capabilities } = call;
  const { dialect, adapter, family: current } = capabilities;
  const model = site.model;
  if (!problem.suggestsModel || !model?.value || !model.at) return [];
  // Problems with missing keys are all on the root, so there the code tells them apart.
  const isOther = ({ at, code }: Problem & Rating): boolean =>
    at.written !== problem.at.written || (at.written === site.root.written && code !== problem.code);
  const others = new Set(
    check(call)
      .filter(isOther)
      .map(({ at }) => at.written),
  );
  const works = (id: string): boolean => {
    const candidate = new ResolvedCall({ ...site, model: { ...model, value: id } }, matrix);
    const { basis = 'thinking' } = problem;
    const isKnown =
      (candidate.capabilities[basis] ?? candidate.capabilities.thinking) !== undefined &&
      isVerified(candidate.capabilities, basis);
    return isKnown && check(candidate).every((each) => !isWarningOrError(each) || others.has(each.at.written));
  };
  const live = new Set(matrix.modelsOf(dialect, adapter));
  const candidates = dialect.families
    .filter((family) => family !== current && describes(family, adapter) && family.hosted === current?.hosted)
    .filter(
      (family) =>
        family.thinking !== undefined &&
        (problem.basis !== 'efforts' || family.efforts) &&
        (problem.basis !== 'budget' || family.budget),
    )
    .flatMap(({ ids }) => ids.find((id) => live.has(id)) ?? []);
  const found: string[] = [];
  for (const id of bySimilarity(model.value, candidates))
    if (found.length < MAX_MODEL_SUGGESTIONS && works(id)) found.push(id);
  return found.map(switchModel);
}
