import { describe, test } from 'vitest';
import { checkFindings, checkFix, WITH_RETIRED_MODELS } from '../../lint/checks';

describe('Continue', () => {
  const file = (entries: string) => `\n      schema: v1\n      models:${entries}`;

  test('judges what the provider would send', () => {
    checkFindings(
      { filename: 'config.yaml', ...WITH_RETIRED_MODELS },
      file(`
        - { provider: moonshot, model: kimi-k2.6, defaultCompletionOptions: { reasoning: false } }
                                                                              ^^^^^^^^^^^^^^^^ warning dropped-option
        - provider: moonshot
          model: kimi-k2.6
          defaultCompletionOptions: { reasoning: false, temperature: 0.6 }
          requestOptions: { extraBodyProperties: { thinking: { type: disabled } } }
        - { provider: openai, model: gpt-4o, defaultCompletionOptions: { reasoning: false } }
        - { provider: openai, model: gpt-5.1, defaultCompletionOptions: { reasoning: true } }
        - { provider: openai, model: gpt-5.1, defaultCompletionOptions: { reasoning: false } }
                                                                          ^^^^^^^^^^^^^^^^ warning dropped-option
        - { provider: ollama, model: qwen3, defaultCompletionOptions: { reasoning: false } }
        - { provider: anthropic, model: claude-haiku-4-5, defaultCompletionOptions: { reasoning: true } }
        - provider: anthropic
          model: claude-haiku-4-5
          defaultCompletionOptions: { reasoning: true, reasoningBudgetTokens: 500 }
                                                       ^^^^^^^^^^^^^^^^^^^^^^^^^^ error budget-out-of-range
        - provider: anthropic
          model: claude-opus-4-7
          defaultCompletionOptions: { reasoning: true, reasoningBudgetTokens: 4000 }
                                      ^^^^^^^^^^^^^^^ error unsupported-budget
        - provider: openai
          model: deepseek-chat
          apiBase: https://llm.example.test/v1
          apiKey: \${{ secrets.KEY }}
          defaultCompletionOptions: { reasoning: false }
        - { provider: deepseek, model: deepseek-flash, defaultCompletionOptions: { reasoningEffort: low } }
                                                                                   ^^^^^^^^^^^^^^^^^^^^ warning dropped-option
        - uses: acme/block`),
    );
  });

  test('a fix sends the vendor’s own switch', () => {
    const entry = (rest: string) =>
      file(`\n        - provider: deepseek\n          model: deepseek-flash\n          ${rest}`);
    checkFix(
      'config.yaml',
      entry('defaultCompletionOptions: { reasoning: false }'),
      entry(
        'requestOptions:\n            extraBodyProperties:\n              thinking:\n                type: disabled',
      ),
    );
  });
});
