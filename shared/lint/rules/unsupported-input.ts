import { brokenConstraints } from '../constraints/problems';
import type { Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'unsupported-input',
  description: 'The model or the endpoint does not take this image, audio, video or file.',
  exampleName: 'request.http',
  example: `POST https://api.deepseek.com/chat/completions

{ "model": "deepseek-v4-pro",
  "messages": [{ "role": "user", "content": [{ "type": "image_url", "image_url": { "url": "https://example.com/timetable.png" } }] }] }`,
  about: ['request'],
  check: (call) => brokenConstraints(call, 'unsupported-input'),
};
