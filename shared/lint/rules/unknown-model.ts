import { closestName, didYouMean } from '../../base/did-you-mean';
import { THINKING_SETTINGS } from '../../calls/settings';
import { placeOf } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { switchModel } from '../fixes/intents';

const digitsOf = (id: string): string => id.replace(/\D/g, '');

export const rule: Rule = {
  code: 'unknown-model',
  description: `The matrix does not list this id on this host. Ids are exact, never guessed from a prefix.
It is a warning when a provider config has thinking options that therefore cannot be checked or mapped, and info otherwise.
To have it checked, declare the model in \`llm-dialect.config.json\`.`,
  example: 'dialect: deepseek\nmodel: deepseek-v4-por\nthinking: { mode: enabled }',
  check(call): Problem | undefined {
    const { site, capabilities, matrix, target, settings } = call;
    const { dialect, adapter, family } = capabilities;
    const model = site.model?.value;
    if (family || model === undefined || site.model?.isInherited) return undefined;
    // Either is already reported, or is no news: a call to a host that we cannot name.
    if (target.urlDialect && target.urlDialect !== dialect) return undefined;
    if (dialect === matrix.generic && site.kind !== 'config' && !site.url?.value) return undefined;

    const closest = closestName(model, matrix.modelsOf(dialect, adapter));
    // Another version number is another model, not a slip.
    const near = closest && digitsOf(closest.name) === digitsOf(model) ? closest : undefined;
    if (site.isThirdParty && !near) return undefined;
    const isUnmappable =
      !dialect.servesAnyModel &&
      !site.isThirdParty &&
      THINKING_SETTINGS.some((setting) => settings.fields.get(setting)?.layer.isProviderConfig);
    const consequence = isUnmappable
      ? 'its thinking options cannot be checked or mapped'
      : 'only what holds for the whole host is checked';
    const where = matrix.familiesOf(dialect, model).length > 0 ? `${dialect.name} on ${adapter}` : dialect.name;
    return {
      ...placeOf(call, site.model),
      severity: isUnmappable ? 'warning' : 'info',
      message: `${call.name} is not listed for ${where}, so ${consequence}.${didYouMean(near) || ' You can declare it in llm-dialect.config.json.'}`,
      fixes: [closest && (near || isUnmappable) ? switchModel(closest.name) : undefined],
    };
  },
};
