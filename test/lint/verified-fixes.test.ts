import { isDeepStrictEqual } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { convert, fixAll, lint } from '../../shared';
import { seeded } from '../seeded';
import { applyEdits, checkFindings, checkFix, dedent, isWarningOrError } from './checks';

const OTHERS = '(also changes other entries)';
const KIMI = 'https://api.moonshot.ai/v1';
const DEEPSEEK = 'https://api.deepseek.com';
const titlesIn = (text: string, filename: string) =>
  lint(text, { filename }).flatMap(({ fixes = [] }) => fixes.map(({ title }) => title));

describe('a fix that would change other entries', () => {
  test.each([
    'a: { dialect: deepseek, model: deepseek-v4-pro, thinking: &t { effort: medium } }\napp: { thinking: *t }',
    'a: { dialect: deepseek, model: deepseek-v4-pro, thinking: { effort: &e medium } }\nenv: { SIZE: *e }',
    'a: { dialect: deepseek, model: deepseek-v4-pro, thinking: { effort: &e medium }, size: *e }',
  ])('says so, and stays out of fix all: %s', (text) => {
    expect(titlesIn(text, 'a.yaml')).toContain(`Set \`effort\` to "high" ${OTHERS}`);
    expect(fixAll(text, { filename: 'a.yaml' })).toBe(text);
  });

  test('comes after one that does not, and Convert names it too', () => {
    const text =
      'a: &a { dialect: deepseek, model: deepseek-v4-pro, tool_choice: required }\nb: { <<: *a, tool_choice: auto }';
    const titles = titlesIn(text, 'a.yaml');
    expect([titles[0].includes(OTHERS), titles.includes(`Turn thinking off ${OTHERS}`)]).toEqual([false, true]);
    const { notes } = convert(
      text,
      { line: 0, character: 9 },
      { filename: 'a.yaml', dialect: 'kimi', model: 'kimi-k3' },
    );
    expect(notes[0]).toMatch(/^This also changes other entries/);
  });
});

describe('a named value that is wrong for every call', () => {
  const create = 'client.chat.completions.create(model="deepseek-flash", messages=m, reasoning_effort=EFFORT)\n';
  const python = `client = OpenAI(base_url="${DEEPSEEK}")\nEFFORT = "medium"\n${create}${create}`;

  test('is marked and fixed where it is written', () => {
    const entry = '{ dialect: deepseek, model: deepseek-flash, thinking: { effort: *e } }';
    const yaml = `effort: &e medium\na: ${entry}\nb: ${entry}`;
    checkFindings('a.yaml', yaml.replace('\n', '\n           ^^^^^^ error effort-alias\n'));
    expect(fixAll(yaml, { filename: 'a.yaml' })).toBe(yaml.replace('medium', 'high'));
    expect(fixAll(python, { filename: 'a.py' })).toBe(python.replace('medium', 'high'));
  });

  test('is left to the user when other code uses it too', () => {
    const text = `${python}resize(size=EFFORT)\n`;
    const title = 'Set `reasoning_effort` to "high"';
    expect(fixAll(text, { filename: 'a.py' })).toBe(text);
    checkFix('a.py', text, text.replaceAll('effort=EFFORT', 'effort="high"'), title);
    checkFix('a.py', text, text.replace('medium', 'high'), `${title} ${OTHERS}`);
  });
});

test('a ConfigMap keeps its strings', () => {
  const text = 'kind: ConfigMap\ndata:\n  dialect: kimi\n  model: kimi-k3\n  max_tokens: "4096"\n  stream: "true"\n';
  expect(lint(text, { filename: 'a.yaml' })).toEqual([]);
  expect(titlesIn(`${text}  temperature: warm\n`, 'a.yaml')).toEqual(['Remove `temperature`']);
});

test('so do the variables of a Compose file', () => {
  const text = 'environment: { dialect: kimi, model: kimi-k3, stream: "true" }';
  expect(fixAll(text, { filename: 'a.yaml' })).toBe(text);
});

