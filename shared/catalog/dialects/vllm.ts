import { bind, bindSwitch } from '../../protocols/binding';
import type { Dialect } from '../types';

const baseUrl = 'http://localhost:8000/v1';

// The switch's name depends on the model's chat template.
const ENABLE_THINKING = bindSwitch('chat_template_kwargs.enable_thinking', true, false);
const THINKING = bindSwitch('chat_template_kwargs.thinking', true, false);

export const vllm: Dialect = {
  id: 'vllm',
  name: 'vLLM',
  kind: 'local',
  hosts: [],
  keyVariable: 'VLLM_API_KEY',
  names: { litellm: ['hosted_vllm'], continue: ['vllm'] },
  servesAnyModel: true,
  endpoints: {
    'openai-completions': {
      baseUrl,
      laxConversation: true,
      ownFields: ['include_reasoning'],
      bindings: [ENABLE_THINKING, THINKING, bind('budget', 'thinking_token_budget')],
    },
    'openai-responses': { baseUrl, unconfirmed: true },
    'anthropic-messages': { baseUrl: 'http://localhost:8000', unconfirmed: true },
  },
  families: [
    {
      ids: ['deepseek-ai/DeepSeek-V3.1', 'ibm-granite/granite-3.2-8b-instruct'],
      adapters: ['openai-completions'],
      hosted: true,
      thinking: 'off',
      bindings: [THINKING, ENABLE_THINKING],
      source: 'https://docs.vllm.ai/en/v0.26.0/features/reasoning_outputs/',
      checked: '2027-01-02',
      confidence: 'vendor',
    },
  ],
};
