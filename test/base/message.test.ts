import { readFileSync } from 'node:fs';
import { globbySync } from 'globby';
import { expect, test } from 'vitest';
import { allOf, anyOf, asTexts, defineMessages, render } from '../../shared/ide';

const messages = defineMessages('example', {
  plain: 'Use `{ "type": "text" }` or `{}`.',
  limit: '{model} only supports up to {max} tokens.',
  choices: 'Use {values}.',
  calls: { one: 'It has {count} call.', other: 'It has {count} calls.' },
});

test('a message has an id and its values', () => {
  const values = { model: 'm', max: 1 };
  expect(messages.limit(values)).toMatchObject({ id: 'example.limit', values });
});

test.each([
  [messages.plain(), 'Use `{ "type": "text" }` or `{}`.'],
  [messages.limit({ model: 'gpt-5', max: 128000 }), 'gpt-5 only supports up to 128,000 tokens.'],
  [messages.limit({ model: '{max} $&', max: 0.12345 }), '{max} $& only supports up to 0.12345 tokens.'],
  [messages.choices({ values: anyOf(['a', 'b', 'c']) }), 'Use a, b or c.'],
  [messages.choices({ values: allOf(['a', 'b']) }), 'Use a and b.'],
  [messages.choices({ values: allOf(['a']) }), 'Use a.'],
  [messages.calls({ count: 0 }), 'It has 0 calls.'],
  [messages.calls({ count: 1 }), 'It has 1 call.'],
])('rendering %#', (message, text) => {
  expect(render(message)).toBe(text);
});

test('several messages are joined, without the absent ones', () => {
  expect(render(messages.calls({ count: 2 }), undefined, messages.choices({ values: 'a' }))).toBe(
    'It has 2 calls. Use a.',
  );
});

test('a host gets the text at once', () => {
  expect(asTexts(messages).calls({ count: 1000 })).toBe('It has 1,000 calls.');
});

// An id is `scope.key`, and the type checker rejects a key that one scope has twice.
test('ids are unique, as every scope in the project is a literal that is used once', () => {
  const calls = globbySync('{shared,server,client}/**/*.{ts,tsx}').flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/\bdefineMessages\(\s*(?:'([^'.]+)',)?/g)].map(([, scope]) => ({
      file,
      scope,
    })),
  );
  expect(calls.length).toBeGreaterThan(30);
  expect(calls.filter(({ scope }) => scope === undefined)).toEqual([]);
  expect(calls.filter((call) => calls.some((other) => other !== call && other.scope === call.scope))).toEqual([]);
});
