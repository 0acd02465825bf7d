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

  test('reports the temperature that it lowers, and reads a self-hosted server at any URL', () => {
    checkFindings(
      'config.yaml',
      file(`
        - { provider: minimax, model: MiniMax-M2.7, defaultCompletionOptions: { temperature: 2.5 } }
                                                                                ^^^^^^^^^^^^^^^^ warning dropped-option
        - { provider: minimax, model: MiniMax-M2.7, defaultCompletionOptions: { temperature: 1 } }
        - provider: vllm
          model: Qwen/Qwen3-8B
          apiBase: http://gpu-box:9000/v1
          requestOptions: { extraBodyProperties: { enable_thinking: false } }
                                                   ^^^^^^^^^^^^^^^ warning foreign-field`),
    );
  });

  test('reads the older config.json, whose top-level options every model inherits', () => {
    checkFindings(
      'config.json',
      `
      { "completionOptions": { "temperature": 0.2 }, "models": [
        { "title": "A", "provider": "moonshot", "model": "kimi-k3", "completionOptions": { "temperature": 0.3 } },
                                                                                           ^^^^^^^^^^^^^^^^^^ error refused-sampling
        { "title": "B", "provider": "moonshot", "model": "kimi-k3" },
                                                ^^^^^^^^^^^^^^^^^^ error refused-sampling
        { "title": "C", "provider": "moonshot", "model": "kimi-k3", "completionOptions": { "temperature": 1 } },
        { "title": "D", "provider": "anthropic", "model": "claude-haiku-4-5" }
      ] }`,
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
