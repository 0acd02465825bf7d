import { expect, test } from 'vitest';
import { lint, lintRequest } from '../../../shared';
import { offsetAt } from '../../lint/checks';

const URL = 'https://api.deepseek.com/chat/completions';
const bodyWith = (rest = '', content = 'Hi') =>
  `{"model": "deepseek-flash", "messages": [{"role": "user", "content": "${content}"}]${rest}}`;
const curl = (data: string) => `curl ${URL} \\\n  -d ${data}\n`;

/** The text from each syntax error on. */
const marked = (text: string, findings = lintRequest(text)) =>
  findings.filter(({ code }) => code === 'syntax-error').map(({ range }) => text.slice(offsetAt(text, range.start)));

test.each([
  ['a missing comma', curl(`'${bodyWith(' "n": 1')}'`), '"n"'],
  ['a trailing comma', curl(`'${bodyWith(',')}'`), ',}'],
  ['a comment', curl(`'${bodyWith(' // why\n')}'`), '// why'],
  ['a missing brace', curl(`'${bodyWith().slice(0, -1)}'`), "]'"],
  ['a Python value', curl(`'${bodyWith(', "stream": True')}'`), 'True'],
  ['an apostrophe', curl(`'${bodyWith('', "What's up?")}'`), "'s up"],
  ['an unclosed quote', curl(`'${bodyWith()}`), `'{"model`],
  ['unescaped double quotes', curl(`"${bodyWith()}"`), '"model'],
  ['no quotes', curl(bodyWith()), '"model'],
  ['typographic quotes', curl(`‘${bodyWith()}’`), '‘'],
  ['typographic quotes inside', curl(`'${bodyWith().replace(/"(.*?)"/g, '“$1”')}'`), '“model'],
  ['a space after the backslash', `curl ${URL} \\ \n  -d '${bodyWith()}'`, '\\ \n'],
  ['a missing backslash', `curl ${URL}\n  -d '${bodyWith()}'`, 's\n'],
  ['an HTTP request', `POST ${URL}\n\n${bodyWith(',')}\n`, ',}'],
])('%s is marked, in a selection and in a file', (_, text, from) => {
  const found = marked(text);
  expect(found.map((rest) => rest.slice(0, from.length))).toEqual([from]);
  expect(marked(text, lint(text, { filename: 'a.http' }))).toEqual(found);
});

test.each([
  ['an escaped apostrophe', curl(`'${bodyWith('', "What'\\''s up?")}'`)],
  ['variables', curl(`'${bodyWith(`, "n": '$N' '"$MORE"'`, `'"$TEXT"'`)}'`)],
  ['an example with omissions', curl(`'${bodyWith(',\n // ...\n')}'`)],
  ['a command inside a string', `echo "curl ${URL} -d '${bodyWith().replaceAll('"', '\\"')}'"`],
  ['PowerShell', `curl.exe ${URL} -d '${bodyWith().replaceAll('"', '\\"')}'`],
  ['another API', `curl https://cars.example.test/v1/cars -d '{"model": "V70",}'`],
  ['lines that are not sent', `POST ${URL}\n\n${bodyWith('\n// "n": 2\n# why\n, "n": {{n}}')}\n\n# next\n@n = 1\n`],
])('%s is no syntax error', (_, text) => {
  expect(marked(text, lint(text, { filename: 'a.http' }))).toEqual([]);
});
