import { describe, expect, test } from 'vitest';
import { fixAll, lint } from '../../shared';
import { checkFindings, checkFix, dedent } from './checks';

const KIMI = '"dialect": "kimi", "model": "kimi-k3"';

describe('removing a member', () => {
  test.each([
    ['a.json', `{ "top_p": 0.1, ${KIMI} }`, `{ ${KIMI} }`],
    ['a.json', `{ ${KIMI}, "top_p": 0.1 }`, `{ ${KIMI} }`],
    ['a.jsonc', `{\r\n\t${KIMI}, // a\r\n\t"top_p": 0.1\r\n}`, `{\r\n\t${KIMI} // a\r\n}`],
    ['a.jsonc', `{\n  ${KIMI},\n  "top_p": 0.1, // b\n}`, `{\n  ${KIMI},\n  // b\n}`],
    ['a.jsonc', `{\n  ${KIMI},\n  "top_p": /* c */ 0.1\n}`, `{\n  ${KIMI}\n  /* c */\n}`],
    ['a.json', `{ ${KIMI}, "thinking": { "preserve_history": "none" } }`, `{ ${KIMI} }`],
    ['a.yaml', '- top_p: 0.1\n  dialect: kimi\n  model: kimi-k3\n', '- dialect: kimi\n  model: kimi-k3\n'],
    ['a.yaml', 'dialect: kimi\nmodel: kimi-k3\ntop_p: 0.1', 'dialect: kimi\nmodel: kimi-k3\n'],
    [
      'a.yaml',
      'dialect: kimi\nthinking: # a\n  # b\n  preserve_history: none # c\nmodel: kimi-k3\n',
      'dialect: kimi\n# a\n# b\n# c\nmodel: kimi-k3\n',
    ],
    ['a.yaml', '\ufefftop_p: 0.1\ndialect: kimi\nmodel: kimi-k3\n', '\ufeffdialect: kimi\nmodel: kimi-k3\n'],
  ])('%s %j', (filename, before, after) => checkFix(filename, before, after));
});

test('an added member takes the indentation, quotes and line ends of its neighbours, and leaves comments in place', () => {
  checkFix(
    'a.jsonc',
    '{\r\n\t"dialect": "openai", "model": "gpt-5.1",\r\n\t"thinking": {\r\n\t\t"mode": "enabled" // on\r\n\t}\r\n}',
    '{\r\n\t"dialect": "openai", "model": "gpt-5.1",\r\n\t"thinking": {\r\n\t\t"mode": "enabled", // on\r\n\t\t"effort": "medium"\r\n\t}\r\n}',
  );
  checkFix(
    'a.yaml',
    "- dialect: 'deepseek'\n  model: 'deepseek-flash'\n  temperature: 0 # cold\n",
    "- dialect: 'deepseek'\n  model: 'deepseek-flash'\n  temperature: 0 # cold\n  thinking:\n    mode: 'disabled'\n",
    'Turn thinking off',
  );
});

describe('moving the fields of a literal extra_body in YAML', () => {
  const body = (rest: string) => `model: deepseek-flash\nmessages: []\n${rest}\n`;
  const titlesOf = (text: string) =>
    lint(text, { filename: 'a.yaml' }).flatMap(({ fixes = [] }) => fixes.map(({ title }) => title));

  test('keeps blocks whole, and quotes as they are', () => {
    checkFix(
      'a.yaml',
      body("extra_body:\n  thinking:\n    type: disabled\n  stop:\n    - a\n  seed: '1'"),
      body("thinking:\n  type: disabled\nstop: [a]\nseed: '1'"),
    );
  });

  test('is not offered where it would lose an anchor or a tag', () => {
    expect(titlesOf(body('extra_body:\n  seed: &seed 3\nn: *seed'))).toEqual([]);
    expect(titlesOf(body('extra_body:\n  user: !env USER'))).toEqual(['Remove `extra_body`']);
    expect(titlesOf(body('extra_body:\n  metadata:\n    user: !env USER'))).toEqual(['Remove `extra_body`']);
  });
});

