import { brokenConstraints } from '../constraints/problems';
import type { Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'reasoning-refused',
  description: 'This host rejects the reasoning field on an assistant message, although other hosts require it.',
  exampleName: 'request.http',
  example: `POST https://api.cerebras.ai/v1/chat/completions

{ "model": "gpt-oss-120b", "messages": [{ "role": "assistant", "content": "06:40", "reasoning_content": "Look it up." }] }`,
  about: ['request'],
  check: (call) => brokenConstraints(call, 'reasoning-refused'),
};
