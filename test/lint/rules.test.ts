import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lint } from '../../shared';
import { RULE_CODES } from '../../shared/lint/rules';

test('a message never quotes what looks like a key', () => {
  const key = 'sk-proj-a1B2c3D4e5F6g7H8i9J0k1L2';
  const findings = lint(JSON.stringify({ dialect: 'kimi', model: key, thinking: { mode: key, [key]: 1 } }), {
    filename: 'a.json',
  });
  expect(findings).toHaveLength(3);
  expect(
    JSON.stringify(findings.map(({ message, fixes }) => [message, fixes?.map(({ title }) => title)])),
  ).not.toContain('a1B2');
});

const namesIn = (folder: string) => readdirSync(folder).map((file) => file.replace(/(\.test)?\.ts$/, ''));

test('each rule has a source file and a test file', () => {
  const codes = RULE_CODES.toSorted();
  expect(
    namesIn('shared/lint/rules')
      .filter((name) => name !== 'index')
      .sort(),
  ).toEqual(codes);
  expect(namesIn('test/lint/rules').sort()).toEqual(codes);
});

test.each([
  ['states a severity: state an outcome', /severity:|Severity|'(?:error|warning|info)'/],
  [
    'tests the kind of source: ask the ResolvedCall',
    /isProviderConfig|isThirdParty|isKnownByShape|isStreamed|addsOptions|site\.kind|layer\.bindings/,
  ],
  ['tests syntax: ask the ResolvedCall or the NodePath', /\.(?:tree|node|written)\b/],
  ['renders text: return messages', /\brender\(|(?:message|title): ['"`]/],
])('no rule %s', (_, forbidden) => {
  const files = ['rules', 'checks'].flatMap((folder) =>
    readdirSync(`shared/lint/${folder}`).map((file) => `shared/lint/${folder}/${file}`),
  );
  expect(files.filter((file) => forbidden.test(readFileSync(file, 'utf8')))).toEqual([]);
});
