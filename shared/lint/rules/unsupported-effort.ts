import { closestName } from '../../base/did-you-mean';
import { formatList, quote } from '../../base/format';
import type { Effort } from '../../protocols/capabilities';
import { aliasOf, isCoveredByModeFinding, noWireField, unsupportedOutcome } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { effortsNear, remove, setTo, turnOff } from '../fixes/intents';

export const rule: Rule = {
  code: 'unsupported-effort',
  description: 'The model has no effort control, or lacks this level.',
  example: 'dialect: kimi\nmodel: kimi-k3\nthinking: { effort: medium }',
  about: ['effort'],
  check(call): Problem | undefined {
    const effort = call.get<Effort>('effort');
    if (!effort || isCoveredByModeFinding(call)) return undefined;
    const { efforts, aliases, doubtfulEfforts } = call.capabilities;
    if (!efforts || efforts.includes(effort.value)) return noWireField(call, effort);
    if (aliasOf(aliases, effort.value) || doubtfulEfforts?.includes(effort.value)) return undefined;

    const { severity, outcome } = unsupportedOutcome(call, effort, 'effort');
    const meant = closestName(effort.value, efforts)?.name ?? effort.value;
    const levels = effortsNear(call, meant === 'none' ? 'minimal' : meant).map((level) => setTo(effort, level));
    return {
      at: effort.at,
      severity,
      message:
        efforts.length === 0
          ? `${call.name} has no effort control, so ${outcome}. Remove ${effort.at.key}, or use a model that has one.`
          : `${call.name} has no effort ${quote(effort.value)}, so ${outcome}. Use ${formatList(efforts)}.`,
      fact: 'efforts',
      fixes: [meant === 'none' ? turnOff(call) : undefined, ...levels, remove(effort)],
      suggestsModel: true,
    };
  },
};
