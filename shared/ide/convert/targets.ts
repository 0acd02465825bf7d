import type { Subject } from '../../calls/call-site';
import type { Intent } from '../../calls/resolved-call';
import { adaptersOf, type Capabilities } from '../../catalog/matrix';
import type { Dialect } from '../../catalog/types';
import { describe } from '../model-rows';

export interface ConversionTarget {
  dialect: string;
  model: string;
}

/** A request keeps its protocol, as its messages stay. A config moves to the dialect's main one if it must. */
export function capabilitiesAt(
  { subject, capabilities, matrix }: Intent,
  dialect: Dialect,
  model: string,
): Capabilities | undefined {
  const canMove = subject.kind === 'config' && !subject.isGuest;
  const options = [capabilities.adapter, ...(canMove ? adaptersOf(dialect) : [])].flatMap(
    (adapter) => matrix.resolve(dialect, adapter, model) ?? [],
  );
  const served = options.filter(({ family }) => family || dialect.servesAnyModel);
  return served.find(({ endpoint }) => !endpoint.unconfirmed) ?? served[0];
}

export const isConvertible = ({ kind, model }: Subject): boolean => kind !== 'options' && model !== undefined;

/** The models that a call can be rewritten for. A host that serves any keeps the present id. */
export function targetsFor(intent: Intent): (ConversionTarget & { description: string })[] {
  const { matrix, subject } = intent;
  return matrix.dialects.flatMap((dialect) => {
    const ids = [
      ...matrix.modelsOf(dialect),
      ...(dialect.servesAnyModel && subject.model?.value ? [subject.model.value] : []),
    ];
    return [...new Set(ids)].flatMap((model) => {
      const capabilities = capabilitiesAt(intent, dialect, model);
      if (!capabilities) return [];
      const { thinking, efforts } = describe(capabilities, model);
      return [
        {
          dialect: dialect.id,
          model,
          description: [thinking && `thinking: ${thinking}`, efforts && `efforts: ${efforts}`]
            .filter(Boolean)
            .join(' · '),
        },
      ];
    });
  });
}
