import { brokenConstraints } from '../constraints/problems';
import type { Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'invalid-message',
  description:
    'The vendor rejects something in the conversation, such as an empty block, a final assistant turn, a role or its position, a tool call id, or the cache marks.',
  exampleName: 'request.http',
  example: `POST https://api.anthropic.com/v1/messages

{ "model": "claude-opus-5", "max_tokens": 1024,
  "messages": [{ "role": "user", "content": "When is the next ferry?" }, { "role": "assistant", "content": "At" }] }`,
  about: ['request'],
  check: (call) => brokenConstraints(call, 'invalid-message'),
};
