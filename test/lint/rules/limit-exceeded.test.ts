import { expect, test } from 'vitest';
import { lint } from '../../../shared';
import { MAX_NESTING } from '../../../shared/base/limits';

const nested = (depth: number) =>
  `{ "dialect": "kimi", "model": "kimi-k3", "notes": ${'['.repeat(depth)}${']'.repeat(depth)} }`;

test('a file that is nested too deeply gets one error, without fixes', () => {
  const findings = lint(nested(MAX_NESTING + 1), { filename: 'a.json' });
  expect(findings).toMatchObject([
    { code: 'limit-exceeded', severity: 'error', message: expect.stringContaining('nested more than') },
  ]);
  expect(findings[0].fixes).toBeUndefined();
});

test('a file within the limit is clean', () => {
  expect(lint(nested(MAX_NESTING - 2), { filename: 'a.json' })).toEqual([]);
});