test('Convert adds no object to a ConfigMap, and says what is missing', () => {
  const text = 'kind: ConfigMap\ndata: { dialect: deepseek, model: deepseek-v4-pro, max_tokens: "4096" }';
  const target = { filename: 'a.yaml', dialect: 'anthropic', model: 'claude-sonnet-4-6' };
  const { edits, notes } = convert(text, { line: 1, character: 9 }, target);
  expect(applyEdits(text, edits)).toBe(text.replace(/deepseek,.*pro/, 'anthropic, model: claude-sonnet-4-6'));
  expect(notes.join()).toContain('`thinking.mode` was not added');
});

test('a key that comes from a spread is not sent as null', () => {
  const base = "{ model: 'kimi-k3', thinking: { type: 'disabled' } }";
  const calls = (spread: string) =>
    `\nc.chat.completions.create({ ${spread} })\nc.chat.completions.create({ ...base, model: 'kimi-k2.6' })`;
  const head = `const c = new OpenAI({ baseURL: '${KIMI}' }), base = ${base};`;
  checkFix('a.ts', head + calls('...base'), head + calls('...base, thinking: undefined'), 'Remove `type`');

  const python = `c = OpenAI(base_url="${KIMI}")\nextra = {"user": "a", "thinking": {"type": "disabled"}}
c.chat.completions.create(model="kimi-k3", extra_body={**extra})
c.chat.completions.create(model="kimi-k2.6", extra_body={**extra})`;
  expect(titlesIn(python, 'a.py')).toContain(`Remove \`type\` ${OTHERS}`);
});

test('a value in place of a shorthand takes the quotes of its constant', () => {
  const head = `const c = new OpenAI({ baseURL: '${KIMI}' }), model = 'kimi-k3', thinking = { type: 'disabled' };
c.chat.completions.create({ model });
c.chat.completions.create(`;
  checkFix('a.ts', `${head}{ model, thinking })`, `${head}{ model: 'kimi-k2.6', thinking })`, 'Switch to kimi-k2.6');
});

test('fix all makes no duplicate key', () => {
  const text = '{"dialect":"deepseek","model":"deepseek-v4-pro","thinking":{"efort":"max","effrot":"high"}}';
  expect(fixAll(text, { filename: 'a.json' })).toBe(text.replace('efort', 'effort'));
});

test.each([
  ['{ ...base }', "{ ...base, model: 'kimi-k2.6' }"],
  ['{ messages, ...base }', "{ messages, ...base, model: 'kimi-k2.6' }"],
  ["{ model: 'kimi-k2.5', ...base }", "{ ...base, model: 'kimi-k2.6' }"],
])('a model is written after the spread in %s', (before, after) => {
  const head = `const client = new OpenAI({ baseURL: '${KIMI}' });
const base = { model: 'kimi-k3', messages: [], thinking: { type: 'disabled' } };
client.chat.completions.create(`;
  checkFix('a.ts', `${head}${before});`, `${head}${after});`, 'Switch to kimi-k2.6');
});

test('switching the model repairs the options that the new one refuses', () => {
  const head = `OpenAI(base_url="${KIMI}").chat.completions.create(messages=m, model=`;
  const title = 'Switch to kimi-k2.6 ($0.20/$2 → $0.95/$4) (also changes `temperature`)';
  checkFix('a.py', `${head}"moonshot-v1-8k", temperature=0.3)`, `${head}"kimi-k2.6")`, title);
});

test.each([
  ['base: &b { x: 1, thinking: { preserve_history: none } }', '<<: *b', 'base: &b { x: 1 }', ', <<: *b'],
  ['base: &b { preserve_history: none }', 'thinking: *b', 'base: &b { preserve_history: none }', ''],
  ['x: 1', 'thinking: &unused { preserve_history: none }', 'x: 1', ''],
])('no empty `thinking` is left of %s with %s', (base, member, baseAfter, memberAfter) => {
  const entry = '\na: { dialect: kimi, model: kimi-k3';
  checkFix('a.yaml', `${base}${entry}, ${member} }`, `${baseAfter}${entry}${memberAfter} }`);
});

test('Convert names every extra field that may not work, and drops those of the old protocol', () => {
  const text = dedent(`
    dialect: deepseek
    model: deepseek-v4-pro
    max_tokens: 900
    extra_fields: { stop: [END], stream_options: {}, metadata: { a: 1 }, team: tides }`);
  const target = { filename: 'a.yaml', dialect: 'anthropic', model: 'claude-sonnet-4-6' };
  const { edits, notes } = convert(text, { line: 0, character: 0 }, target);
  expect(parseYaml(applyEdits(text, edits)).extra_fields).toEqual({ metadata: { a: 1 }, team: 'tides' });
  for (const note of ['Dropped `stop`', 'Dropped `stream_options`', '`team` was not', '`metadata` was not'])
    expect(notes.join()).toContain(note);
});

