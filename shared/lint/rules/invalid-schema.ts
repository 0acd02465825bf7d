import { brokenConstraints } from '../constraints/problems';
import type { Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'invalid-schema',
  description:
    'The schema of a tool or of a structured output uses something that the vendor rejects. Each vendor takes its own subset of JSON Schema, and a smaller one in strict mode.\nEach fault in a schema is a finding of its own.',
  exampleName: 'request.http',
  example: `POST https://api.openai.com/v1/responses

{ "model": "gpt-6-luna", "input": "When is the next ferry?", "text": { "format": {
  "type": "json_schema", "name": "ferry", "strict": true,
  "schema": { "type": "object", "properties": { "time": { "type": "string" } }, "required": ["time"] } } } }`,
  about: ['request', 'unknown-key'],
  check: (call) => brokenConstraints(call, 'invalid-schema'),
};
