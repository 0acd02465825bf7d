import type { Dialect } from '../types';

const host = 'http://localhost:11434';

export const ollama: Dialect = {
  id: 'ollama',
  name: 'Ollama',
  kind: 'local',
  hosts: ['*:11434', 'ollama.com'],
  keyVariable: 'OLLAMA_API_KEY',
  names: { litellm: ['ollama', 'ollama_chat'], continue: ['ollama'] },
  servesAnyModel: true,
  endpoints: {
    'ollama-chat': { baseUrl: host },
    'openai-completions': { baseUrl: `${host}/v1`, laxConversation: true },
    'openai-responses': { baseUrl: `${host}/v1`, laxConversation: true, unconfirmed: true },
    'anthropic-messages': { baseUrl: host, laxConversation: true, unconfirmed: true },
  },
  families: [
    {
      ids: ['gpt-oss', 'gpt-oss:latest', 'gpt-oss:20b', 'gpt-oss:120b'],
      hosted: true,
      thinking: 'always',
      efforts: ['low', 'medium', 'high'],
      defaultEffort: 'medium',
      source: 'https://github.com/ollama/ollama/blob/main/docs/capabilities/thinking.mdx',
      checked: '2027-01-02',
      confidence: 'vendor',
    },
  ],
};