// The property: documents are written in four syntaxes, and read back by a parser or an engine that is not ours.

const target = fc.constantFrom(
  ...['deepseek-v4-pro', 'deepseek-flash', 'deepseek-chat'].map((model) => ({ model, url: DEEPSEEK })),
  ...['kimi-k3', 'kimi-k2.6', 'moonshot-v1-8k'].map((model) => ({ model, url: KIMI })),
);
const effort = fc.constantFrom('medium', 'high', 'minimal');
const options = fc.record(
  {
    temperature: fc.constantFrom(0.3, 1),
    tool_choice: fc.constantFrom('auto', 'required'),
    // `EFFORT` stands for the shared scalar.
    effort: fc.oneof(effort, fc.constant('EFFORT')),
    mode: fc.constantFrom('enabled', 'disabled'),
  },
  { requiredKeys: [] },
);
const documents = fc.record({
  effort,
  base: options,
  calls: fc.array(fc.record({ target, options, inherits: fc.constantFrom('', 'base', 'c0') }), {
    minLength: 1,
    maxLength: 4,
  }),
  unrelated: fc.subarray(['EFFORT', 'base']),
});

const defined = (object: object) => Object.entries(object).filter(([, value]) => value !== undefined);
const asConfig = ({ effort, mode, ...rest }) => ({ ...rest, thinking: (effort || mode) && { effort, mode } });
const asBody = ({ effort, mode, ...rest }) => ({ ...rest, reasoning_effort: effort, thinking: mode && { type: mode } });
const configOf = ({ target: { url, model }, options }) => ({
  dialect: url === KIMI ? 'kimi' : 'deepseek',
  model,
  ...asConfig(options),
});
const parentOf = ({ inherits }, index: number) => (index === 0 && inherits === 'c0' ? '' : inherits);
const json = (value: object) =>
  JSON.stringify(value).replaceAll(':', ': ').replaceAll(',', ', ').replaceAll('"EFFORT"', 'EFFORT');
const yamlLines = (value: object) =>
  defined(value).map(([key, item]) => `  ${key}: ${json(item).replace('EFFORT', '*EFFORT')}`);

function evaluate(code: string) {
  const entries = {};
  const OpenAI = function ({ base_url, baseURL }) {
    this.chat = {
      completions: { create: ({ extra_body, ...body }) => ({ url: base_url ?? baseURL, ...body, ...extra_body }) },
    };
  };
  new Function('OpenAI', 'out', 'None', code)(OpenAI, entries, null);
  return entries;
}

