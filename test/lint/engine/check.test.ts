import { expect, test } from 'vitest';
import { summariesOf } from '../checks';
import { chat, configOf, on, URLS } from '../inputs';

const without = (code: string) => ({ workspace: { rules: { [code]: 'off' } } }) as const;

test('a rule that is turned off no longer hides another on the same property', () => {
  const both = configOf('anthropic claude-opus-4-6', { thinking: { ...on, budget_tokens: 500 } });
  expect(summariesOf(both)).toEqual(['error budget-out-of-range /thinking/budget_tokens']);
  expect(summariesOf(both, without('budget-out-of-range'))).toEqual([
    'warning deprecated-field /thinking/budget_tokens',
  ]);
});

test('nor does it hide the problems that follow from its own', () => {
  const body = chat('kimi-k2.6', { enable_thinking: false, temperature: 0.6 });
  expect(summariesOf(body, { url: URLS.kimi })).toEqual(['error foreign-field /enable_thinking']);
  expect(summariesOf(body, { url: URLS.kimi, ...without('foreign-field') })).toEqual([
    'error refused-sampling /temperature',
  ]);
});
