import { describe, expect, test } from 'vitest';
import { lint } from '../../../shared';
import { testRule } from '../rule-tester';

const file = (messages: string) => `import Anthropic from '@anthropic-ai/sdk';

await new Anthropic().messages.create({
  model: 'claude-opus-5',
  max_tokens: 1024,
  messages: [
    ${messages}
  ],
});
`;

describe('an empty block', () => {
  const blocks = (first: string) =>
    file(
      `{ role: 'user', content: [\n${first}      { type: 'text', text: question }, // The user's own words.\n    ] },`,
    );
  testRule('invalid-message', {
    filename: 'ask.ts',
    faulty: blocks("      { type: 'text', text: '' },\n"),
    clean: blocks("      { type: 'text', text: prefix },\n"),
    severity: 'error',
    pointer: '/messages/0/content/0',
    message: 'Anthropic does not accept an empty text block. The request will be rejected. Remove the block.',
    fixes: { 'Remove the empty block': blocks('') },
  });
});

describe('another vendor’s call id', () => {
  const loop = (id: string) =>
    file(`{ role: 'user', content: 'Book it.' },
    { role: 'assistant', content: [{ type: 'tool_use', id: '${id}', name: 'book', input: {} }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: '${id}', content: 'Done.' }] },`);
  testRule('invalid-message', {
    filename: 'ask.ts',
    faulty: loop('functions.book:0'),
    clean: loop('toolu_1'),
    severity: 'error',
    pointer: '/messages/1/content/0/id',
    message:
      'Anthropic does not accept the tool call id "functions.book:0". The request will be rejected. Use up to 64 letters, digits, "_" and "-", in the call and in its result.',
    fixes: { 'Change the id to "functions_book_0" in the call and in its result': loop('functions_book_0') },
  });
});

const messages = [
  { role: 'user', content: 'When is the next ferry?' },
  { role: 'assistant', content: 'At' },
];

test.each([
  ['a row of a data set', undefined],
  ['a count of tokens', 'https://api.anthropic.com/v1/messages/count_tokens'],
  ['an unknown host', 'https://llm.example.com/v1/messages'],
])('a final assistant turn is no fault in %s', (_, url) =>
  expect(
    lint(JSON.stringify({ model: 'claude-opus-5', max_tokens: 9, messages }), { filename: 'a.json', url }),
  ).toEqual([]),
);

test('a turn that the code may add after it is no prefill', () =>
  expect(lint(file(`{ role: 'assistant', content: 'Ahoy.' }, ...history`), { filename: 'ask.ts' })).toEqual([]));
