import { defineMessages } from '../../base/message';
import { replacementFor } from '../../calls/support';
import { remedies } from '../checks/messages';
import type { FixIntent, Problem, Rule } from '../engine/rule';
import { removeKey } from '../fixes/intents';
import { translateSetting } from '../fixes/translate';

const messages = defineMessages('deprecated-field', {
  deprecated: '`{key}` is deprecated for {model}, and will be removed.',
  overridden: '`{key}` is deprecated for {model}, and is ignored because `{other}` is also set.',
  keepThinkingFix: 'Remove `{key}`, and keep thinking on',
});

export const rule: Rule = {
  code: 'deprecated-field',
  description: 'This field for thinking is deprecated, and the vendor will remove it.',
  example: 'adapter: openai-responses\ndialect: qwen\nmodel: qwen3.7-plus\nextra_fields: { enable_thinking: true }',
  about: ['mode', 'budget', 'overridden'],
  check(call): Problem[] {
    const { fields, overridden } = call.settings;
    const problems: Problem[] = [];
    for (const field of [...fields.values(), ...overridden.map(({ field }) => field)]) {
      const { setting } = field.binding;
      const instead = replacementFor(call, field);
      if (!instead) continue;
      const winner = overridden.find((each) => each.field === field)?.by;
      const [model, key] = [call.modelName, field.at.key];
      const staysOn: FixIntent = {
        title: messages.keepThinkingFix({ key }),
        set: { mode: 'enabled', budget: undefined },
      };
      const replacement = setting === 'budget' ? staysOn : translateSetting(call, field.at, { [setting]: field.value });
      problems.push({
        at: field.at,
        outcome: winner ? 'ignored' : 'possibly-refused',
        message: [
          winner ? messages.overridden({ model, key, other: winner.at.key }) : messages.deprecated({ model, key }),
          typeof instead === 'string' ? remedies.useField({ field: instead }) : instead,
        ],
        fixes: winner ? [removeKey(call, field.at)] : [replacement, removeKey(call, field.at)],
      });
    }
    return problems;
  },
};
