import { describe, expect, test } from 'vitest';
import { lint } from '../../../shared';
import { checkFix } from '../checks';
import { chat } from '../inputs';
import { checkRequest, testRule } from '../rule-tester';

const file = (part: string) => `POST https://api.deepseek.com/chat/completions

{ "model": "deepseek-flash", ${part} }`;

testRule('literal-extra-body', {
  filename: 'request.http',
  faulty: file('"messages": [], "extra_body": { "thinking": { "type": "disabled" } }'),
  clean: file('"messages": [], "thinking": { "type": "disabled" }'),
  severity: 'warning',
  pointer: '/extra_body',
  message:
    '`extra_body` is an argument of the Python SDK, not a field of the request. Its content will be ignored. Move its fields to the top level.',
  fixes: {
    'Move its fields to the top level': file('"messages": [], "thinking": { "type": "disabled" }'),
    'Remove `extra_body`': file('"messages": []'),
  },
});

test.each([
  ['qwen', chat('qwen3-32b', { extra_body: { enable_thinking: false } }), 'error literal-extra-body /extra_body'],
])('a faulty request to %s: %j', checkRequest);

test.each([
  [
    'compatible',
    chat('gemini-2.5-flash', {
      reasoning_effort: 'low',
      extra_body: { google: { thinking_config: { include_thoughts: true } } },
    }),
  ],
])('a clean request to %s: %j', checkRequest);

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
