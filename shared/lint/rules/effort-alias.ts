import { defineMessages } from '../../base/message';
import { aliasOf, unsupportedOutcome } from '../../calls/support';
import { useOneOf } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { effortsNear, remove, setTo, turnOff } from '../fixes/intents';

const messages = defineMessages('effort-alias', {
  alias: '{model} treats effort "{effort}" as "{actual}".',
  disables: '{model} disables thinking at effort "{effort}".',
});

export const rule: Rule = {
  code: 'effort-alias',
  description: 'The vendor accepts this effort for compatibility, but treats it as another level.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { effort: medium }',
  about: ['effort'],
  check(call): Problem | undefined {
    const effort = call.get<string>('effort');
    const { aliases, efforts = [] } = call.capabilities;
    const real = effort && aliasOf(aliases, effort.value);
    if (!effort || !real || (real === 'off' && effort.value === 'none')) return undefined;
    // `{ mode: disabled, effort: medium }` is reported as a conflict instead.
    if (real !== 'off' && call.get('mode')?.value === 'disabled') return undefined;
    const others = effortsNear(call, effort.value).filter((level) => level !== real);
    const values = { model: call.modelName, effort: effort.value };
    return {
      at: effort.at,
      outcome: unsupportedOutcome(call, effort),
      message: [
        real === 'off' ? messages.disables(values) : messages.alias({ ...values, actual: real }),
        efforts.length > 0 ? useOneOf(efforts) : undefined,
      ],
      basis: 'aliases',
      fixes: [
        real === 'off' ? turnOff(call) : { ...setTo(effort, real), safe: true },
        ...others.map((level) => setTo(effort, level)),
        remove(effort),
      ],
      suggestsModel: true,
    };
  },
};
