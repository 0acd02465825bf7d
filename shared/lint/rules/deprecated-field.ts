import { translateSetting } from '../checks/support';
import type { FixIntent, Problem, Rule } from '../engine/rule';
import { removeKey } from '../fixes/intents';

export const rule: Rule = {
  code: 'deprecated-field',
  description: 'This way of switching thinking is due for removal.',
  example: 'adapter: openai-responses\ndialect: qwen\nmodel: qwen3.7-plus\nextra_fields: { enable_thinking: true }',
  about: ['mode', 'budget', 'overruled'],
  check(call): Problem[] {
    const { fields, overridden } = call.settings;
    const problems: Problem[] = [];
    for (const field of [...fields.values(), ...overridden.map(({ field }) => field)]) {
      const { setting } = field.binding;
      const binding =
        field.layer.isProviderConfig && setting === 'budget' ? call.wireBinding(setting, 0) : field.binding;
      if (!binding?.deprecated) continue;
      const winner = overridden.find((each) => each.field === field)?.by;
      const state = winner ? `is outranked by ${winner.at.key}, so it has no effect` : 'is due for removal';
      const staysOn: FixIntent = {
        title: `Remove ${field.at.key}, and keep thinking on`,
        set: { mode: 'enabled', budget: undefined },
      };
      const replacement = setting === 'budget' ? staysOn : translateSetting(call, field.at, { [setting]: field.value });
      problems.push({
        at: field.at,
        severity: 'warning',
        message: `For ${call.name.replace(/^The/, 'the')}, ${field.at.key} ${state}. Use ${binding.deprecated}.`,
        fixes: winner ? [removeKey(call, field.at)] : [replacement, removeKey(call, field.at)],
      });
    }
    return problems;
  },
};
