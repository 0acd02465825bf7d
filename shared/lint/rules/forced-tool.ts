import { toolChoiceKind } from '../../calls/wire-fields';
import { phraseFor } from '../checks/limits';
import type { Problem, Rule } from '../engine/rule';
import { setTo, turnOff } from '../fixes/intents';

export const rule: Rule = {
  code: 'forced-tool',
  description: 'The model refuses a required or named tool choice, always, while it thinks, or with several tools.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\ntool_choice: required',
  about: ['tool_choice'],
  check(intent): Problem | undefined {
    const choice = intent.get('tool_choice');
    const kind = choice?.layer.isSemantic ? toolChoiceKind(choice.at) : choice?.value;
    const when = kind === 'required' || kind === 'named' ? intent.capabilities.refusedToolChoices?.[kind] : undefined;
    if (!choice || !when || !intent.holds(when)) return undefined;
    const isDueToThinking = when === 'thinking' || when === 'budgeted';
    return {
      at: choice.at,
      severity: 'error',
      message: `${intent.name} takes no ${kind} tool choice${phraseFor(when)}, so the request is refused. Let the model choose${isDueToThinking ? ', or turn thinking off' : ''}.`,
      fact: 'refusedToolChoices',
      remedies: [setTo(choice, 'auto'), isDueToThinking ? turnOff(intent) : undefined],
      suggestsModel: true,
    };
  },
};