const SYNTAXES = {
  'a.json': {
    write: ({ effort, calls }) =>
      JSON.stringify(Object.fromEntries(calls.map((call, index) => [`c${index}`, configOf(call)])), null, 2).replaceAll(
        'EFFORT',
        effort,
      ),
    read: JSON.parse,
  },
  'a.yaml': {
    write: ({ effort, base, calls, unrelated }) =>
      [
        `EFFORT: &EFFORT ${effort}`,
        'base: &base',
        ...yamlLines({ retries: 2, ...asConfig(base) }),
        ...calls.flatMap((call, index) => [
          `c${index}: &c${index}`,
          ...(parentOf(call, index) ? [`  <<: *${call.inherits}`] : []),
          ...yamlLines(configOf(call)),
        ]),
        `unrelated: [${unrelated.map((name) => `*${name}`).join(', ')}]`,
      ].join('\n'),
    read: (text: string) => parseYaml(text, { merge: true }),
  },
  'a.ts': {
    write: ({ effort, base, calls, unrelated }) =>
      [
        `const EFFORT = "${effort}";`,
        `const base = ${json({ user: 'tides', ...asBody(base) })};`,
        ...calls.flatMap(({ target: { url, model }, options, inherits }, index) => {
          const own = json({ model, messages: [], ...asBody(options) }).slice(1, -1);
          const members = { '': own, base: `...base, ${own}`, c0: `${own}, ...base` }[inherits];
          return [
            `const k${index} = new OpenAI({ baseURL: "${url}" });`,
            `out.c${index} = k${index}.chat.completions.create({ ${members} });`,
          ];
        }),
        `out.unrelated = [${unrelated.join(', ')}];`,
      ].join('\n'),
    read: evaluate,
  },
  'a.py': {
    write: ({ effort, base: { mode }, calls, unrelated }) =>
      [
        `EFFORT = "${effort}"`,
        `base = ${json({ team: 'tides', thinking: mode && { type: mode } })}`,
        ...calls.flatMap(({ target: { url, model }, options, inherits }, index) => {
          const { thinking, ...body } = asBody(options);
          const keywords = defined({
            model,
            messages: [],
            ...body,
            extra_body: inherits ? undefined : thinking && { thinking },
          })
            .map(([key, value]) => `${key}=${json(value)}`)
            .concat(inherits ? 'extra_body=base' : []);
          return [
            `k${index} = OpenAI(base_url="${url}")`,
            `out.c${index} = k${index}.chat.completions.create(${keywords.join(', ')})`,
          ];
        }),
        `out.unrelated = [${unrelated.join(', ')}]`,
      ].join('\n'),
    read: (text: string) =>
      evaluate(
        text
          .replace(/^(?=\w+ = )/gm, 'const ')
          .replaceAll('OpenAI(', 'new OpenAI(')
          .replace(/\((.*)\)$/gm, (_, list) => `({${list.replaceAll('=', ':')}});`),
      ),
  },
};

/** The warnings and errors of one call, written out on its own. */
function faultsOf({ url, ...call }) {
  return lint(JSON.stringify(call), { filename: 'a.json', url: url && `${url}/chat/completions` }).filter(
    isWarningOrError,
  );
}

test.each(Object.entries(SYNTAXES))(
  'in %s, an edit changes only calls with its fault, and leaves them no worse',
  async (filename, { write, read }) => {
    let checked = 0;
    const property = fc.property(documents, (document) => {
      const text = write(document);
      const before = read(text);
      const names = Object.keys(before).filter((name) => /^c\d/.test(name));
      const faults = Object.fromEntries(names.map((name) => [name, faultsOf(before[name])]));
      const changedBy = (edited: string) => {
        const after = read(edited);
        expect(after.unrelated, edited).toEqual(before.unrelated);
        const changed = names.filter((name) => !isDeepStrictEqual(after[name], before[name]));
        for (const name of changed) {
          const errorsOf = (all) =>
            all.flatMap(({ severity, code, pointer }) => (severity === 'error' ? code + pointer : []));
          expect(errorsOf(faults[name]), edited).toEqual(expect.arrayContaining(errorsOf(faultsOf(after[name]))));
          expect(after[name].thinking, edited).not.toEqual({});
        }
        return changed;
      };
      for (const { code, fixes = [] } of lint(text, { filename }).filter(isWarningOrError)) {
        for (const { title, edits, safe } of fixes) {
          const edited = applyEdits(text, edits);
          if (title.includes(OTHERS)) {
            expect([safe, Object.keys(read(edited))]).toEqual([undefined, Object.keys(before)]);
            continue;
          }
          const changed = changedBy(edited);
          expect(changed, `${title}: ${edited}`).not.toEqual([]);
          for (const name of changed)
            expect(
              faults[name].map((each) => each.code),
              `${title}: ${edited}`,
            ).toContain(code);
          checked++;
        }
      }
      for (const name of changedBy(fixAll(text, { filename }))) expect(faults[name]).not.toEqual([]);
    });
    await fc.assert(property, seeded(40));
    expect(checked).toBeGreaterThan(100);
  },
);

test.each(Object.entries(SYNTAXES))(
  'in %s, an entry among hundreds has the fixes that it has alone',
  (filename, { write }) => {
    const call = {
      target: { model: 'deepseek-flash', url: DEEPSEEK },
      options: { effort: 'medium' },
      inherits: 'base',
    };
    const titlesOf = (length: number) =>
      titlesIn(write({ effort: 'high', base: {}, calls: Array(length).fill(call), unrelated: [] }), filename);
    expect(titlesOf(1).length).toBeGreaterThan(2);
    expect(titlesOf(120)).toEqual(Array(120).fill(titlesOf(1)).flat());
  },
);
