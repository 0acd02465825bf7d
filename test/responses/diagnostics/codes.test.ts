import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DIAGNOSES } from '../../../shared/responses/diagnostics/codes';
import { only } from '../read';
import { chat, chunk, sse } from '../wire';

test('the docs have a section for each diagnosis, with its severity', () => {
  const sections = readFileSync('docs/diagnoses.md', 'utf8').matchAll(/^## (.+)\n\n(\w+)\./gm);
  const documented = [...sections].map(([, code, severity]) => [code, severity.toLowerCase()]);
  expect(documented).toEqual(Object.entries(DIAGNOSES).map(([code, { severity }]) => [code, severity]));
});

const TOKENS = [...'abcdefghijklmnopqrstuvwxyz'];
const numbered = TOKENS.map((content, index) => chunk({}, null, { choices: [{ index, delta: { content } }] }));

test.each([
  ['think-tag-unopened', chat(['Hm.', '</think>', 'Yes']), 'Yes'],
  ['choice-index-irregular', sse([...numbered, '[DONE]']), TOKENS.join('')],
  [
    'response-id-changed',
    sse([chunk({ role: 'assistant', content: 'a' }), chunk({ content: 'b' }, 'stop', { id: 'other' })]),
    'ab',
  ],
  [
    'output-after-finish',
    sse([chunk({ role: 'assistant', content: 'a' }, 'stop'), chunk({ content: 'b' }, 'stop')]),
    'ab',
  ],
  ['answer-fenced', chat(['```json\n{}\n```']), '```json\n{}\n```'],
])('%s', (code, input, content) => {
  const options = code === 'answer-fenced' ? { schema: true } : {};
  expect(only(input, options)).toMatchObject({ content, findings: [{ code }] });
});

test('every diagnosis code is named by a test', () => {
  const tests = readdirSync('test', { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(?:test\.ts|expected\.json)$/.test(name))
    .map((name) => readFileSync(`test/${name}`, 'utf8'))
    .join('');
  expect(Object.keys(DIAGNOSES).filter((code) => !new RegExp(`['"\`]${code}['" ]`).test(tests))).toEqual([]);
});
