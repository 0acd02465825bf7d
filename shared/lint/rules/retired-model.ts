import { placeOf } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { switchModel } from '../fixes/intents';

export const rule: Rule = {
  code: 'retired-model',
  description: 'The vendor has stopped serving this id. An id whose end is only announced gets info.',
  example: 'dialect: deepseek\nmodel: deepseek-reasoner',
  check(call): Problem | undefined {
    const { site, capabilities, matrix } = call;
    const { retired, thinking } = capabilities.family ?? {};
    if (!retired || site.model?.isInherited) return undefined;
    const { date, successor, upcoming } = retired;
    const next = matrix.resolve(capabilities.dialect, capabilities.adapter, successor);
    const staysOff = thinking === 'off' && next?.thinking === 'on' && call.isAbsent('mode');
    const state = upcoming
      ? `is due to be retired${date ? ` on ${date}` : ''}`
      : `was retired${date ? ` on ${date}` : ''}, so calls to it may fail`;
    return {
      ...placeOf(call, site.model),
      severity: upcoming ? 'info' : 'warning',
      message: `${call.name} ${state}. Use ${successor}.`,
      fixes: [
        staysOff
          ? { title: `Switch to ${successor}, with thinking still off`, model: successor, set: { mode: 'disabled' } }
          : undefined,
        switchModel(successor),
      ],
    };
  },
};
