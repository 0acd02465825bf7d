import { describe, expect, test } from 'vitest';
import { faultsOf, only } from '../../responses/read';
import { chunk, completion, sse } from '../../responses/wire';

describe('token counts', () => {
  const counts = { prompt_tokens: 3, completion_tokens: 2, total_tokens: 5 };
  test.each([
    [counts, { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 }],
    [counts, {}],
    [{ prompt_tokens: 3 }, { completion_tokens: 2 }],
  ])('%j, then %j', (first, last) => {
    const { usage } = only(sse([chunk({ content: 'a' }, null, { usage: first }), chunk({}, 'stop', { usage: last })]));
    expect(usage).toEqual({ input_tokens: 3, output_tokens: 2, total_tokens: 5 });
  });

  test('signed thinking may stand only in the total', () => {
    const usage = { ...counts, total_tokens: 50 };
    const signed = completion({ content: 'a', extra_content: { google: { thought_signature: 'c2ln' } } }, 'stop', {
      usage,
    });
    expect(only(signed)).toMatchObject({ usage: { output_tokens: 47, reasoning_tokens: 45 }, findings: [] });
    expect(faultsOf(only(completion({ content: 'a' }, 'stop', { usage })))).toEqual(['usage-inconsistent']);
  });
});
