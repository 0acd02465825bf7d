import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { complete, fixAll, hover, lint } from '../../shared';
import { applyEdits } from '../lint/checks';
import { seeded } from '../seeded';

const CONFIG = '{ "dialect": "kimi", "model": "kimi-k3", "top_p": 0.1, "x": ';
const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const codesOf = (filename: string, text: string) => lint(text, { filename }).map(({ code }) => code);

test.each(['a.json', 'a.yaml'])('%s is read to 256 levels, and refused past them', (filename) => {
  expect(codesOf(filename, `${CONFIG}${nested(255)} }`)).toEqual(['refused-sampling']);
  expect(codesOf(filename, `${CONFIG}${nested(256)} }`)).toEqual(['limit-exceeded']);
  expect(codesOf(filename, `${CONFIG}${nested(100_000)} }`)).toEqual(['limit-exceeded']);
  expect(codesOf(filename, nested(100_000))).toEqual([]);
  expect(codesOf(filename.replace('.', '.llm.'), nested(100_000))).toEqual(['limit-exceeded']);
});

test('past 32 MB, only a file that concerns us gets an error', () => {
  const filler = `"${'a'.repeat(32 * 1024 * 1024)}"`;
  expect(codesOf('a.json', `${CONFIG}${filler} }`)).toEqual(['limit-exceeded']);
  expect(codesOf('a.json', `{ "x": ${filler} }`)).toEqual([]);
});

test('in JSON Lines, a line past the limit costs only itself', () => {
  const line = (rest: string) => `{"model":"kimi-k3","messages":[],"n":${rest}}\n`;
  expect(codesOf('a.jsonl', line(nested(300)) + line('2'))).toEqual(['limit-exceeded', 'refused-sampling']);
});

test.each([')', 'x=/['])('code that is all %j is refused after a fixed amount of work', (junk) => {
  const call = "c.chat.completions.create({ model: 'kimi-k3', n: 2 });\n";
  expect(codesOf('a.js', call + junk.repeat(100))).toEqual(['refused-sampling']);
  expect(codesOf('a.js', call + `${junk.repeat(100)}\n`.repeat(1000))).toEqual(['limit-exceeded']);
});

test('a stalled clock does not change a finding', () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => {
    now += 60_000;
    return now;
  });
  const text = `${'x = 1\n'.repeat(1000)}c.chat.completions.create(model='kimi-k3', n=2)`;
  expect(codesOf('a.py', text)).toEqual(['refused-sampling']);
  clock.mockRestore();
});

test('aliases are shared rather than expanded, and merge keys are bounded', () => {
  const laughs = Array.from({ length: 40 }, (_, i) => `l${i + 1}: &l${i + 1} [*l${i}, *l${i}]`).join('\n');
  const config = 'dialect: kimi\nmodel: kimi-k3\ntop_p: 0.1\n';
  expect(codesOf('a.yaml', `${config}l0: &l0 [x]\n${laughs}\nextra_fields: { extra_body: { x: *l40 } }`)).toEqual([
    'refused-sampling',
    'literal-extra-body',
  ]);
  const wide = Array.from({ length: 1001 }, (_, i) => `k${i}: 0`).join(', ');
  expect(codesOf('a.yaml', `${config}w: &w { ${wide} }\nheirs:\n${'- <<: *w\n'.repeat(1001)}`)).toEqual([
    'limit-exceeded',
  ]);
});

test('no damage to a sample makes linting, fixing, completion or hover throw', async () => {
  const samples = ['configs', 'requests', 'sources'].flatMap((folder) =>
    readdirSync(`examples/${folder}`).map((name) => [name, readFileSync(`examples/${folder}/${name}`, 'utf8')]),
  );
  const junk = fc.constantFrom(
    '',
    '"',
    "'",
    '\\',
    '{',
    '}',
    '[',
    ']',
    '(',
    ',',
    ':',
    '\n',
    '\r',
    '#',
    '//',
    '/*',
    '$(',
    '<<',
    '*a',
    '&a ',
    '- ',
    '? ',
    '...',
    '**',
    '\ud83d',
    '\0',
    '"__proto__":',
    'null',
  );
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(12), junk), { minLength: 1, maxLength: 5 });
  const check = ([filename, sample]: string[], cuts: [number, number, string][]) => {
    const text = cuts.reduce(
      (out, [at, length, piece]) => out.slice(0, at % out.length) + piece + out.slice((at % out.length) + length),
      sample,
    );
    for (const { range, fixes = [] } of lint(text, { filename })) {
      expect(range.start.line).toBeLessThanOrEqual(range.end.line);
      for (const { edits } of fixes) lint(applyEdits(text, edits), { filename });
      hover(text, range.start, { filename });
    }
    complete(text, { line: cuts[0][0] % 12, character: cuts[0][1] }, { filename });
    fixAll(text, { filename });
  };
  await fc.assert(fc.property(fc.constantFrom(...samples), damage, check), seeded(1000));
});

test.each(['configs/providers.llm.yaml', 'requests/notes.md', 'sources/litellm.yaml', 'sources/ask.py'])(
  '%s has the same findings with any line ends',
  (filename) => {
    const text = readFileSync(`examples/${filename}`, 'utf8');
    const [lf, ...others] = ['\n', '\r\n', '\r'].map((end) =>
      lint(text.replaceAll('\n', end), { filename }).map(({ code, range }) => [code, range]),
    );
    expect(lf).not.toEqual([]);
    expect(others).toEqual([lf, lf]);
  },
);

test('a file that is refused is not searched for model ids', () => {
  const text = `dialect: openai\nmodel: gpt-4\nfiller: ${'a'.repeat(4 * 1024 * 1024)}`;
  expect(codesOf('a.yaml', text)).toEqual(['limit-exceeded']);
});
