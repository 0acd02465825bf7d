import type { Problem, Rule } from '../engine/rule';
import { levelNeeded, levelsFor } from '../fixes/intents';

export const rule: Rule = {
  code: 'thinking-needs-level',
  description: 'On this model, thinking is turned on by giving an effort or a budget. None is chosen for you.',
  example: 'dialect: openai\nmodel: gpt-5.1\nthinking: { mode: enabled }',
  about: ['mode'],
  check(call): Problem | undefined {
    const mode = call.get('mode');
    const level = mode?.value === 'enabled' ? levelNeeded(call) : undefined;
    if (!mode || !level || !call.isAbsent(level)) return undefined;
    const { thinking, family } = call.capabilities;
    if (level === 'effort' && (!mode.layer.isProviderConfig || (family?.retired && !thinking))) return undefined;
    // The other level is either enough, or at fault itself.
    if (level === 'effort' && !call.isAbsent('budget')) return undefined;
    const isDefaultKnown = thinking === 'off' || !family;
    return {
      at: mode.at,
      severity: isDefaultKnown ? 'error' : 'warning',
      message: `${call.name} ${isDefaultKnown ? 'thinks' : 'is sure to think'} only when it is given ${level === 'effort' ? 'an effort' : 'a budget'}. Add one.`,
      fact: 'thinking',
      fixes: levelsFor(call, level).map((set) => ({ title: `Add the ${level} ${set[level]}`, set })),
    };
  },
};
