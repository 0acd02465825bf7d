import type { NodePath } from '../../syntax/node-path';
import type { Problem, Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'prompt-switch',
  description:
    'Some Qwen models obey `/think` and `/no_think` in the prompt. The latest one contradicts the request’s own switch.',
  exampleName: 'request.http',
  example: `POST https://dashscope.aliyuncs.com/compatible-mode/v1/chat/completions

{ "model": "qwen3-32b", "enable_thinking": false, "messages": [{ "role": "user", "content": "High tide? /think" }] }`,
  about: ['request'],
  check(call): Problem | undefined {
    const { promptSwitches } = call.capabilities;
    if (!promptSwitches || call.thinks === undefined) return undefined;
    const pattern = new RegExp(`(?<![\\w/.:])(?:${promptSwitches.enabled}|${promptSwitches.disabled})(?![\\w/-])`, 'g');
    const wordIn = ({ text }: NodePath): string | undefined => text?.match(pattern)?.at(-1);
    const at = call.turns.flatMap(({ texts }) => texts ?? []).findLast(wordIn);
    const word = at && wordIn(at);
    if (!at || (word === promptSwitches.enabled) === call.thinks) return undefined;
    const outcome = call.thinks ? 'a model that obeys it does not think' : 'it has no effect';
    const message = `The prompt says ${word} while thinking is ${call.thinks ? 'on' : 'off'}, so ${outcome}. Use the request’s switch alone.`;
    return { at, span: at.keySpan, severity: 'info', message };
  },
};
