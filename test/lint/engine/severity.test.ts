import { expect, test } from 'vitest';
import { lint } from '../../../shared';
import { summariesOf } from '../checks';
import { chat } from '../inputs';

test('without a URL, the message says that the host was assumed', () => {
  expect(lint(JSON.stringify(chat('kimi-k3', { n: 2 })), { filename: 'a.json' })[0].message).toContain(
    'assumes that Kimi serves the model',
  );
});

test('a severity from the workspace file applies, and strict raises it', () => {
  const config = { dialect: 'kimi', model: 'kimi-k3', temperature: 0.3 };
  const workspace = { rules: { 'refused-sampling': 'warning' } } as const;
  expect(summariesOf(config, { workspace })).toEqual(['warning refused-sampling /temperature']);
  expect(summariesOf(config, { workspace, strict: true })).toEqual(['error refused-sampling /temperature']);
});
