import { defineMessages } from '../../base/message';
import { outcomes } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { setTo, turnOff } from '../fixes/intents';

const requiredTool = defineMessages('forced-tool-required', {
  always: '{model} does not support requiring a tool call.',
  thinking: '{model} does not support requiring a tool call when thinking is enabled.',
  'not-thinking': '{model} does not support requiring a tool call when thinking is disabled.',
  budgeted: '{model} does not support requiring a tool call when a thinking budget is set.',
  'several-tools': '{model} does not support requiring a tool call when there is more than one tool.',
});

const namedTool = defineMessages('forced-tool-named', {
  always: '{model} does not support forcing a specific tool.',
  thinking: '{model} does not support forcing a specific tool when thinking is enabled.',
  'not-thinking': '{model} does not support forcing a specific tool when thinking is disabled.',
  budgeted: '{model} does not support forcing a specific tool when a thinking budget is set.',
  'several-tools': '{model} does not support forcing a specific tool when there is more than one tool.',
});

const messages = defineMessages('forced-tool', {
  useAuto: 'Let the model choose, with "auto".',
  useAutoOrDisable: 'Let the model choose, with "auto", or disable thinking.',
});

export const rule: Rule = {
  code: 'forced-tool',
  description:
    'The model rejects a tool choice that forces a tool call. Depending on the model, this applies always, when thinking is enabled, or when there are several tools.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\ntool_choice: required',
  about: ['tool_choice'],
  check(call): Problem | undefined {
    const choice = call.get('tool_choice');
    const kind = call.toolChoice;
    const when = kind === 'required' || kind === 'named' ? call.capabilities.refusedToolChoices?.[kind] : undefined;
    if (!choice || !when || !call.holds(when)) return undefined;
    const isDueToThinking = (when === 'thinking' || when === 'budgeted') && call.capabilities.thinking !== 'always';
    return {
      at: choice.at,
      outcome: 'refused',
      message: [
        (kind === 'named' ? namedTool : requiredTool)[when]({ model: call.modelName }),
        outcomes.refused(),
        isDueToThinking ? messages.useAutoOrDisable() : messages.useAuto(),
      ],
      basis: 'refusedToolChoices',
      fixes: [setTo(choice, 'auto'), isDueToThinking ? turnOff(call) : undefined],
      suggestsModel: true,
    };
  },
};
