import { describe, expect, test } from 'vitest';
import { lint } from '../../../shared';
import { checkFindings, checkFix, dedent } from '../checks';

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
      't: &t { mode: enabled, effort: max }\na: { dialect: deepseek, model: deepseek-flash, thinking: *t }\nb: { dialect: openai, model: gpt-5.5, thinking: *t }';
    checkFix('a.yaml', text, text.replace('5.5, thinking: *t', '5.5, thinking: { mode: enabled, effort: xhigh }'));
  });

  test('is changed at its anchor only with a word on the other entries that need it', () => {
    const text =
      'a: &a { dialect: kimi, model: kimi-k3, temperature: 0.2 }\nb: { <<: *a, dialect: qwen, model: qwen-plus }';
    const [finding, ...others] = lint(text, { filename: 'a.yaml' });
    expect([finding.message.endsWith('Other entries share this value.'), others]).toEqual([true, []]);
    expect(finding.fixes.map(({ title }) => title)).toContain('Remove `temperature` (also changes other entries)');
  });
});
