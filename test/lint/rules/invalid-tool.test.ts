import { describe } from 'vitest';
import { testRule } from '../rule-tester';

const NESTED = '{ "type": "function", "function": { "name": "book", "description": "Books a seat." } }';
const FLAT = '{ "type": "function", "name": "book", "description": "Books a seat." }';

const file = (path: string, key: string, tool: string) => `POST https://api.openai.com/v1/${path}

{ "model": "gpt-5.4", "${key}": [{ "role": "user", "content": "Book it." }], "tools": [${tool}] }`;

describe.each([
  ['responses', 'input', NESTED, FLAT, 'name', 'Move the fields out of `function`'],
  ['chat/completions', 'messages', FLAT, NESTED, 'function', 'Move the fields into `function`'],
])('another protocol’s tool sent to %s', (path, key, faulty, clean, missing, title) =>
  testRule('invalid-tool', {
    filename: 'request.http',
    faulty: file(path, key, faulty),
    clean: file(path, key, clean),
    severity: 'error',
    pointer: '/tools/0',
    message: `OpenAI requires \`${missing}\` in this tool. The request will be rejected. Write the tool in this protocol’s own shape.`,
    fixes: { [title]: file(path, key, clean) },
  }),
);
