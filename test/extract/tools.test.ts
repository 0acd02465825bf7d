import { describe, test } from 'vitest';
import { checkFindings, checkFix } from '../lint/checks';

describe('LiteLLM', () => {
  test('judges what the proxy would send', () => {
    checkFindings(
      'config.yaml',
      `
      model_list:
        - litellm_params: { model: deepseek/deepseek-v4-pro, reasoning_effort: none, temperature: 0.2 }
        - litellm_params: { model: deepseek/deepseek-v4-pro, reasoning_effort: medium }
                                                             ^^^^^^^^^^^^^^^^^^^^^^^^ warning effort-alias
        - litellm_params: { model: moonshot/kimi-k3, temperature: 0.2 }
                                                     ^^^^^^^^^^^^^^^^ warning refused-sampling
        - litellm_params: { model: moonshot/kimi-k3, temperature: 0.2, additional_drop_params: [temperature] }
        - litellm_params:
            model: openai/qwen3.7-max-preview
            api_base: https://dashscope-intl.aliyuncs.com/compatible-mode/v1
            extra_body: { enable_thinking: false }
                          ^^^^^^^^^^^^^^^^^^^^^^ error cannot-disable-thinking
        - litellm_params: { model: anthropic/claude-haiku-4-5, reasoning_effort: high, max_tokens: 8000 }
        - litellm_params: { model: claude-opus-4-8, thinking: { type: enabled, budget_tokens: 2000 } }
                                                                               ^^^^^^^^^^^^^^^^^^^ warning unsupported-budget
        - litellm_params: { model: openai/gpt-5.1, reasoning_effort: { effort: high, summary: detailed } }
        - litellm_params: { model: anthropic/claude-opus-4-6, reasoning_effort: high, temperature: 0.2 }
                                                                                      ^^^^^^^^^^^^^^^^ error refused-sampling
        - litellm_params: { model: volcengine/ep-1, extra_body: { enable_thinking: false } }
        - litellm_params: { model: gemini/gemini-2.5-flash, reasoning_effort: low }
        - litellm_params: { model: gpt-5-pro, max_tokens: 900, api_key: os.environ/KEY }
        - litellm_params: { model: deepseek/deepseek-chat }
                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning retired-model
        - litellm_params: { model: openai/deepseek-chat, api_base: "https://llm.example.test" }
        - litellm_params: { model: openai/kimi-k3, api_base: os.environ/BASE, temperature: 0.2 }
        - litellm_params: { model: moonshot/kimi-k2.6, tool_choice: required }
        - litellm_params: { model: openai/gpt-4o, litellm_credential_name: gw, extra_body: { enable_thinking: false } }
        - litellm_params: { model: bedrock/kimi-k3, temperature: 0.2 }
        - litellm_params: { model: "deepseek/*", thinking: { type: disabled } }`,
    );
  });

  test('drop_params makes a refusal uncertain', () => {
    checkFindings(
      'config.yaml',
      `
      litellm_settings: { drop_params: true }
      model_list:
        - litellm_params: { model: openai/gpt-5, temperature: 0 }
                                                 ^^^^^^^^^^^^^^ warning refused-sampling`,
    );
  });

  test('a fix keeps the prefix, and puts a vendor’s field in extra_body', () => {
    const entry = (rest: string) => `model_list:\n  - litellm_params:\n      model: deepseek/${rest}\n`;
    checkFix(
      'config.yaml',
      entry('deepseek-chat'),
      entry('deepseek-flash\n      extra_body:\n        thinking:\n          type: disabled'),
    );
  });
});

