import { expect, test } from 'vitest';
import { fixAll, lint } from '../../shared';
import { applyEdits, isWarningOrError, offsetAt } from '../lint/checks';

const filename = 'ferries.ipynb';

const code = (source: string, outputs: object[] = []) => ({
  cell_type: 'code',
  source: source.split(/(?<=\n)/),
  outputs,
});
const notebook = (cells: object[], name = 'python') =>
  JSON.stringify({ cells, metadata: { language_info: { name } } }, null, 1);
const sourcesOf = (text: string) => JSON.parse(text).cells.map(({ source }) => [source].flat().join(''));

function marksIn(text: string) {
  return lint(text, { filename })
    .filter(isWarningOrError)
    .map(({ code, range }) => `${code} ${text.slice(offsetAt(text, range.start), offsetAt(text, range.end))}`);
}

const SETUP =
  '%pip install anthropic\n!echo "it\'s\nimport anthropic\nclient = anthropic.Anthropic()\nMODEL = "claude-opus-4-8"';
const CALL = 'client.messages.create(\n    model=MODEL,  # “é”\n    top_k=5,\n    max_tokens=99, messages=history,\n)';

test('names are shared across cells, and a range is in the file’s own text', () => {
  expect(marksIn(notebook([code(SETUP), code(CALL)]))).toEqual([expect.stringMatching(/ top_k(=5)?$/)]);
});

test('a fix keeps the notebook valid, and changes only its line', () => {
  const text = notebook([code(SETUP), code(CALL)]).replace('é', '\\u00e9');
  const fix = lint(text, { filename })
    .flatMap(({ fixes = [] }) => fixes)
    .find(({ title }) => title.startsWith('Remove'));
  const fixed = applyEdits(text, fix.edits);
  expect(sourcesOf(fixed)).toEqual([SETUP, CALL.replace('    top_k=5,\n', '')]);
  expect(fixed).toContain('\\u00e9');
});

test('fix all works on a source that is one string', () => {
  const source = 'client.chat.completions.create(model="deepseek-flash", messages=m, reasoning_effort="medium")';
  const setup = 'from openai import OpenAI\nclient = OpenAI(base_url="https://api.deepseek.com")';
  const fixed = fixAll(notebook([code(setup), { cell_type: 'code', source }]), { filename });
  expect(sourcesOf(fixed)).toEqual([setup, source.replace('medium', 'high')]);
});

test('an id is a use only in a code cell', () => {
  const cells = [
    { cell_type: 'markdown', source: ['model = "gpt-4"'] },
    code('%%writefile notes.txt\nmodel = "gpt-4"'),
    code('SMALL = "o1-mini"', [{ output_type: 'stream', text: ['model="gpt-4"'] }]),
  ];
  expect(marksIn(notebook(cells))).toEqual(['retired-model o1-mini']);
});

test('the kernel gives the language', () => {
  expect(marksIn(notebook([code('// model = "gpt-4"\nvar model = "o1-mini";')], 'C#'))).toEqual([
    'retired-model o1-mini',
  ]);
});

test('a broken notebook gives no finding', () => {
  expect(lint('{"cells": [{"cell_type": "code", "source": "model = \\"gpt-4\\"', { filename })).toEqual([]);
});
