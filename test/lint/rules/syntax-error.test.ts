import { describe, expect, test } from 'vitest';
import { lint } from '../../../shared';
import { testRule } from '../rule-tester';

testRule('syntax-error', {
  filename: 'chat.llm.json',
  faulty: '{ "dialect": "kimi" "model": "kimi-k3" }',
  clean: '{ "dialect": "kimi", "model": "kimi-k3" }',
  severity: 'error',
  message: 'Invalid JSON: expected a comma.',
  fixes: {},
});

describe('a half-typed file keeps its findings', () => {
  const head = '{\n  "dialect": "deepseek",\n  "model": "deepseek-flash",\n';
  const tail = '  "temperature": 0.2\n}';
  const yaml = (middle: string) => `dialect: deepseek\nmodel: deepseek-flash\n${middle}\ntemperature: 0.2\n`;
  test.each([
    ['a.json', `${head}  "max_to\n${tail}`],
    ['a.json', `${head}  "max_tokens":\n${tail}`],
    ['a.json', `${head}  "max_tokens": 5\n${tail}`],
    ['a.json', `${head}  "thinking": { "effort": "hi },\n${tail}`],
    ['a.json', `${head}  "thinking": {\n    "effort": "high",\n${tail}`],
    ['a.json', `${head}  "temperature": 0.2,`],
    ['a.yaml', yaml('max_to')],
    ['a.yaml', yaml('thinking:\n  effort: "hi')],
    ['a.yaml', yaml('thinking:\n  effort: high\n  bud')],
    ['a.yaml', yaml('thinking: { effort: high')],
    ['a.yaml', yaml('max_to').replaceAll('\n', '\r\n')],
  ])('%s %j', (filename, text) => {
    expect(
      lint(text, { filename })
        .map(({ code }) => code)
        .sort(),
    ).toEqual(['ignored-sampling', 'syntax-error']);
  });
});
