import * as fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { parse as parseYaml, stringify as toYaml } from 'yaml';
import { buildRequest, complete, convert, lint, models, UnsupportedOptionError } from '../../shared';
import { ResolvedCall } from '../../shared/calls/resolved-call';
import { pathOf } from '../../shared/catalog/path';
import { defaultWorkspace } from '../../shared/config/workspace';
import { requestCallSite } from '../../shared/extract/http/request-body';
import { configCallSite } from '../../shared/extract/provider-config';
import { parseJsonTree } from '../../shared/syntax/languages/json';
import { rootsOf } from '../../shared/syntax/node-path';
import { seeded } from '../seeded';
import { applyEdits, isWarningOrError, withCursor } from './checks';

const { matrix } = defaultWorkspace();
const LIVE = new Map(matrix.dialects.map((dialect) => [dialect.id, matrix.modelsOf(dialect)]));
/** One live model of each kind on each endpoint. */
const KINDS = [
  ...new Map(
    models()
      .filter(({ dialect, model }) => model === '(any)' || LIVE.get(dialect).includes(model))
      .map(({ adapter, dialect, model, thinking, efforts, budget, history, fields, notes }) => [
        JSON.stringify([adapter, dialect, thinking, efforts, budget, history, fields, notes]),
        { adapter, dialect, model: model.replace('(any)', 'tide') },
      ]),
  ).values(),
];
const SEED = 20270102;
/** Every eighth, as all would take minutes. With RUNS=8, all. */
const TARGETS = KINDS.filter((_, index) => index % 8 < seeded(1).numRuns);

const optional = { requiredKeys: [] };
const options = fc.record(
  {
    thinking: fc.record(
      {
        mode: fc.constantFrom('enabled', 'disabled'),
        effort: fc.constantFrom('minimal', 'low', 'medium', 'high', 'xhigh', 'max'),
        budget_tokens: fc.constantFrom(100, 4096, 500_000),
        preserve_history: fc.constantFrom('none', 'all'),
        expose_summary: fc.boolean(),
      },
      optional,
    ),
    temperature: fc.constantFrom(0.3, 1),
    max_tokens: fc.constantFrom(2000, 30_000),
    stream: fc.boolean(),
    tool_choice: fc.constantFrom('auto', 'required'),
  },
  { ...optional, noNullPrototype: true },
);

const errorsIn = (text: string, filename: string, url?: string) =>
  lint(text, { filename, url }).filter(isWarningOrError);
const rootOf = (value: unknown) => rootsOf(parseJsonTree(JSON.stringify(value)))[0];

/** What the model will do, with its defaults and fixed behaviour filled in. */
function effective(call: ResolvedCall) {
  const { history, defaultEffort } = call.capabilities;
  const keeps = history === 'always' || history === 'on' ? 'all' : 'none';
  const isKnown = history !== undefined && history !== 'optional';
  return {
    thinks: call.thinks,
    effort: call.get('effort')?.value ?? defaultEffort,
    budget: call.get('budget')?.value,
    history: isKnown ? (call.get('history')?.value ?? keeps) : undefined,
    max_tokens: call.get('max_tokens')?.value,
  };
}

const SINGLE_OPTIONS = [
  {},
  { mode: 'enabled' },
  { mode: 'disabled' },
  { effort: 'low' },
  { effort: 'high' },
  { budget_tokens: 2048 },
  { mode: 'enabled', budget_tokens: 2048 },
  { preserve_history: 'all' },
  { preserve_history: 'none' },
  { expose_summary: true },
];

test('a built request lints clean and reads back to the same effective settings', async () => {
  let built = 0;
  for (const [index, target] of TARGETS.entries()) {
    for (const rest of [
      ...SINGLE_OPTIONS.map((thinking) => ({ thinking })),
      ...(await fc.sample(options, { seed: SEED + index, numRuns: 10 })),
    ]) {
      const config = { ...target, max_tokens: 30_000, ...rest };
      const { body, findings } = attempt(() => buildRequest(config as never)) ?? {};
      if (!body || findings.some(isWarningOrError)) continue;
      built++;
      const site = {
        ...requestCallSite(rootOf(body), target.adapter, undefined),
        dialect: { value: target.dialect },
        model: { value: target.model },
      };
      expect(effective(new ResolvedCall(site, matrix)), JSON.stringify(config)).toEqual(
        effective(new ResolvedCall(configCallSite(rootOf(config)), matrix)),
      );
      const errors = errorsIn(JSON.stringify(body), 'a.json', urlOf(target));
      // The application adds the tools.
      const own = errors.filter(({ message }) => !message.includes('together with `tools`'));
      expect(own, JSON.stringify(config)).toEqual([]);
    }
  }
  expect(built).toBeGreaterThan(TARGETS.length * 4);
});

function urlOf({ dialect, adapter, model }: (typeof TARGETS)[number]) {
  const capabilities = matrix.resolve(matrix.dialect(dialect), adapter, model);
  return (capabilities.endpoint.baseUrl ?? 'https://llm.example.test') + pathOf(capabilities, model, false);
}

