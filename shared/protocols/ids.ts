export const ADAPTER_IDS = [
  'openai-completions',
  'openai-responses',
  'anthropic-messages',
  'gemini',
  'bedrock-converse',
  'cohere-chat',
  'ollama-chat',
] as const;

export type AdapterId = (typeof ADAPTER_IDS)[number];
