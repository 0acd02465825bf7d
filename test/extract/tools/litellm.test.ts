import { describe, test } from 'vitest';
import { checkFindings, checkFix } from '../../lint/checks';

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
        - litellm_params: { model: openai/gpt-6.1-sol, reasoning_effort: high, tools: [{ type: function, function: { name: a } }] }
                                                       ^^^^^^^^^^^^^^^^^^^^^^ warning tools-with-thinking
        - litellm_params: { model: anthropic/claude-opus-4-6, reasoning_effort: high, temperature: 0.2 }
                                                                                      ^^^^^^^^^^^^^^^^ error refused-sampling
        - litellm_params: { model: volcengine/ep-1, extra_body: { enable_thinking: false } }
        - litellm_params: { model: gemini/gemini-2.5-flash-lite, reasoning_effort: low }
        - litellm_params: { model: gpt-5.4-pro, max_tokens: 900, api_key: os.environ/KEY }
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

  test('a cloud gets its own dates and the maker’s checks', () => {
    checkFindings(
      'config.yaml',
      `
      model_list:
        - litellm_params: { model: azure/gpt-5.5, api_base: os.environ/BASE, temperature: 0 }
                                                                             ^^^^^^^^^^^^^^ error refused-sampling
        - litellm_params: { model: azure/gpt-5.1, api_base: "https://acme.openai.azure.com/", api_version: preview }
        - litellm_params: { model: azure/house-chat, temperature: 0 }
        - litellm_params: { model: bedrock/converse/us.anthropic.claude-opus-4-8, temperature: 0.2 }
                                                                                  ^^^^^^^^^^^^^^^^ error refused-sampling
        - litellm_params: { model: bedrock/us.amazon.nova-pro-v1:0, temperature: 0.2, aws_region_name: us-east-1 }
        - litellm_params: { model: vertex_ai/claude-opus-4-8, temperature: 0.2, vertex_project: acme }
                                                              ^^^^^^^^^^^^^^^^ error refused-sampling
        - litellm_params: { model: vertex_ai/gemini-1.5-pro }
                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning retired-model
        - litellm_params: { model: ollama_chat/qwen3:32b, api_base: "http://gpu:11434", think: false, num_ctx: 8192 }`,
    );
  });

  test('drop_params makes a refusal uncertain', () => {
    checkFindings(
      'config.yaml',
      `
      litellm_settings: { drop_params: true }
      model_list:
        - litellm_params: { model: openai/gpt-5.5, temperature: 0 }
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
