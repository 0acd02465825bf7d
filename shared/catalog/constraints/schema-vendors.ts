// The vendors that a schema is checked against before any is chosen.

import type { AdapterId } from '../../protocols/registry';

export interface SchemaVendor {
  id: string;
  name: string;
  dialect: string;
  adapter: AdapterId;
  /** Every schema is sent in strict mode. Otherwise only one that asks for it is. */
  isStrict?: boolean;
}

export const SCHEMA_VENDORS: readonly SchemaVendor[] = [
  { id: 'openai', name: 'OpenAI', dialect: 'openai', adapter: 'openai-completions' },
  { id: 'anthropic', name: 'Anthropic', dialect: 'anthropic', adapter: 'anthropic-messages' },
  { id: 'google', name: 'Gemini', dialect: 'google', adapter: 'gemini' },
  { id: 'bedrock', name: 'Amazon Bedrock', dialect: 'bedrock', adapter: 'bedrock-converse' },
  { id: 'deepseek', name: 'DeepSeek', dialect: 'deepseek', adapter: 'openai-completions' },
  { id: 'kimi', name: 'Moonshot', dialect: 'kimi', adapter: 'openai-completions' },
  { id: 'openai-strict', name: 'OpenAI', dialect: 'openai', adapter: 'openai-completions', isStrict: true },
  { id: 'anthropic-strict', name: 'Anthropic', dialect: 'anthropic', adapter: 'anthropic-messages', isStrict: true },
];
