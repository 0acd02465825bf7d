import { closestName, didYouMean } from '../../base/did-you-mean';
import { quote } from '../../base/format';
import { defineMessages } from '../../base/message';
import { needsListedModel } from '../../calls/support';
import { locationOf } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { switchModel } from '../fixes/intents';

const messages = defineMessages('unknown-model', {
  unknown: 'Unknown model {model} for {host}.',
  unknownOnAdapter: 'Unknown model {model} for {host} on the "{adapter}" adapter.',
  unmappable: 'Its thinking options cannot be checked or mapped to a request.',
  hostOnly: 'Only provider-level checks were run.',
  declare: 'You can declare the model in `llm-dialect.config.json`.',
});

const digitsOf = (id: string): string => id.replace(/\D/g, '');

export const rule: Rule = {
  code: 'unknown-model',
  description:
    'This model id is not listed for this host. Ids must match exactly, and are never guessed from a prefix.\nThe severity is warning if a provider config has thinking options, because they cannot be checked or mapped. Otherwise it is info.\nTo have the model checked, declare it in `llm-dialect.config.json`.',
  example: 'dialect: deepseek\nmodel: deepseek-v4-por\nthinking: { mode: enabled }',
  about: ['unlisted'],
  check(call): Problem | undefined {
    const { site, capabilities, matrix, target } = call;
    const { dialect, adapter, family } = capabilities;
    const model = site.model?.value;
    if (family || model === undefined || site.model?.isInherited) return undefined;
    // `base-url-mismatch` reports this.
    if (target.urlDialect && target.urlDialect !== dialect) return undefined;
    if (call.hasNoHost) return undefined;

    const closest = closestName(model, matrix.modelsOf(dialect, adapter));
    // "kimi-k9" is another version of "kimi-k3", not a typo.
    const near = closest && digitsOf(closest.name) === digitsOf(model) ? closest : undefined;
    if (call.allowsUnlistedModel && !near) return undefined;
    const isUnmappable = needsListedModel(call);
    const isOnOtherAdapter = matrix.familiesOf(dialect, model).length > 0;
    const values = { model: quote(model), host: dialect.name, adapter };
    return {
      ...locationOf(call, site.model),
      outcome: isUnmappable ? 'possibly-refused' : 'harmless',
      message: [
        isOnOtherAdapter ? messages.unknownOnAdapter(values) : messages.unknown(values),
        isUnmappable ? messages.unmappable() : messages.hostOnly(),
        didYouMean(near) ?? messages.declare(),
      ],
      fixes: [closest && (near || isUnmappable) ? switchModel(closest.name) : undefined],
    };
  },
};
