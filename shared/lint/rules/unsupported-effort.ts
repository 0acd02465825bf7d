import { closestName } from '../../base/did-you-mean';
import { quote } from '../../base/format';
import { defineMessages } from '../../base/message';
import { aliasOf, unsupportedOutcome } from '../../calls/support';
import type { Effort } from '../../protocols/capabilities';
import { consequenceOf, remedies, useOneOf } from '../checks/messages';
import { isCoveredByModeFinding, noWireField } from '../checks/unsupported';
import type { Problem, Rule } from '../engine/rule';
import { effortsNear, remove, setTo, turnOff } from '../fixes/intents';

const messages = defineMessages('unsupported-effort', {
  noEfforts: '{model} does not support setting an effort.',
  unsupported: '{model} does not support effort {effort}.',
  notApplied: 'The request succeeds, but not with this effort.',
});

export const rule: Rule = {
  code: 'unsupported-effort',
  description: 'The model does not support this effort level, or does not support an effort at all.',
  example: 'dialect: kimi\nmodel: kimi-k3\nthinking: { effort: medium }',
  about: ['effort'],
  check(call): Problem | undefined {
    const effort = call.get<Effort>('effort');
    if (!effort || isCoveredByModeFinding(call)) return undefined;
    const { efforts, aliases, doubtfulEfforts } = call.capabilities;
    if (!efforts || efforts.includes(effort.value)) return noWireField(call, effort);
    if (aliasOf(aliases, effort.value) || doubtfulEfforts?.includes(effort.value)) return undefined;

    const model = call.modelName;
    const outcome = unsupportedOutcome(call, effort, 'effort');
    const meant = closestName(effort.value, efforts)?.name ?? effort.value;
    const levels = effortsNear(call, meant === 'none' ? 'minimal' : meant).map((level) => setTo(effort, level));
    return {
      at: effort.at,
      outcome,
      message:
        efforts.length === 0
          ? [messages.noEfforts({ model }), consequenceOf(outcome), remedies.removeOrSwitch({ key: effort.at.key })]
          : [
              messages.unsupported({ model, effort: quote(effort.value) }),
              outcome === 'ignored' ? messages.notApplied() : consequenceOf(outcome),
              useOneOf(efforts),
            ],
      basis: 'efforts',
      fixes: [meant === 'none' ? turnOff(call) : undefined, ...levels, remove(effort)],
      suggestsModel: true,
    };
  },
};
