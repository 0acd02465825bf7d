import { defineMessages } from '../../base/message';
import type { NodePath } from '../../syntax/node-path';
import type { Problem, Rule } from '../engine/rule';

const messages = defineMessages('prompt-switch', {
  disables: 'The prompt contains `{word}`, but thinking is enabled. If {model} follows the prompt, it will not think.',
  ignored: 'The prompt contains `{word}`, but thinking is disabled, so {model} ignores it.',
  useField: 'Control thinking with the request’s field only.',
});

export const rule: Rule = {
  code: 'prompt-switch',
  description:
    'Some Qwen models follow `/think` and `/no_think` in the prompt. The last one in the prompt contradicts the request’s own thinking setting.',
  exampleName: 'request.http',
  example: `POST https://dashscope.aliyuncs.com/compatible-mode/v1/chat/completions

{ "model": "qwen3.7-plus", "enable_thinking": false, "messages": [{ "role": "user", "content": "High tide? /think" }] }`,
  about: ['request'],
  check(call): Problem | undefined {
    const { promptSwitches } = call.capabilities;
    if (!promptSwitches || call.thinks === undefined) return undefined;
    const pattern = new RegExp(`(?<![\\w/.:])(?:${promptSwitches.enabled}|${promptSwitches.disabled})(?![\\w/-])`, 'g');
    const wordIn = ({ text }: NodePath): string | undefined => text?.match(pattern)?.at(-1);
    const at = call.turns.flatMap(({ texts }) => texts ?? []).findLast(wordIn);
    const word = at && wordIn(at);
    if (!at || !word || (word === promptSwitches.enabled) === call.thinks) return undefined;
    const conflict = (call.thinks ? messages.disables : messages.ignored)({ word, model: call.modelName });
    return { at, span: at.keySpan, outcome: 'harmless', message: [conflict, messages.useField()] };
  },
};
