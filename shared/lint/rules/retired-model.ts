import { defineMessages } from '../../base/message';
import { locationOf } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { switchModel } from '../fixes/intents';

const messages = defineMessages('retired-model', {
  retired: '{model} is retired, so calls to it may fail.',
  retiredOn: '{model} was retired on {date}, so calls to it may fail.',
  upcoming: '{model} will be retired.',
  upcomingOn: '{model} will be retired on {date}.',
  useSuccessor: 'Use {successor} instead.',
  keepOffFix: 'Switch to {successor}, and keep thinking off',
});

export const rule: Rule = {
  code: 'retired-model',
  description: 'The vendor no longer serves this model id. If the retirement is only announced, the severity is info.',
  example: 'dialect: deepseek\nmodel: deepseek-reasoner',
  check(call): Problem | undefined {
    const { site, capabilities, matrix } = call;
    const { retired, thinking } = capabilities.family ?? {};
    if (!retired || site.model?.isInherited) return undefined;
    const { date, successor, upcoming } = retired;
    const next = matrix.resolve(capabilities.dialect, capabilities.adapter, successor);
    const staysOff = thinking === 'off' && next?.thinking === 'on' && call.isAbsent('mode');
    const model = call.modelName;
    const state = upcoming ? 'upcoming' : 'retired';
    return {
      ...locationOf(call, site.model),
      outcome: upcoming ? 'harmless' : 'possibly-refused',
      message: [
        date ? messages[`${state}On`]({ model, date }) : messages[state]({ model }),
        messages.useSuccessor({ successor }),
      ],
      fixes: [
        staysOff
          ? { title: messages.keepOffFix({ successor }), model: successor, set: { mode: 'disabled' } }
          : undefined,
        switchModel(successor),
      ],
    };
  },
};
