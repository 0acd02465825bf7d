import { render } from '../../base/message';
import { translateSetting } from '../checks/support';
import type { Problem, Rule } from '../engine/rule';
import { changeAt, removeKey } from '../fixes/intents';

export const rule: Rule = {
  code: 'dropped-option',
  description:
    'The tool or SDK that reads this option never sends it, or refuses it. The fix puts it where it reaches the vendor, in the vendor’s spelling.',
  exampleName: 'call.py',
  example: `client = OpenAI(base_url="https://dashscope.aliyuncs.com/compatible-mode/v1")
client.chat.completions.create(model="qwen3.7-plus", messages=messages, enable_thinking=False)`,
  check: (call) =>
    call.site.droppedOptions?.(call).map(({ at, outcome, message, requested, belongsIn }): Problem => {
      const move = belongsIn && {
        title: `Move ${at.key} into ${belongsIn.path.join('.')}`,
        changes: [{ ...changeAt(call, at), moveTo: [...belongsIn.path, at.key] }],
      };
      const isBlocked = belongsIn?.base.get(...belongsIn.path, at.key) !== undefined;
      return {
        at,
        severity: outcome === 'refused' ? 'error' : outcome === 'harmless' ? 'info' : 'warning',
        message: render(message),
        isUniversal: true,
        requested: requested,
        fixes: [isBlocked ? undefined : move, requested && translateSetting(call, at, requested), removeKey(call, at)],
      };
    }),
};