describe('Continue', () => {
  const file = (entries: string) => `\n      schema: v1\n      models:${entries}`;

  test('judges what the provider would send', () => {
    checkFindings(
      'config.yaml',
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

describe('opencode', () => {
  test('version 1 merges model, variant and agent', () => {
    checkFindings(
      'settings.jsonc',
      `
      { "model": "deepseek/deepseek-reasoner",
        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning retired-model
        "provider": {
          "bailian": { "npm": "@ai-sdk/openai-compatible",
            "options": { "baseURL": "https://dashscope.aliyuncs.com/compatible-mode/v1", "apiKey": "{env:KEY}" },
            "models": { "big": { "id": "qwen3.8-max", "options": { "reasoningEffort": "high" },
                                                                   ^^^^^^^^^^^^^^^^^^^^^^^^^ warning effort-alias
              "variants": { "a": { "preserveThinking": true }, "b": { "reasoningEffort": "low" }, "c": { "disabled": true, "thinking": 1 } } } } },
                                   ^^^^^^^^^^^^^^^^^^ warning foreign-field
          "anthropic": { "models": {
            "claude-haiku-4-5": { "options": { "thinking": { "type": "enabled", "budgetTokens": 2000 } } },
            "claude-sonnet-4-5": { "options": { "thinking": { "type": "enabled", "budget_tokens": 2000 } } },
                                                                                 ^^^^^^^^^^^^^^^ warning foreign-field
            "claude-opus-4-8": { "options": { "thinking": { "type": "enabled", "budgetTokens": 2000 } } } } },
                                                                               ^^^^^^^^^^^^^^^^^^^^ warning unsupported-budget
          "google": { "models": { "gemini-3.8-flash": { "options": { "thinkingConfig": { "thinkingLevel": "low" } } } } },
          "own": { "npm": "@ai-sdk/openai-compatible", "options": { "baseURL": "{env:URL}" }, "models": { "kimi-latest": {} } } },
        "agent": { "plan": { "model": "moonshotai/kimi-k3", "temperature": 0.1, "prompt": "Plan." } } }
                                                            ^^^^^^^^^^^^^^^^^^ warning refused-sampling`,
    );
  });

  test('a variant outranks its agent, and a model with a URL of its own is left alone', () => {
    checkFindings(
      'opencode.json',
      `
      { "provider": { "deepseek": { "models": {
          "deepseek-flash": { "variants": { "plain": { "thinking": { "type": "disabled" } } } },
          "deepseek-chat": { "provider": { "api": "https://llm.example.test" } } } } },
        "agent": {
          "a": { "model": "deepseek/deepseek-flash", "variant": "plain", "thinking": { "type": "enabled" }, "temperature": 0 },
          "b": { "model": "deepseek/deepseek-chat" } } }`,
    );
  });

  test('a variant’s effort replaces the model’s, though one of them is the off switch', () => {
    checkFindings(
      'opencode.json',
      `
      { "provider": { "openai": { "models": {
        "gpt-5.5": { "options": { "reasoningEffort": "high" }, "variants": { "a": { "reasoningEffort": "none" } } },
        "gpt-5.4": { "options": { "reasoningEffort": "none" }, "variants": { "a": { "reasoningEffort": "high" } } } } } } }`,
    );
  });

  test('version 2 maps a built-in vendor’s fields from camel case', () => {
    checkFindings(
      'opencode.json',
      `
      { "providers": { "alibaba": { "models": {
        "qwen-plus": { "settings": { "enableThinking": true }, "body": { "thinking_budget": 4096 } },
        "qwq-plus": { "settings": { "enableThinking": false } } } } } }
                                    ^^^^^^^^^^^^^^^^^^^^^^^ warning cannot-disable-thinking`,
    );
  });

  test('version 2 merges provider, model and variant', () => {
    checkFindings(
      'opencode.json',
      `
      { "providers": { "moonshotai": { "body": { "thinking": { "type": "disabled" } }, "models": {
        "kimi-k2.6": { "variants": [{ "id": "deep", "body": { "thinking": { "type": "enabled", "keep": "some" } } }] },
                                                                                               ^^^^^^^^^^^^^^ error invalid-value
        "kimi-k2.7-code": {} } } } }
        ^^^^^^^^^^^^^^^^ error cannot-disable-thinking`,
    );
  });

  test('a fix uses the AI SDK’s names, and keeps a model’s key', () => {
    const file = (model: string) => `{ "provider": { "deepseek": { "models": { ${model} } } } }`;
    checkFix(
      'opencode.json',
      file('"deepseek-flash": { "options": { "reasoningEffort": "xhigh" } }'),
      file('"deepseek-flash": { "options": { "reasoningEffort": "high" } }'),
    );
    checkFix('opencode.json', file('"deepseek-reasoner": {}'), file('"deepseek-reasoner": {"id": "deepseek-flash"}'));
  });
});

describe('Orion-X', () => {
  const file = (type: string, inner: string) =>
    `{ "provider": { "tts": { "type": "openai", "openai": { "dialect": "kimi", "model": "kimi-latest" } },\n"llm": { "type": "${type}", "openai": {\n${inner} } } } }`;

  test('the parent’s type is the adapter', () => {
    const inner = '"dialect": "qwen", "model": "qwen3.7-plus", "thinking": {\n"budget_tokens": 900 }';
    checkFindings('voicebot.json', file('openai', inner));
    checkFindings('voicebot.json', `${file('openai-responses', inner)}\n^^^^^^^^^^^^^^^^^^^^ error unsupported-budget`);
  });

  test('empty values are unset, and an unknown gateway or model is no fault', () => {
    checkFindings(
      'voicebot.json',
      file(
        'openai',
        '"dialect": "", "base_url": "https://llm.example.test", "model": "m", "max_output_tokens": 0, "thinking": { "mode": "enabled", "effort": "" }',
      ),
    );
    checkFindings(
      'voicebot.json',
      file('openai', '"dialect": "kimi", "model": "kimi-k9", "thinking": { "mode": "enabled" }'),
    );
  });

  test('its options are raw fields', () => {
    const inner = '"dialect": "kimi", "model": "kimi-k3", "options": {\n"top_p": 0.2 }';
    checkFindings('voicebot.json', `${file('openai', inner)}\n^^^^^^^^^^^^ error refused-sampling`);
  });

  test('a fix uses its own names', () => {
    const inner = (limit: number) =>
      `"base_url": "https://api.deepseek.com", "model": "deepseek-flash", "max_output_tokens": ${limit}`;
    checkFix('voicebot.json', file('openai', inner(999_999)), file('openai', inner(393_216)));
  });
});
