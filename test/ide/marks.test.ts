import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LintedDocument, NO_WORKSPACE } from '../../shared/ide';
import { seeded } from '../seeded';

const entryOf = (index: number) =>
  index % 3 === 0
    ? { model: 'kimi-k3', messages: [{ role: 'user', content: 'When?' }], top_p: index % 2 ? 0.1 : undefined }
    : { dialect: 'deepseek', model: 'deepseek-flash', thinking: { effort: index % 7 ? 'high' : 'medium' } };
const entries = Array.from({ length: 200 }, (_, index) => ({ ...entryOf(index), note: 'x'.repeat(20) }));
const PIECES = [
  '',
  '"',
  '{',
  '}',
  '},{',
  '\n',
  '"top_p":0.1,',
  '"model":"gpt-4",',
  'x',
  ' ',
  '// llm-dialect-disable-line effort-alias\n',
];

test.each([
  ['list.llm.json', JSON.stringify({ providers: entries }, null, 1)],
  ['app.json', JSON.stringify(entries)],
  ['batch.jsonl', entries.map((entry) => JSON.stringify(entry)).join('\r\n')],
])('after any edits of %s, the marks are those of a fresh check', async (filename, original) => {
  const open = (text: string, earlier?: LintedDocument) =>
    new LintedDocument(text, { filename }, NO_WORKSPACE.workspace, earlier);
  const plain = (marks) => marks.map(({ code, severity, message, range }) => ({ code, severity, message, range }));
  const edit = fc.record({
    at: fc.nat(),
    removed: fc.nat(2),
    piece: fc.constantFrom(...PIECES),
    isAtKey: fc.boolean(),
  });
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
    let document = open(original);
    expect(document.marks.length).toBeGreaterThan(10);
    for (const { at, removed, piece, isAtKey } of edits) {
      const { text } = document;
      const start = isAtKey ? text.indexOf('"note"', at % (text.length - 200)) : at % text.length;
      document = open(text.slice(0, start) + piece + text.slice(start + (isAtKey ? 0 : removed)), document);
      expect(plain(document.marks)).toEqual(plain(open(document.text).findings));
    }
  });
  await fc.assert(property, seeded(40));
});
