import { defineMessages, type Message } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import type { ModelState } from '../../catalog/lifecycle';
import type { Offering } from '../../catalog/offering';
import { describeEnd, describePriceChange } from '../../catalog/wording';
import { locationOf } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { switchesTo } from '../fixes/switch-model';

const messages = defineMessages('retired-model', {
  useSuccessor: 'Use {successor} instead.',
  useAnother: 'Use another model.',
  unconfirmed: 'The vendor has not confirmed this.',
  ownDateUnknown: 'The date on {host} is not known, and may differ.',
  hostUnknown: 'Another host may still serve it.',
});

/** Why the end may not apply to this call, if it may not. */
function doubtAbout(call: ResolvedCall, offering: Offering, { isMakers }: ModelState): Message | undefined {
  if (isMakers && offering.dialect !== call.matrix.generic) return messages.ownDateUnknown({ host: call.hostName });
  const mayRunAnywhere = offering.model?.isOpenWeight && !offering.dialect.ownIds?.test(offering.id);
  return isMakers || (call.target.isAssumed && mayRunAnywhere) ? messages.hostUnknown() : undefined;
}

export const rule: Rule = {
  code: 'retired-model',
  description:
    'The host no longer serves this model id, serves another model under it, or has announced its end.\nThe severity is warning from 60 days before that date, and info until then. It is also info on a cloud or a gateway for which only the maker’s date is known. A local server gets no finding.',
  example: 'dialect: deepseek\nmodel: deepseek-reasoner',
  needsOnlyModel: true,
  check(call): Problem | undefined {
    const { site, capabilities, matrix, target } = call;
    const { offering } = capabilities;
    if (!offering?.hasEnd || site.model?.isInherited) return undefined;
    const state = matrix.stateOf(offering);
    if (state.isMakers && target.isLocal) return undefined;
    const doubt = doubtAbout(call, offering, state);
    const successor = matrix.successorOf(offering);
    return {
      ...locationOf(call, site.model),
      outcome: state.isUrgent && !doubt ? 'possibly-refused' : 'harmless',
      message: [
        ...describeEnd(offering, state),
        doubt,
        state.retirement?.confidence === 'unverified' ? messages.unconfirmed() : undefined,
        successor ? messages.useSuccessor({ successor: successor.id }) : messages.useAnother(),
        successor && describePriceChange(offering, successor),
      ],
      isUniversal: doubt !== undefined,
      fixes: successor ? switchesTo(call, successor.id) : [],
    };
  },
};
