import { expect, test } from 'vitest';
import { defaultWorkspace } from '../../shared/config/workspace';
import { lintSelection } from '../../shared/ide';
import { applyEdits } from '../lint/checks';

const URL = 'https://api.deepseek.com/chat/completions';
const BODY = '{"model": "deepseek-flash", "messages": [], "enable_thinking": false}';
const escaped = (text: string) => text.replaceAll('"', '\\"');

function lintPart(text: string, part: string, filename = 'notes.txt') {
  const start = text.indexOf(part);
  return lintSelection(text, { start, end: start + part.length }, { filename }, defaultWorkspace());
}

test.each([
  ['notes.txt', `curl ${URL} \\\n  -d '${BODY}'`],
  ['app.log', `INFO sending to ${URL}\nINFO ${BODY}`],
  ['main.go', `url := "${URL}"\nbody := \`${BODY}\``],
])('a body in %s gets the URL above it', (filename, text) => {
  expect(lintPart(text, BODY, filename).findings).toMatchObject([
    { code: 'foreign-field', message: expect.not.stringContaining('URL is not known'), range: { start: { line: 1 } } },
  ]);
});

test('a fix is escaped for the quotes around the selection', () => {
  const command = (body: string) => `curl ${URL} -d "${escaped(body)}"`;
  const [{ fixes }] = lintPart(command(BODY), escaped(BODY)).findings;
  expect(applyEdits(command(BODY), fixes[0].edits)).toBe(
    command(BODY.replace('"enable_thinking": false', '"thinking": { "type": "disabled" }')),
  );
});

test('a selected body gets its own command’s syntax error, and no other', () => {
  const other = '{"model": "deepseek-flash", "messages": []}';
  const text = `curl ${URL} -d '${other}'\n\ncurl ${URL} -d '${BODY}`;
  expect(lintPart(text, other)).toEqual({ calls: 1, findings: [] });
  expect(lintPart(text, BODY).findings.map(({ code }) => code)).toContain('syntax-error');
});
