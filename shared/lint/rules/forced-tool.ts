import { toolChoiceKind } from '../../calls/wire-fields';
import { phraseFor } from '../checks/limits';
import type { Problem, Rule } from '../engine/rule';
import { setTo, turnOff } from '../fixes/intents';

export const rule: Rule = {
  code: 'forced-tool',
  description: 'The model refuses a required or named tool choice, always, while it thinks, or with several tools.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\ntool_choice: required',
  about: ['tool_choice'],
  check(call): Problem | undefined {
    const choice = call.get('tool_choice');
    const kind = choice?.layer.isProviderConfig ? toolChoiceKind(choice.at) : choice?.value;
    const when = kind === 'required' || kind === 'named' ? call.capabilities.refusedToolChoices?.[kind] : undefined;
    if (!choice || !when || !call.holds(when)) return undefined;
    const isDueToThinking = when === 'thinking' || when === 'budgeted';
    return {
      at: choice.at,
      severity: 'error',
      message: `${call.name} takes no ${kind} tool choice${phraseFor(when)}, so the request is refused. Let the model choose${isDueToThinking ? ', or turn thinking off' : ''}.`,
      fact: 'refusedToolChoices',
      fixes: [setTo(choice, 'auto'), isDueToThinking ? turnOff(call) : undefined],
      suggestsModel: true,
    };
  },
};
