import { respell } from '../checks/support';
import type { Problem, Remedy, Rule } from '../engine/rule';
import { removeKey } from '../fixes/intents';

export const rule: Rule = {
  code: 'deprecated-field',
  description: 'This way of switching thinking is due for removal.',
  example: 'adapter: openai-responses\ndialect: qwen\nmodel: qwen3.7-plus\nextra_fields: { enable_thinking: true }',
  about: ['mode', 'budget', 'overruled'],
  check(intent): Problem[] {
    const { fields, overruled } = intent.reading;
    const problems: Problem[] = [];
    for (const field of [...fields.values(), ...overruled.map(({ field }) => field)]) {
      const { setting } = field.binding;
      const binding = field.layer.isSemantic && setting === 'budget' ? intent.wireBinding(setting, 0) : field.binding;
      if (!binding?.deprecated) continue;
      const winner = overruled.find((each) => each.field === field)?.by;
      const state = winner ? `is outranked by ${winner.at.key}, so it has no effect` : 'is due for removal';
      const staysOn: Remedy = {
        title: `Remove ${field.at.key}, and keep thinking on`,
        set: { mode: 'enabled', budget: undefined },
      };
      const replacement = setting === 'budget' ? staysOn : respell(intent, field.at, { [setting]: field.value });
      problems.push({
        at: field.at,
        severity: 'warning',
        message: `For ${intent.name.replace(/^The/, 'the')}, ${field.at.key} ${state}. Use ${binding.deprecated}.`,
        remedies: winner ? [removeKey(intent, field.at)] : [replacement, removeKey(intent, field.at)],
      });
    }
    return problems;
  },
};
