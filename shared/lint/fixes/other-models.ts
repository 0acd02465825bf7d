import { bySimilarity } from '../../base/did-you-mean';
import { ResolvedCall } from '../../calls/resolved-call';
import { describes, isVerified } from '../../catalog/matrix';
import { check, isWarningOrError, type Verdict } from '../engine/check';
import type { FixIntent } from '../engine/rule';
import { switchModel } from './intents';

const MAX_MODEL_SUGGESTIONS = 3;

/** The vendor's models that are known to do what was asked, and bring no fault of their own. The most alike come first. */
export function otherModels(call: ResolvedCall, verdict: Verdict, verdicts: Verdict[]): FixIntent[] {
  const { site, matrix, capabilities } = call;
  const { dialect, adapter, family: current } = capabilities;
  const model = site.model;
  if (!verdict.suggestsModel || !model?.value || !model.at) return [];
  const others = new Set(verdicts.filter((each) => each !== verdict).map(({ at }) => at.written));
  const works = (id: string): boolean => {
    const candidate = new ResolvedCall({ ...site, model: { ...model, value: id } }, matrix);
    const { fact = 'thinking' } = verdict;
    const isKnown =
      (candidate.capabilities[fact] ?? candidate.capabilities.thinking) !== undefined &&
      isVerified(candidate.capabilities, fact);
    return isKnown && check(candidate).every((each) => !isWarningOrError(each) || others.has(each.at.written));
  };
  const candidates = dialect.families
    .filter(
      (family) =>
        family !== current && !family.retired && describes(family, adapter) && family.hosted === current?.hosted,
    )
    .filter(
      (family) =>
        family.thinking !== undefined &&
        (verdict.fact !== 'efforts' || family.efforts) &&
        (verdict.fact !== 'budget' || family.budget),
    )
    .map(({ ids }) => ids[0] as string);
  const found: string[] = [];
  for (const id of bySimilarity(model.value, candidates))
    if (found.length < MAX_MODEL_SUGGESTIONS && works(id)) found.push(id);
  return found.map(switchModel);
}
