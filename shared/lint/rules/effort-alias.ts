import { formatList } from '../../base/format';
import { aliasOf } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { effortsNear, remove, setTo, turnOff } from '../fixes/intents';

export const rule: Rule = {
  code: 'effort-alias',
  description:
    'The vendor accepts this effort for compatibility, and runs it as another level. It is no level of its own.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { effort: medium }',
  about: ['effort'],
  check(call): Problem | undefined {
    const effort = call.get<string>('effort');
    const { aliases, efforts = [] } = call.capabilities;
    const real = effort && aliasOf(aliases, effort.value);
    if (!effort || !real || (real === 'off' && effort.value === 'none')) return undefined;
    // With thinking off, the contradiction is the cause.
    if (real !== 'off' && call.get('mode')?.value === 'disabled') return undefined;
    const others = effortsNear(call, effort.value).filter((level) => level !== real);
    return {
      at: effort.at,
      severity: effort.layer.isProviderConfig ? 'error' : 'warning',
      message: `${call.name} ${real === 'off' ? `stops thinking at ${effort.value}` : `runs ${effort.value} as ${real}`}. Its real levels are ${formatList(efforts, 'and')}.`,
      fact: 'aliases',
      fixes: [
        real === 'off' ? turnOff(call) : { ...setTo(effort, real), safe: true },
        ...others.map((level) => setTo(effort, level)),
        remove(effort),
      ],
      suggestsModel: true,
    };
  },
};
