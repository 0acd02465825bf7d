import { ResolvedCall } from '../calls/resolved-call';
import { configBindingsFor } from '../calls/settings';
import type { Matrix, ResolvedCapabilities } from '../catalog/matrix';
import { configCallSite } from '../extract/provider-config';
import { check } from '../lint/engine/check';
import type { Problem } from '../lint/engine/rule';
import type { Rating } from '../lint/engine/severity';
import { isWarningOrError } from '../lint/engine/severity';
import type { Setting } from '../protocols/binding';
import { parseJsonTree } from '../syntax/languages/json';
import { type NodePath, rootsOf } from '../syntax/node-path';
import { type JsonValue, withValue } from '../syntax/tree';

export type SettingValues = Partial<Record<Setting, JsonValue>>;

export interface DryRun {
  call: ResolvedCall;
  /** Its warnings and errors, apart from those about the model itself. */
  problems: (Problem & Rating)[];
}

/** Checks an otherwise empty provider config that has these settings. */
export function dryRun(
  matrix: Matrix,
  capabilities: ResolvedCapabilities,
  model: string,
  requested: SettingValues,
): DryRun {
  let config: JsonValue | undefined = { adapter: capabilities.adapter, dialect: capabilities.dialect.id, model };
  for (const { setting, path, values } of configBindingsFor(capabilities)) {
    const value = requested[setting];
    const isOurName = values && typeof value === 'string' && Object.hasOwn(values, value);
    if (value !== undefined) config = withValue<JsonValue>(config, path, isOurName ? values[value] : value);
  }
  const [root] = rootsOf(parseJsonTree(JSON.stringify(config)));
  const call = new ResolvedCall(configCallSite(root as NodePath), matrix);
  return {
    call,
    problems: check(call).filter((problem) => isWarningOrError(problem) && problem.at !== call.site.model?.at),
  };
}

/** The settings that must be added for these to work, such as the effort that "on" needs. Nothing if they cannot work. */
export function requiredSettings(
  matrix: Matrix,
  capabilities: ResolvedCapabilities,
  model: string,
  requested: SettingValues,
): SettingValues | undefined {
  const [problem, ...others] = dryRun(matrix, capabilities, model, requested).problems;
  if (!problem) return {};
  const added = Object.entries(problem.fixes?.[0]?.set ?? {});
  const isAddition =
    added.length > 0 && added.every(([setting, value]) => value !== undefined && !(setting in requested));
  return isAddition && others.length === 0 ? Object.fromEntries(added) : undefined;
}
