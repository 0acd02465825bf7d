import type { Severity } from '../../base/finding';
import { render } from '../../base/message';
import type { Layer } from '../../calls/call-site';
import { ResolvedCall } from '../../calls/resolved-call';
import { THINKING_SETTINGS } from '../../calls/settings';
import { isVerified } from '../../catalog/matrix';
import { isOption } from '../../protocols/binding';
import type { NodePath } from '../../syntax/node-path';
import { supportedSettings } from '../checks/support';
import { RULES } from '../rules';
import type { Problem, Rule, Topic } from './rule';

export interface Verdict extends Problem {
  code: string;
  /** It rests on something unconfirmed or assumed, so not even `strict` makes it an error. */
  isDoubtful: boolean;
}

const RANKS: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export const isWarningOrError = ({ severity }: { severity: Severity }): boolean => severity !== 'info';

export function layerOf({ settings }: ResolvedCall, at: NodePath): Layer | undefined {
  return [...settings.fields.values(), ...settings.invalid, ...settings.unknownKeys].find((each) => each.at === at)
    ?.layer;
}

/** Lowers a problem to what is certain, and says why. */
function capSeverity(call: ResolvedCall, code: string, problem: Problem): Verdict {
  const { capabilities, site, target } = call;
  const caveats = [
    problem.fact && !isVerified(capabilities, problem.fact) ? 'This is not confirmed by the vendor.' : undefined,
    target.isAssumed && !problem.isUniversal
      ? `This assumes that ${capabilities.dialect.name} serves it, as no URL says otherwise.`
      : undefined,
    site.layers.some(({ caveat }) => caveat) ? render(layerOf(call, problem.at)?.caveat) || undefined : undefined,
    problem.at.isOverridable || site.model?.at?.isOverridable ? 'A later spread may override it.' : undefined,
  ].filter((caveat) => caveat !== undefined);
  // In another tool's file, which usually works, a model that we do not know is given the benefit of the doubt.
  const isUnlisted = site.isThirdParty && !call.isMappable && site.model?.value !== undefined && site.kind !== 'config';
  const capped = isWarningOrError(problem) && caveats.length > 0 ? 'warning' : problem.severity;
  const severity = isUnlisted && !problem.isUniversal ? 'info' : capped;
  return {
    ...problem,
    code,
    severity,
    message: [problem.message, ...caveats].join(' '),
    isDoubtful: caveats.length > 0,
  };
}

const BITS = new Map([...new Set(RULES.flatMap(({ about = [] }) => about))].map((topic, index) => [topic, 1 << index]));
const bitOf = (topic: Topic): number => BITS.get(topic) ?? 0;
const rulesByTopics = new Map<number, readonly Rule[]>();

function rulesFor({ settings, site, target }: ResolvedCall): readonly Rule[] {
  let topics = site.kind === 'request' ? bitOf('request') : 0;
  for (const setting of settings.fields.keys()) topics |= bitOf(isOption(setting) ? 'option' : setting);
  if (settings.unknownKeys.length > 0) topics |= bitOf('stray');
  if (settings.overridden.length > 0) topics |= bitOf('overruled');
  let rules = rulesByTopics.get(topics);
  if (!rules) {
    rules = RULES.filter(({ about }) => about?.some((topic) => topics & bitOf(topic)) ?? true);
    rulesByTopics.set(topics, rules);
  }
  return target.isResolved ? rules : rules.filter(({ needsNoTarget }) => needsNoTarget);
}

/** Of several verdicts on one property, the gravest stays, and of those the first. */
function verdictsOn(call: ResolvedCall): Verdict[] {
  const verdicts = new Map<unknown, Verdict>();
  for (const rule of rulesFor(call)) {
    const found = rule.check(call);
    if (!found) continue;
    for (const problem of Array.isArray(found) ? found : [found]) {
      const verdict = capSeverity(call, rule.code, problem);
      const key = problem.at.written === call.site.root.written ? rule : problem.at.written;
      const rival = verdicts.get(key);
      if (!rival || RANKS[verdict.severity] < RANKS[rival.severity]) verdicts.set(key, verdict);
    }
  }
  return [...verdicts.values()];
}

/** Leaves out the faults that follow from one switch not being read. The switch takes on their gravity. */
function withoutEffectsOf(cause: Verdict, call: ResolvedCall, verdicts: Verdict[]): Verdict[] {
  const meant = verdictsOn(new ResolvedCall(call.site, call.matrix, supportedSettings(call, cause.requested ?? {})));
  const stays = ({ at, code }: Verdict): boolean =>
    meant.some((each) => each.code === code && each.at.written === at.written);
  const causesRefusal = verdicts.some((each) => each.severity === 'error' && each !== cause && !stays(each));
  const told: Verdict =
    causesRefusal && cause.severity !== 'error' && !cause.isDoubtful
      ? { ...cause, severity: 'error', message: `${cause.message} As it stands, the request is refused.` }
      : cause;
  return verdicts.flatMap((each) => (each === cause ? [told] : [each].filter(stays)));
}

/** Runs every rule. One cause gives one finding. */
export function check(call: ResolvedCall): Verdict[] {
  const verdicts = verdictsOn(call);
  if (verdicts.length < 2) return verdicts;
  const cause = verdicts.find(
    (each) => isWarningOrError(each) && THINKING_SETTINGS.some((setting) => each.requested?.[setting]),
  );
  return cause ? withoutEffectsOf(cause, call, verdicts) : verdicts;
}
