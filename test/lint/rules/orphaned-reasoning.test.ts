import { test } from 'vitest';
import { item, output } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `POST https://api.openai.com/v1/responses

{ "model": "gpt-5", "input": [{ "type": "reasoning", "id": "rs_1", "summary": [] }, { ${part}, "content": "And in Cork?" }] }`;

testRule('orphaned-reasoning', {
  filename: 'request.http',
  faulty: file('"role": "user"'),
  clean: file('"type": "message", "id": "msg_1", "role": "assistant" }, { "role": "user"'),
  severity: 'error',
  pointer: '/input/0',
  message:
    'gpt-5 requires the item that followed this reasoning item, with its id. The request will be rejected. Send both items, or neither.',
  fixes: {},
});

test.each([
  [
    'responses',
    { model: 'gpt-5', input: [{ type: 'reasoning', id: 'rs' }, { ...item, id: undefined }, output] },
    'error orphaned-reasoning /input/0',
  ],
])('a faulty request to %s: %j', checkRequest);
