import { defineMessages } from '../../base/message';
import { lacksWireField } from '../../calls/support';
import type { Problem, Rule } from '../engine/rule';
import { levelNeeded, levelsFor } from '../fixes/intents';

const messages = defineMessages('thinking-needs-level', {
  effort: '{model} requires an effort to enable thinking.',
  budget: '{model} requires a token budget to enable thinking.',
  effortAdvised: '{model} may not think unless an effort is set.',
  budgetAdvised: '{model} may not think unless a token budget is set.',
  add: 'Add one.',
  effortFix: 'Add effort "{value}"',
  budgetFix: 'Add a budget of {value} tokens',
});

export const rule: Rule = {
  code: 'thinking-needs-level',
  description: 'On this model, thinking is enabled by setting an effort or a budget. No default is chosen for you.',
  example: 'dialect: openai\nmodel: gpt-5.1\nthinking: { mode: enabled }',
  about: ['mode'],
  check(call): Problem | undefined {
    const mode = call.get('mode');
    const level = mode?.value === 'enabled' ? levelNeeded(call) : undefined;
    if (!mode || !level || !call.isAbsent(level)) return undefined;
    const { thinking, family, offering } = call.capabilities;
    // Of such a model only its end is known, and that has its own warning.
    const isEnding = !thinking && offering !== undefined && call.matrix.stateOf(offering).isUrgent;
    if (level === 'effort' && (!lacksWireField(call, mode) || isEnding)) return undefined;
    // A budget either enables thinking too, or is reported as unsupported.
    if (level === 'effort' && !call.isAbsent('budget')) return undefined;
    const isDefaultKnown = thinking === 'off' || !family;
    return {
      at: mode.at,
      outcome: isDefaultKnown ? 'refused' : 'ignored',
      message: [
        messages[isDefaultKnown ? level : (`${level}Advised` as const)]({ model: call.modelName }),
        messages.add(),
      ],
      basis: 'thinking',
      fixes: levelsFor(call, level).map((set) => ({
        title: messages[`${level}Fix`]({ value: String(set[level]) }),
        set,
      })),
    };
  },
};
