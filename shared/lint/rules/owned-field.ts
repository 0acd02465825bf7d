import { defineMessages } from '../../base/message';
import { overwritesIn } from '../../calls/extra-fields';
import type { Problem, Rule } from '../engine/rule';
import { removeKey } from '../fixes/intents';

const messages = defineMessages('owned-field', {
  byAdapter: '`{key}` would overwrite a field that the adapter sets.',
  byOption: '`{key}` would overwrite a field that the option `{option}` sets.',
  remove: 'Remove it from `extra_fields`.',
});

export const rule: Rule = {
  code: 'owned-field',
  description:
    '`extra_fields` are sent as written, but must not overwrite the model, the conversation, the tools, `stream`, or a field that another option in the config sets.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nextra_fields: { stream: true }',
  needsNoTarget: true,
  check: (call) =>
    overwritesIn(call).map(
      ({ at, option }): Problem => ({
        at,
        outcome: 'unmappable',
        message: [
          option ? messages.byOption({ key: at.key, option: option.at.key }) : messages.byAdapter({ key: at.key }),
          messages.remove(),
        ],
        fixes: [removeKey(call, at)],
      }),
    ),
};
