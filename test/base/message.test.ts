import { globSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test, vi } from 'vitest';
import { allOf, anyOf, asTexts, defineMessages, render } from '../../shared/ide';

vi.mock('../../shared/base/message', { spy: true });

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

test('ids are unique in the project', async () => {
  await Promise.all(globSync('shared/**/*.ts').map((file) => import(resolve(file))));
  const core = vi.mocked(defineMessages).mock.calls;
  // A host's modules cannot load here, so their scopes are read from the text. Each must be a literal, used once.
  const hostScopes = globSync('{server,client}/**/*.{ts,tsx}').flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/\bdefineMessages\(\s*(?:'([^'.]+)',)?/g)].map(([, scope]) => scope),
  );
  const repeated = (names: string[]) => names.filter((name, index) => names.indexOf(name) !== index);

  expect(Math.min(core.length, hostScopes.length)).toBeGreaterThan(30);
  expect(hostScopes).not.toContain(undefined);
  expect(repeated([...new Set(core.map(([scope]) => scope)), ...hostScopes])).toEqual([]);
  expect(repeated(core.flatMap(([scope, texts]) => Object.keys(texts).map((key) => `${scope}.${key}`)))).toEqual([]);
});
