import { defineMessages } from '../../base/message';
import type { Problem, Rule } from '../engine/rule';
import { changeAt, removeKey } from '../fixes/intents';
import { translateSetting } from '../fixes/translate';

const messages = defineMessages('dropped-option', {
  moveFix: 'Move `{key}` into `{destination}`',
});

export const rule: Rule = {
  code: 'dropped-option',
  description:
    'The tool or SDK that reads this option rejects it or never sends it. The fix moves the option to where it reaches the vendor, under the vendor’s name for it.',
  exampleName: 'call.py',
  example: `client = OpenAI(base_url="https://dashscope.aliyuncs.com/compatible-mode/v1")
client.chat.completions.create(model="qwen3.7-plus", messages=messages, enable_thinking=False)`,
  check: (call) =>
    call.site.droppedOptions?.(call).map(({ at, outcome, message, requested, belongsIn }): Problem => {
      const move = belongsIn && {
        title: messages.moveFix({ key: at.key, destination: belongsIn.path.join('.') }),
        changes: [{ ...changeAt(call, at), moveTo: [...belongsIn.path, at.key] }],
      };
      const isBlocked = belongsIn?.base.get(...belongsIn.path, at.key) !== undefined;
      return {
        at,
        outcome,
        message: [message],
        isUniversal: true,
        requested,
        fixes: [isBlocked ? undefined : move, requested && translateSetting(call, at, requested), removeKey(call, at)],
      };
    }),
};
