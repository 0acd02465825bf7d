import type { Problem, Rule } from '../engine/rule';
import { moveKey, removeKey } from '../fixes/intents';
import { translateSetting } from '../fixes/translate';

export const rule: Rule = {
  code: 'dropped-option',
  description:
    'The tool or SDK that reads this option rejects it or never sends it. The fix moves the option to where it reaches the vendor, under the vendor’s name for it.',
  exampleName: 'call.py',
  example: `client = OpenAI(base_url="https://dashscope.aliyuncs.com/compatible-mode/v1")
client.chat.completions.create(model="qwen3.7-plus", messages=messages, enable_thinking=False)`,
  check: (call) =>
    call.site.droppedOptions?.(call).map(({ at, outcome, message, requested, belongsIn }): Problem => {
      return {
        at,
        outcome,
        message: [message],
        isUniversal: true,
        requested,
        fixes: [
          belongsIn && moveKey(call, at, belongsIn),
          requested && translateSetting(call, at, requested),
          removeKey(call, at),
        ],
      };
    }),
};
