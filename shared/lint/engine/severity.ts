// The only place that decides on a severity.

import type { Severity } from '../../base/finding';
import type { Message } from '../../base/message';
import { defineMessages } from '../../base/message';
import type { Outcome } from '../../calls/outcome';
import type { ResolvedCall } from '../../calls/resolved-call';
import { THINKING_SETTINGS } from '../../calls/settings';
import { isVerified } from '../../catalog/matrix';
import type { ResolvedWorkspace } from '../../config/workspace';
import type { NodePath } from '../../syntax/node-path';
import type { Problem } from './rule';

const messages = defineMessages('caveat', {
  unverified: 'The vendor has not confirmed this.',
  assumedHost: 'This assumes that {host} serves the model, because the URL is not known.',
  isDefault: 'This assumes the default value of `{key}`, which a caller or the environment may replace.',
  overridable: 'A later spread may override this value.',
});

export const OUTCOME_SEVERITIES: Record<Outcome, Severity> = {
  refused: 'error',
  unmappable: 'error',
  'possibly-refused': 'warning',
  ignored: 'warning',
  harmless: 'info',
};

/** The `rules` of a workspace file. */
export type SeverityOverrides = ResolvedWorkspace['severities'];

/** The labels that `check` puts on a problem. */
export interface Rating {
  code: string;
  severity: Severity;
  /** It rests on something unconfirmed or assumed, so not even `strict` makes it an error. */
  hasCaveat: boolean;
}

export const isWarningOrError = ({ severity }: { severity: Severity }): boolean => severity !== 'info';

/** The first of the values that a problem rests on that is only a default. */
function defaultBehind({ site, settings }: ResolvedCall, { at, isUniversal }: Problem): NodePath | undefined {
  if (at.isDefault || isUniversal) return at.isDefault ? at : undefined;
  const thinking = at === site.model?.at ? [] : THINKING_SETTINGS.map((setting) => settings.fields.get(setting)?.at);
  return [site.model?.at, ...thinking].find((each) => each?.isDefault);
}

function caveatsOf(call: ResolvedCall, problem: Problem): Message[] {
  const { at, basis, isUniversal } = problem;
  const { capabilities, site, target } = call;
  const byDefault = defaultBehind(call, problem);
  return [
    basis && !isVerified(capabilities, basis) ? messages.unverified() : undefined,
    target.isAssumed && !isUniversal ? messages.assumedHost({ host: capabilities.dialect.name }) : undefined,
    site.layers.some(({ caveat }) => caveat) ? call.layerOf(at)?.caveat : undefined,
    byDefault && messages.isDefault({ key: byDefault.key }),
    at.isOverridable || site.model?.at?.isOverridable ? messages.overridable() : undefined,
  ].filter((caveat) => caveat !== undefined);
}

/** Gives a problem the severity of its outcome. With a caveat, it is a warning at most, and its message says why. */
export function rate(call: ResolvedCall, code: string, problem: Problem): Problem & Rating {
  const { site } = call;
  const caveats = caveatsOf(call, problem);
  const hasCaveat = caveats.length > 0;
  let severity = OUTCOME_SEVERITIES[problem.outcome];
  if (hasCaveat && severity === 'error') severity = 'warning';
  // Another tool's file usually works, so a model in it that we do not list probably supports its options.
  const isUnlisted = site.isThirdParty && !call.isMappable && site.model?.value !== undefined && site.kind !== 'config';
  const isAboutListedId = call.capabilities.offering?.retirement !== undefined && problem.at === site.model?.at;
  if (isUnlisted && !problem.isUniversal && !isAboutListedId) severity = 'info';
  return { ...problem, message: [...problem.message, ...caveats], code, severity, hasCaveat };
}

export const isTurnedOff = (code: string, overrides: SeverityOverrides | undefined): boolean =>
  overrides?.get(code) === 'off';

export function withOverride(problem: Problem & Rating, overrides: SeverityOverrides | undefined): Problem & Rating {
  const severity = overrides?.get(problem.code);
  return severity && severity !== 'off' ? { ...problem, severity } : problem;
}

export const strictSeverity = ({ severity, hasCaveat }: Omit<Rating, 'code'>): Severity =>
  severity === 'warning' && !hasCaveat ? 'error' : severity;

/** A problem with a whole file is an error, unless the workspace file says otherwise. */
export function fileSeverity(code: string, overrides: SeverityOverrides, isStrict: boolean): Severity {
  const severity = overrides.get(code);
  if (!severity || severity === 'off') return 'error';
  return isStrict ? strictSeverity({ severity, hasCaveat: false }) : severity;
}
