import { defineMessages, render } from '../../base/message';
import type { CallSite } from '../../calls/call-site';
import type { ResolvedCall } from '../../calls/resolved-call';
import { adaptersOf, isServedOn, type ResolvedCapabilities } from '../../catalog/matrix';
import type { Dialect } from '../../catalog/types';
import { describe } from '../model-rows';

const messages = defineMessages('convert-target', {
  thinking: 'thinking: {thinking}',
  efforts: 'efforts: {efforts}',
});

export interface ConversionTarget {
  dialect: string;
  model: string;
}

/** A request keeps its protocol, as its messages stay. A config moves to the dialect's main one if it must. */
export function capabilitiesAt(
  { canChooseAdapter, capabilities, matrix }: ResolvedCall,
  dialect: Dialect,
  model: string,
): ResolvedCapabilities | undefined {
  const options = [capabilities.adapter, ...(canChooseAdapter ? adaptersOf(dialect) : [])].flatMap(
    (adapter) => matrix.resolve(dialect, adapter, model) ?? [],
  );
  const served = options.filter(({ offering, adapter }) =>
    offering ? isServedOn(offering, adapter) : dialect.servesAnyModel,
  );
  return served.find(({ endpoint }) => !endpoint.unconfirmed) ?? served[0];
}

export const isConvertible = ({ kind, model }: CallSite): boolean => kind !== 'options' && model !== undefined;

/** The models that a call can be rewritten for. A host that serves any keeps the present id. */
export function targetsFor(call: ResolvedCall): (ConversionTarget & { description: string })[] {
  const { matrix, site } = call;
  const targets = matrix.dialects.flatMap((dialect) => {
    const ids = [
      ...matrix.modelsOf(dialect),
      ...(dialect.servesAnyModel && site.model?.value ? [site.model.value] : []),
    ];
    return [...new Set(ids)].flatMap((model) => {
      const capabilities = capabilitiesAt(call, dialect, model);
      if (!capabilities) return [];
      const { thinking, efforts } = describe(matrix, capabilities, model);
      return [
        {
          dialect: dialect.id,
          model,
          description: [
            thinking && render(messages.thinking({ thinking })),
            efforts && render(messages.efforts({ efforts })),
          ]
            .filter(Boolean)
            .join(' · '),
        },
      ];
    });
  });
  // A search for an id finds its maker before the hosts that resell it.
  const rank = ({ dialect, model }: ConversionTarget): number => Number(matrix.makerOf(model)?.id !== dialect);
  return targets.sort((a, b) => rank(a) - rank(b));
}
