import { asTexts, defineMessages } from '../../base/message';
import type { Dialect } from '../types';

const texts = asTexts(defineMessages('generic-host', { name: 'a generic host' }));

export const generic: Dialect = {
  id: 'generic',
  get name(): string {
    return texts.name();
  },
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
