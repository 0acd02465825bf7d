import { describe, test } from 'vitest';
import { checkFindings, checkFix } from '../../lint/checks';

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
            "claude-haiku-4-5":  { "options": { "thinking": { "type": "enabled", "budget_tokens": 2000 } } },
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
        ^^^^^^^^^^ warning retired-model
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
