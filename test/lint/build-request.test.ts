import { describe, expect, test } from 'vitest';
import { buildRequest } from '../../shared';
import { summariesOf, WITH_RETIRED_MODELS } from './checks';
import { configOf, MESSAGES, off, on, RESPONSES } from './inputs';

describe('a config that works', () => {
  test.each([
    [
      'deepseek deepseek-flash',
      { thinking: { ...on, effort: 'low' } },
      { thinking: { type: 'enabled' }, reasoning_effort: 'low' },
    ],
    ['deepseek deepseek-flash', { thinking: { mode: 'default', effort: null }, top_p: 0.97 }, { top_p: 0.97 }],
    [
      'deepseek deepseek-v4-pro',
      { thinking: off, temperature: 0, tool_choice: 'required' },
      { thinking: { type: 'disabled' }, temperature: 0, tool_choice: 'required' },
    ],
    [`deepseek deepseek-flash ${RESPONSES}`, { thinking: on, tool_choice: 'required' }, { tool_choice: 'required' }],
    [
      `deepseek deepseek-flash ${MESSAGES}`,
      { thinking: { ...on, effort: 'max' } },
      { thinking: { type: 'enabled' }, output_config: { effort: 'max' } },
    ],
    ['minimax MiniMax-M3', { thinking: on }, { thinking: { type: 'adaptive' }, reasoning_split: true }],
    ['minimax MiniMax-M2', { extra_fields: { reasoning_split: false } }, { reasoning_split: false }],
    ['minimax MiniMax-M4', { thinking: { ...on, effort: 'xhigh' } }, { reasoning_effort: 'xhigh' }],
    [
      'qwen qwen3.6-plus',
      { thinking: { ...on, budget_tokens: 900, preserve_history: 'all' } },
      { enable_thinking: true, thinking_budget: 900, preserve_thinking: true },
    ],
    ['qwen qwen3-8b', {}, { stream: true }],
    ['qwen qwen3-8b', { thinking: off }, { enable_thinking: false }],
    ['qwen kimi-k2.6', { thinking: on }, { enable_thinking: true }],
    [`qwen qwen3.8-max ${RESPONSES}`, { thinking: off }, { reasoning: { effort: 'none' } }],
    [
      'kimi kimi-k3',
      { thinking: { ...on, effort: 'low', preserve_history: 'all' }, temperature: 1 },
      { reasoning_effort: 'low' },
    ],
    [
      'kimi kimi-k2.6',
      { thinking: { ...on, preserve_history: 'all' } },
      { thinking: { type: 'enabled', keep: 'all' } },
    ],
    ['kimi kimi-k2.6', { thinking: off, temperature: 0.6 }, { thinking: { type: 'disabled' } }],
    ['glm glm-5.4', { thinking: { preserve_history: 'none' } }, { thinking: { clear_thinking: true } }],
    [
      'openai gpt-5.1',
      { thinking: { ...on, effort: 'low' }, max_tokens: 99 },
      { reasoning_effort: 'low', max_completion_tokens: 99 },
    ],
    [
      `openai gpt-5.6 ${RESPONSES}`,
      { thinking: { preserve_history: 'none', expose_summary: true } },
      { reasoning: { summary: 'auto', context: 'current_turn' } },
    ],
    [
      'anthropic claude-opus-5',
      { thinking: { ...off, effort: 'low' } },
      { thinking: { type: 'disabled' }, output_config: { effort: 'low' } },
    ],
    [
      'anthropic claude-opus-5-5',
      { thinking: { expose_summary: true } },
      { thinking: { type: 'adaptive', display: 'summarized' } },
    ],
    [
      'anthropic claude-haiku-4-5',
      { thinking: { budget_tokens: 1024, expose_summary: true } },
      { thinking: { type: 'enabled', budget_tokens: 1024 } },
    ],
    [
      'anthropic claude-opus-4-8',
      { tool_choice: { type: 'function', function: { name: '$&' } } },
      { tool_choice: { type: 'tool', name: '$&' } },
    ],
    [
      'google gemini-3.5-flash',
      { thinking: { effort: 'low' }, top_p: 0.5, extra_fields: { generationConfig: { topK: 3 } } },
      { generationConfig: { thinkingConfig: { thinkingLevel: 'LOW' }, topP: 0.5, topK: 3 } },
    ],
    [
      'google gemini-2.5-flash openai-completions',
      { thinking: { budget_tokens: 64 } },
      { extra_body: { google: { thinking_config: { thinking_budget: 64 } } } },
    ],
    ['groq openai/gpt-oss-20b', { dialect_options: { reasoning_format: 'parsed' } }, { reasoning_format: 'parsed' }],
    ['xai grok-4.3', { thinking: { effort: 'xhigh' } }, { reasoning_effort: 'xhigh' }],
    ['openrouter acme/tide', { thinking: { budget_tokens: 500 } }, { reasoning: { max_tokens: 500 } }],
    ['vllm tide', { thinking: off }, { chat_template_kwargs: { enable_thinking: false } }],
    [
      'ollama tide',
      { thinking: { ...on, effort: 'high' }, max_tokens: 9 },
      { think: 'high', options: { num_predict: 9 } },
    ],
    ['generic tide', { extra_fields: { enable_thinking: false } }, { enable_thinking: false }],
    [
      'generic tide bedrock-converse',
      { max_tokens: 9, tool_choice: 'required' },
      { inferenceConfig: { maxTokens: 9 }, toolConfig: { toolChoice: { any: {} } } },
    ],
    [
      'generic tide cohere-chat',
      { thinking: { ...on, budget_tokens: 9 }, top_p: 0.5 },
      { thinking: { type: 'enabled', token_budget: 9 }, p: 0.5 },
    ],
  ])('%s %j', (target, rest, wire) => {
    expect(summariesOf(configOf(target, rest), WITH_RETIRED_MODELS)).toEqual([]);
    const { model, ...fields } = buildRequest(configOf(target, rest)).body;
    expect(fields).toEqual(wire);
    expect(model).toBe(/google \S+$|bedrock/.test(target) ? undefined : target.split(' ')[1]);
  });
});

describe('buildRequest refuses', () => {
  test.each([
    [{ dialect: 'kimi', model: 'kimi-k9', thinking: off }, 'unknown-model'],
    [{ dialect: 'kimi', model: '${MODEL}', thinking: off }, 'invalid-value'],
    [{ dialect: 'kimi', model: 'kimi-k2.6', thinking: { mode: '${MODE}' } }, 'invalid-value'],
    [{ dialect: 'kimi' }, 'invalid-value'],
  ])('%j', (config, code) => {
    expect(() => buildRequest(config as never)).toThrow(
      expect.objectContaining({ name: 'UnsupportedOptionError', findings: [expect.objectContaining({ code })] }),
    );
  });
});

test('extra fields are sent whole, however large, and __proto__ is plain data', () => {
  const config = JSON.parse('{"dialect":"vllm","model":"m","extra_fields":{"__proto__":{"polluted":1},"stop":null}}');
  config.extra_fields.ids = Array.from({ length: 150_000 }, (_, index) => index);
  const { body } = buildRequest(config);
  expect(Object.keys(body)).toEqual(['model', '__proto__', 'ids']);
  expect(body.ids).toHaveLength(150_000);
  expect({}).not.toHaveProperty('polluted');
});

test('vLLM takes the switch that a listed model’s template reads', () => {
  const { body } = buildRequest({ dialect: 'vllm', model: 'deepseek-ai/DeepSeek-V3.1', thinking: { mode: 'enabled' } });
  expect(body.chat_template_kwargs).toEqual({ thinking: true });
});
