import { closestName, didYouMean } from '../../base/did-you-mean';
import { quote } from '../../base/format';
import { defineMessages } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import { needsListedModel } from '../../calls/support';
import { isLive } from '../../catalog/lifecycle';
import { isMaker, makerFor, modelKey } from '../../catalog/makers';
import { withoutPrefix } from '../../catalog/matrix';
import type { Offering } from '../../catalog/offering';
import { describeEnd } from '../../catalog/wording';
import { locationOf } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { switchModel } from '../fixes/intents';

const messages = defineMessages('unknown-model', {
  unknown: 'Unknown model {model} for {host}.',
  unknownOnAdapter: 'Unknown model {model} for {host} on the "{adapter}" adapter.',
  mayFail: 'Calls to it may fail.',
  otherMaker: 'It is a model of {maker}, so calls to it may fail. Change the model or the host.',
  unmappable: 'Its thinking options cannot be checked or mapped to a request.',
  hostOnly: 'Only provider-level checks were run.',
  declare: 'You can declare the model in `llm-dialect.config.json`.',
});

type Diagnosis = Pick<Problem, 'outcome' | 'fixes' | 'isUniversal'> & { details: Problem['message'] };

function misspelled(call: ResolvedCall, meant: Offering): Diagnosis {
  const state = call.matrix.stateOf(meant);
  const hasEnded = state.retirement !== undefined && !isLive(state);
  const next = hasEnded ? call.matrix.successorOf(meant) : meant;
  return {
    outcome: 'possibly-refused',
    details: [
      needsListedModel(call) ? messages.unmappable() : messages.mayFail(),
      didYouMean({ name: meant.id }),
      ...(hasEnded ? describeEnd(meant, state) : []),
    ],
    isUniversal: true,
    fixes: [next && switchModel(next.id)],
  };
}

/** A maker that also serves another's models, as Alibaba does DeepSeek's, may have more of them than are listed. */
function ofOtherMaker({ matrix, capabilities: { dialect } }: ResolvedCall, model: string): Diagnosis | undefined {
  const maker = isMaker(dialect.id) ? makerFor(modelKey(model)) : undefined;
  if (!maker || maker.id === dialect.id) return undefined;
  if (matrix.listingOf(dialect).ids.some((id) => makerFor(modelKey(id)) === maker)) return undefined;
  return { outcome: 'possibly-refused', details: [messages.otherMaker({ maker: maker.name })], isUniversal: true };
}

const digitsOf = (id: string): string => id.replace(/\D/g, '');

function unlisted(call: ResolvedCall, model: string): Diagnosis | undefined {
  const { dialect, adapter } = call.capabilities;
  if (call.allowsUnlistedModel && dialect.servesAnyModel) return undefined;
  const closest = closestName(model, call.matrix.modelsOf(dialect, adapter));
  // "kimi-k9" is another version of "kimi-k3", not a typo.
  const near = closest && digitsOf(closest.name) === digitsOf(model) ? closest : undefined;
  if (call.allowsUnlistedModel && !near) return undefined;
  const isUnmappable = needsListedModel(call);
  return {
    outcome: isUnmappable ? 'possibly-refused' : 'harmless',
    details: [isUnmappable ? messages.unmappable() : messages.hostOnly(), didYouMean(near) ?? messages.declare()],
    fixes: [closest && (near || isUnmappable) ? switchModel(closest.name) : undefined],
  };
}

export const rule: Rule = {
  code: 'unknown-model',
  description:
    'This model id is not listed for this host. Ids must match exactly, and are never guessed from a prefix.\nThe severity is warning for a misspelled id or another maker’s id on a maker’s own host, and if a provider config has thinking options, because they cannot be checked or mapped. Otherwise it is info: an id that differs only in its digits may be a newer model. Code that calls a host which serves any model gets no finding.\nTo have the model checked, declare it in `llm-dialect.config.json`.',
  example: 'dialect: deepseek\nmodel: deepseek-v4-por\nthinking: { mode: enabled }',
  about: ['unlisted'],
  needsOnlyModel: true,
  check(call): Problem | undefined {
    const { site, capabilities, matrix, target } = call;
    const { dialect, adapter, family, offering } = capabilities;
    const model = site.model?.value;
    if (family || (dialect.servesAnyModel && offering) || model === undefined || site.model?.isInherited)
      return undefined;
    // `base-url-mismatch` reports this.
    if (target.urlDialect && target.urlDialect !== dialect) return undefined;
    if (call.hasNoHost) return undefined;

    const meant = matrix.nearMissOn(dialect, withoutPrefix(capabilities.endpoint, model));
    const diagnosis = meant ? misspelled(call, meant) : (ofOtherMaker(call, model) ?? unlisted(call, model));
    if (!diagnosis) return undefined;
    const { details, ...problem } = diagnosis;
    const values = { model: quote(model), host: dialect.name, adapter };
    return {
      ...locationOf(call, site.model),
      ...problem,
      message: [offering ? messages.unknownOnAdapter(values) : messages.unknown(values), ...details],
    };
  },
};
