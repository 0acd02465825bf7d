import { brokenConstraints } from '../constraints/problems';
import type { Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'missing-header',
  description:
    'The request lacks the version header, or uses a beta feature without naming the beta.\nThis is reported only where all the headers are written out. Their values are never shown.',
  exampleName: 'request.http',
  example: `POST https://api.anthropic.com/v1/messages
x-api-key: {{key}}

{ "model": "claude-opus-5", "max_tokens": 1024, "messages": [{ "role": "user", "content": "When is the next ferry?" }] }`,
  about: ['request'],
  check: (call) => brokenConstraints(call, 'missing-header'),
};
