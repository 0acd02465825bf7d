import type { Dialect } from '../types';

export const generic: Dialect = {
  id: 'generic',
  name: 'a generic host',
  // It may be one, so nothing that a maker refuses is certain here.
  kind: 'gateway',
  hosts: [],
  keyVariable: 'LLM_API_KEY',
  servesAnyModel: true,
  endpoints: {
    'openai-completions': {},
    'openai-responses': { hidesThinking: true },
    'anthropic-messages': { effortWithoutThinking: 'max' },
    gemini: { hidesThinking: true },
    'bedrock-converse': { baseUrl: 'https://bedrock-runtime.us-east-1.amazonaws.com' },
    'cohere-chat': { baseUrl: 'https://api.cohere.com' },
    'ollama-chat': {},
    dashscope: {},
    'gemini-interactions': { hidesThinking: true },
  },
  families: [],
};
