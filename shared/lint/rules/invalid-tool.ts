import { brokenConstraints } from '../constraints/problems';
import type { Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'invalid-tool',
  description: 'The vendor rejects a tool’s name, type or shape, or the number of tools.',
  exampleName: 'request.http',
  example: `POST https://api.openai.com/v1/chat/completions

{ "model": "gpt-5.4", "messages": [{ "role": "user", "content": "When is the next ferry?" }],
  "tools": [{ "type": "function", "function": { "name": "ferries.next" } }] }`,
  about: ['request', 'unknown-key'],
  check: (call) => brokenConstraints(call, 'invalid-tool'),
};
