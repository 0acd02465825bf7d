import type { Severity } from '../../base/finding';
import { defineMessages } from '../../base/message';
import { ResolvedCall } from '../../calls/resolved-call';
import { THINKING_SETTINGS } from '../../calls/settings';
import { supportedSettings } from '../../calls/support';
import { isOption } from '../../protocols/binding';
import type { Node } from '../../syntax/tree';
import { RULES } from '../rules';
import type { Problem, Rule, Topic } from './rule';
import type { Rating, SeverityOverrides } from './severity';
import { isTurnedOff, isWarningOrError, rate, withOverride } from './severity';

const messages = defineMessages('check', {
  causesRefusal: 'Until this is fixed, other settings are invalid and the request will be rejected.',
});

const RANKS: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

// Most calls have few settings, so the rules for each combination of topics are selected once.
const BITS = new Map([...new Set(RULES.flatMap(({ about = [] }) => about))].map((topic, index) => [topic, 1 << index]));
const bitOf = (topic: Topic): number => BITS.get(topic) ?? 0;
const MODEL_RULES = RULES.filter(({ needsOnlyModel }) => needsOnlyModel);
const rulesByTopics = new Map<number, readonly Rule[]>();

function rulesFor({ settings, site, target }: ResolvedCall): readonly Rule[] {
  if (site.kind === 'id') return MODEL_RULES;
  let topics = site.kind === 'request' ? bitOf('request') : 0;
  for (const setting of settings.fields.keys()) topics |= bitOf(isOption(setting) ? 'option' : setting);
  if (settings.unknownKeys.length > 0) topics |= bitOf('unknown-key');
  if (settings.overridden.length > 0) topics |= bitOf('overridden');
  if (!target.isResolved || !target.capabilities.family) topics |= bitOf('unlisted');
  if (site.url || site.baseUrl) topics |= bitOf('url');
  let rules = rulesByTopics.get(topics);
  if (!rules) {
    rules = RULES.filter(({ about }) => about?.some((topic) => topics & bitOf(topic)) ?? true);
    rulesByTopics.set(topics, rules);
  }
  return target.isResolved ? rules : rules.filter(({ needsNoTarget }) => needsNoTarget);
}

/** One problem for each property: the most severe, and of those the first. */
function runRules(call: ResolvedCall, overrides: SeverityOverrides | undefined): (Problem & Rating)[] {
  let problems: Map<Node | Rule | Problem, Problem & Rating> | undefined;
  for (const rule of rulesFor(call)) {
    const found = rule.check(call);
    if (!found || (Array.isArray(found) && found.length === 0)) continue;
    for (const problem of Array.isArray(found) ? found : [found]) {
      if (isTurnedOff(rule.code, overrides)) break;
      // The branch that sets it may be meant for another model.
      if (problem.at.isConditional) continue;
      const rated = rate(call, rule.code, problem);
      const isOnRoot = problem.at.written === call.site.root.written;
      const key = problem.kind ? problem : isOnRoot ? rule : problem.at.written;
      problems ??= new Map();
      const other = problems.get(key);
      if (!other || RANKS[rated.severity] < RANKS[other.severity]) problems.set(key, rated);
    }
  }
  return problems ? [...problems.values()] : [];
}

/**
 * Leaves out the problems that only follow from an ignored switch. If one of them is an error, the switch becomes one.
 * Kimi ignores `enable_thinking: false`, and so rejects the `temperature: 0.6` that is valid without thinking.
 */
function withoutEffects(
  call: ResolvedCall,
  problems: (Problem & Rating)[],
  overrides: SeverityOverrides | undefined,
): (Problem & Rating)[] {
  const cause = problems.find(
    (each) => isWarningOrError(each) && THINKING_SETTINGS.some((setting) => each.requested?.[setting]),
  );
  if (!cause) return problems;
  const intended = new ResolvedCall(call.site, call.matrix, supportedSettings(call, cause.requested ?? {}));
  const remaining = runRules(intended, overrides);
  const remains = ({ at, code }: Problem & Rating): boolean =>
    remaining.some((each) => each.code === code && each.at.written === at.written);
  const hidesError = problems.some((each) => each.severity === 'error' && each !== cause && !remains(each));
  const reported =
    hidesError && cause.severity !== 'error' && !cause.hasCaveat
      ? rate(call, cause.code, { ...cause, outcome: 'refused', message: [...cause.message, messages.causesRefusal()] })
      : cause;
  return problems.flatMap((each) => (each === cause ? [reported] : [each].filter(remains)));
}

/** Runs the rules. One cause gives one problem. A rule that `overrides` turns off hides no other rule's problem. */
export function check(call: ResolvedCall, overrides?: SeverityOverrides): (Problem & Rating)[] {
  const problems = runRules(call, overrides);
  const causes = problems.length < 2 ? problems : withoutEffects(call, problems, overrides);
  return causes.map((problem) => withOverride(problem, overrides));
}
