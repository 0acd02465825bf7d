import { Intent } from '../calls/resolved-call';
import { configBindingsFor } from '../calls/settings';
import type { Capabilities, Matrix } from '../catalog/matrix';
import { configSubject } from '../extract/provider-config';
import { check, isLoud, type Verdict } from '../lint/engine/check';
import type { Setting } from '../protocols/binding';
import { parseJson } from '../syntax/languages/json';
import { type Place, rootsOf } from '../syntax/node-path';
import { type Plain, withValue } from '../syntax/tree';

export type Wishes = Partial<Record<Setting, Plain>>;

export interface Trial {
  intent: Intent;
  /** Its warnings and errors, apart from those about the model itself. */
  faults: Verdict[];
}

/** Checks an otherwise empty provider config that has these settings. */
export function tryOut(matrix: Matrix, capabilities: Capabilities, model: string, wishes: Wishes): Trial {
  let config: Plain | undefined = { adapter: capabilities.adapter, dialect: capabilities.dialect.id, model };
  for (const { setting, path, values } of configBindingsFor(capabilities)) {
    const wish = wishes[setting];
    const isOurName = values && typeof wish === 'string' && Object.hasOwn(values, wish);
    if (wish !== undefined) config = withValue<Plain>(config, path, isOurName ? values[wish] : wish);
  }
  const [root] = rootsOf(parseJson(JSON.stringify(config)));
  const intent = new Intent(configSubject(root as Place), matrix);
  return {
    intent,
    faults: check(intent).filter((verdict) => isLoud(verdict) && verdict.at !== intent.subject.model?.at),
  };
}

/** The settings that must be added for these to work, such as the effort that "on" needs. Nothing if they cannot work. */
export function companionsFor(
  matrix: Matrix,
  capabilities: Capabilities,
  model: string,
  wishes: Wishes,
): Wishes | undefined {
  const [fault, ...others] = tryOut(matrix, capabilities, model, wishes).faults;
  if (!fault) return {};
  const added = Object.entries(fault.remedies?.[0]?.set ?? {});
  const isAddition = added.length > 0 && added.every(([setting, value]) => value !== undefined && !(setting in wishes));
  return isAddition && others.length === 0 ? Object.fromEntries(added) : undefined;
}
