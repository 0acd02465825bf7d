import { readFileSync } from 'node:fs';
import { Validator } from '@cfworker/json-schema';
import { describe, expect, test } from 'vitest';
import { generatedFiles } from '../../scripts/generated-files';
import { buildRequest, complete, type Dialect, hover, lint, models } from '../../shared';
import { DIALECTS } from '../../shared/catalog/dialects';
import { RULE_DOCS } from '../../shared/lint/rules';
import { summariesOf, withCursor } from '../lint/checks';

describe.each(DIALECTS)('the data of $id', ({ endpoints, families, refusals = [] }) => {
  test('ids are unique on each adapter', () => {
    for (const adapter of Object.keys(endpoints)) {
      const ids = families
        .filter(({ adapters }) => adapters?.includes(adapter as never) ?? true)
        .flatMap(({ ids }) => ids);
      expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
    }
  });

  test('each entry is consistent, and has its source', () => {
    for (const family of families) {
      const { ids, source, checked, adapters = [], on = {} } = family;
      expect(`${source} ${checked}`, ids[0]).toMatch(/^\S{6}.* \d{4}-\d\d-\d\d$/);
      expect(Object.keys(endpoints)).toEqual(expect.arrayContaining([...adapters, ...Object.keys(on)]));
      for (const { efforts, defaultEffort, aliases = {}, budget } of [
        family,
        ...Object.values(on).map((own) => ({ ...family, ...own })),
      ]) {
        if (defaultEffort) expect(efforts, ids[0]).toContain(defaultEffort);
        for (const [alias, real] of Object.entries(aliases))
          expect([efforts.includes(alias as never), [...efforts, 'off'].includes(real)], ids[0]).toEqual([false, true]);
        if (budget) expect(budget.min ?? 0).toBeLessThan(budget.max ?? Number.POSITIVE_INFINITY);
      }
    }
    expect(RULE_DOCS.map(({ code }) => code)).toEqual(expect.arrayContaining(refusals.map(({ rule }) => rule)));
  });
});

test.each(RULE_DOCS.filter(({ example }) => example))(
  'the example of $code draws it, and nothing louder',
  ({ code, example, exampleName = 'a.llm.yaml' }) => {
    expect(
      lint(example, { filename: exampleName })
        .filter((finding) => finding.code === code || finding.severity !== 'info')
        .map((finding) => finding.code),
    ).toEqual([code]);
  },
);

test('the generated files are fresh: run `npm run generate`', () => {
  for (const [path, content] of Object.entries(generatedFiles()))
    expect(readFileSync(path, 'utf8') === content, path).toBe(true);
});

test('the JSON Schema agrees with the linter on modes and efforts', () => {
  const validator = new Validator(JSON.parse(readFileSync('schemas/provider-config.json', 'utf8')), {
    defaultDraft: '7',
  });
  const isValid = (rest: object) =>
    validator.validate({ dialect: 'kimi', model: 'kimi-k3', name: 'mine', ...rest }).valid;
  expect(
    [
      { thinking: { effort: 'low', mode: null } },
      { temperature: '${T}' },
      { model: 'kimi-k9', thinking: { mode: 'disabled' } },
    ].map(isValid),
  ).toEqual([true, true, true]);
  expect(
    [{ thinking: { effort: 'medium' } }, { thinking: { mode: 'disabled' } }, { thinking: { efort: 'low' } }].map(
      isValid,
    ),
  ).toEqual([false, false, false]);
});

test('an invented vendor, declared in one place, lints, maps and completes', () => {
  const acme: Dialect = {
    id: 'acme',
    name: 'Acme',
    hosts: ['api.acme.test'],
    keyVariable: 'ACME_KEY',
    endpoints: { 'openai-completions': { bindings: [{ setting: 'effort', path: ['ponder', 'depth'] }] } },
    families: [
      {
        ids: ['acme-r2'],
        thinking: 'always',
        efforts: ['low', 'high'],
        source: 'https://acme.test/r2',
        checked: '2027-01-02',
        confidence: 'vendor',
      },
    ],
  };
  const options = { filename: 'app.yaml', dialects: [acme] };
  const config = (effort: 'low' | 'max') => ({ dialect: 'acme', model: 'acme-r2', thinking: { effort } });
  expect(summariesOf(config('max'), options)).toEqual(['error unsupported-effort /thinking/effort']);
  expect(
    summariesOf(
      { model: 'acme-r2', messages: [], ponder: { depth: 'max' } },
      { ...options, url: 'https://api.acme.test/chat/completions' },
    ),
  ).toEqual(['warning unsupported-effort /ponder/depth']);
  expect(buildRequest(config('low'), options).body).toEqual({ model: 'acme-r2', ponder: { depth: 'low' } });
  expect(
    complete(...withCursor('dialect: acme\nmodel: acme-r2\nthinking:\n  effort: |'), options).map(({ label }) => label),
  ).toEqual(['low', 'high']);
  expect(hover(...withCursor('dialect: acme\nmodel: acme|-r2'), options).markdown).toContain('https://acme.test/r2');
  expect(models(options).filter(({ dialect }) => dialect === 'acme')).toHaveLength(1);
});

test('a dialect of your own may give its texts as plain strings', () => {
  const acme: Dialect = {
    id: 'acme',
    name: 'Acme',
    hosts: [],
    keyVariable: 'ACME_KEY',
    servesAnyModel: true,
    endpoints: {
      'openai-completions': {
        bindings: [
          { setting: 'budget', path: ['ponder'], deprecated: 'ponder.depth' },
          {
            setting: 'option:mood',
            path: ['mood'],
            schema: { type: 'string', description: 'The {mood} of the reply.' },
          },
        ],
      },
    },
    families: [],
  };
  const options = { filename: 'app.yaml', dialects: [acme] };
  const head = 'dialect: acme\nmodel: m\n';
  const messagesOf = (rest: string) =>
    lint(head + rest, options)
      .map(({ message }) => message)
      .join('\n');
  expect(messagesOf('thinking: { budget_tokens: 9 }')).toContain('Use `ponder.depth` instead.');
  expect(hover(...withCursor(`${head}dialect_options: { mo|od: calm }`), options).markdown).toContain(
    'The {mood} of the reply.',
  );
});
