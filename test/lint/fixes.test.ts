import { describe, expect, test } from 'vitest';
import { fixAll } from '../../shared';
import { checkFix, dedent } from './checks';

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

test('fix all corrects aliases and plain typos, and drops no setting', () => {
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