test('fixes come best first: a supported value, removal, then a model that can do it', () => {
  const [{ fixes }] = lint('dialect: kimi\nmodel: kimi-k3\nthinking: { mode: disabled }', { filename: 'a.yaml' });
  expect(fixes.map(({ title }) => title)).toEqual([
    'Use the lowest effort, "low"',
    'Remove `mode`',
    'Switch to kimi-k2.6',
  ]);
});

test('a retired model that did not think keeps not thinking', () => {
  checkFix(
    'a.yaml',
    'dialect: deepseek\nmodel: deepseek-chat\n',
    'dialect: deepseek\nmodel: deepseek-flash\nthinking:\n  mode: disabled\n',
  );
});

test('fix all corrects aliases and plain typos, and drops no wish', () => {
  const before = dedent(`
    a: { dialect: deepsek, model: deepseek-flash, thinking: { efort: medium, mode: enable }, temperature: "0.2" }
    b: { dialect: kimi, model: kimi-k3, thinking: { mode: disabled, effort: min } }
    c: { dialect: kimi, model: kimi-k2.5, extra_fields: { enable_thinking: false } }`);
  const after = before
    .replace('deepsek', 'deepseek')
    .replace('efort: medium, mode: enable', 'effort: high, mode: enabled')
    .replace('"0.2"', '0.2');
  expect(fixAll(before, { filename: 'a.llm.yaml' })).toBe(after);
});

test('fix all leaves a near miss that may mean something else', () => {
  const text = 'a: { dialect: grok, model: grok-4.5 }\nb: { dialect: glm, model: glm-5, thinking: { mode: unabled } }';
  expect(fixAll(text, { filename: 'a.llm.yaml' })).toBe(text);
  checkFix('a.llm.yaml', text, text.replace('grok,', 'xai,'));
});

describe('a value that entries share', () => {
  const shared = (second: string) => `
    base: &base
      temperature: 0.2
    a: { <<: *base, dialect: kimi, model: kimi-k3 }
    b: { <<: *base, dialect: ${second} }`;

  test('is fixed once where it is wrong for all', () => {
    const text = shared('kimi, model: kimi-k2.7-code');
    expect(lint(dedent(text), { filename: 'a.yaml' }).map(({ range }) => range.start.line)).toEqual([1]);
    checkFix('a.yaml', text, text.replace('0.2', '1'), 'Set `temperature` to 1');
    checkFix('a.yaml', text, text.replace('&base\n      temperature: 0.2', '&base\n      {}'));
  });

  test('is overridden in the entry for which it is wrong', () => {
    const text = shared('qwen, model: qwen-plus');
    checkFindings('a.yaml', text.replace('kimi-k3 }', '$&\n         ^^^^^^^^^ error refused-sampling'));
    checkFix('a.yaml', text, text.replace('kimi-k3', 'kimi-k3, temperature: null'));
  });

  test('is copied when a part of it is wrong for one', () => {
    const text =
      't: &t { mode: enabled, effort: max }\na: { dialect: deepseek, model: deepseek-flash, thinking: *t }\nb: { dialect: openai, model: o3, thinking: *t }';
    checkFix('a.yaml', text, text.replace('o3, thinking: *t', 'o3, thinking: { mode: enabled, effort: high }'));
  });

  test('is not changed at its anchor while an heir needs it', () => {
    const text =
      'a: &a { dialect: kimi, model: kimi-k3, temperature: 0.2 }\nb: { <<: *a, dialect: qwen, model: qwen-plus }';
    const [finding, ...others] = lint(text, { filename: 'a.yaml' });
    expect([finding.message.endsWith('Other entries share this value.'), finding.fixes, others]).toEqual([
      true,
      undefined,
      [],
    ]);
  });
});
