import { nearest } from '../../base/did-you-mean';
import { listOf, quote } from '../../base/format';
import type { Effort } from '../../protocols/capabilities';
import { aliasOf, inVain, isMootedByMode, unspellable } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { effortsNear, remove, setTo, turnOff } from '../fixes/intents';

export const rule: Rule = {
  code: 'unsupported-effort',
  description: 'The model has no effort control, or lacks this level.',
  example: 'dialect: kimi\nmodel: kimi-k3\nthinking: { effort: medium }',
  about: ['effort'],
  check(intent): Problem | undefined {
    const effort = intent.get<Effort>('effort');
    if (!effort || isMootedByMode(intent)) return undefined;
    const { efforts, aliases, doubtfulEfforts } = intent.capabilities;
    if (!efforts || efforts.includes(effort.value)) return unspellable(intent, effort);
    if (aliasOf(aliases, effort.value) || doubtfulEfforts?.includes(effort.value)) return undefined;

    const { severity, outcome } = inVain(intent, effort, 'effort');
    const meant = nearest(effort.value, efforts)?.name ?? effort.value;
    const levels = effortsNear(intent, meant === 'none' ? 'minimal' : meant).map((level) => setTo(effort, level));
    return {
      at: effort.at,
      severity,
      message:
        efforts.length === 0
          ? `${intent.name} has no effort control, so ${outcome}. Remove ${effort.at.key}, or use a model that has one.`
          : `${intent.name} has no effort ${quote(effort.value)}, so ${outcome}. Use ${listOf(efforts)}.`,
      fact: 'efforts',
      remedies: [meant === 'none' ? turnOff(intent) : undefined, ...levels, remove(effort)],
      suggestsModel: true,
    };
  },
};