function attempt<T>(build: () => T) {
  try {
    return build();
  } catch (error) {
    if (error instanceof UnsupportedOptionError) return undefined;
    throw error;
  }
}

const numbered = (text: string, mark: string) =>
  text
    .split('\n')
    .map((line, index) => `${line} ${mark} note ${index}.`)
    .join('\n');
const SPELLINGS = {
  'a.jsonc': {
    write: (config: object) => numbered(JSON.stringify(config, null, '\t'), '//').replaceAll('\n', '\r\n'),
    parse: strictJsonc,
  },
  'a.json': { write: (config: object) => JSON.stringify(config), parse: JSON.parse },
  'a.yaml': { write: (config: object) => numbered(toYaml([config]), '#'), parse: parseYaml },
};

function strictJsonc(text: string) {
  const errors = [];
  parseJsonc(text, errors);
  expect(errors, text).toEqual([]);
}

function checkFixes(text: string, filename: keyof typeof SPELLINGS, url?: string) {
  const findings = errorsIn(text, filename, url);
  for (const { code, pointer, fixes = [] } of findings) {
    for (const { title, edits } of fixes) {
      const fixed = applyEdits(text, edits);
      SPELLINGS[filename].parse(fixed);
      expect(fixed.match(/note \d+\./g), fixed).toEqual(text.match(/note \d+\./g));
      const [original] = findings.filter((finding) => finding.code === code && finding.pointer === pointer);
      const remaining = errorsIn(fixed, filename, url).filter(
        (finding) => finding.pointer === pointer && finding.message === original.message,
      );
      expect(remaining, `${title} in ${text}`).toEqual([]);
    }
  }
  return findings;
}

test('every fix removes its finding, keeps every comment and leaves a valid file; first fixes reach a clean one', async () => {
  for (const [index, target] of TARGETS.entries()) {
    for (const [turn, rest] of (await fc.sample(options, { seed: SEED - index, numRuns: 3 })).entries()) {
      const filename = Object.keys(SPELLINGS)[turn] as keyof typeof SPELLINGS;
      let text = SPELLINGS[filename].write({ ...target, ...rest });
      let [finding] = checkFixes(text, filename);
      for (let round = 0; finding && round < 10; round++) {
        text = applyEdits(text, finding.fixes[0].edits);
        [finding] = errorsIn(text, filename);
      }
      expect(finding, text).toBeUndefined();
    }
  }
});

test('so does every fix of a request that was built for another model', async () => {
  let faulty = 0;
  const pairs = fc.tuple(fc.constantFrom(...TARGETS), fc.constantFrom(...TARGETS), fc.constantFrom(...SINGLE_OPTIONS));
  for (const [from, to, thinking] of await fc.sample(pairs, { seed: SEED, numRuns: 900 })) {
    const body = attempt(() => buildRequest({ ...from, thinking, max_tokens: 30_000 } as never))?.body;
    if (body)
      faulty += checkFixes(SPELLINGS['a.jsonc'].write({ ...body, model: to.model }), 'a.jsonc', urlOf(to)).length;
  }
  expect(faulty).toBeGreaterThan(200);
});

test('every completion lints clean in an otherwise empty config', () => {
  let offered = 0;
  for (const { adapter, dialect, model } of TARGETS) {
    for (const tail of [
      '|',
      'thinking:\n  |',
      'thinking:\n  mode: |',
      'thinking:\n  effort: |',
      'thinking:\n  preserve_history: |',
      'dialect_options:\n  |',
    ]) {
      const [text, position] = withCursor(`adapter: ${adapter}\ndialect: ${dialect}\nmodel: "${model}"\n${tail}`);
      for (const { edit } of complete(text, position, { filename: 'a.yaml' })) {
        const done = applyEdits(text, [edit]);
        offered++;
        expect(
          errorsIn(done, 'a.yaml').filter(({ code }) => code !== 'retired-model'),
          done,
        ).toEqual([]);
      }
    }
  }
  expect(offered).toBeGreaterThan(TARGETS.length * 8);
});

test('a converted config lints clean, and whatever it lost is named', async () => {
  const current = TARGETS.filter(({ model }) => model !== 'tide');
  const cases = fc.tuple(fc.constantFrom(...current), fc.constantFrom(...current), options);
  for (const [from, { dialect, model }, rest] of await fc.sample(cases, { seed: SEED, numRuns: 400 })) {
    const text = toYaml({ ...from, ...rest });
    const { edits, notes } = convert(text, { line: 0, character: 0 }, { filename: 'a.yaml', dialect, model });
    const converted = applyEdits(text, edits);
    expect(errorsIn(converted, 'a.yaml'), `${text} to ${converted}`).toEqual([]);
    const [before, after] = [parseYaml(text), parseYaml(converted)];
    if (before.thinking?.budget_tokens && !after.thinking?.budget_tokens)
      expect(notes.join()).toContain('Dropped `budget');
    if (before.temperature && !after.temperature) expect(notes.join()).toContain('Dropped `temperature');
  }
});
