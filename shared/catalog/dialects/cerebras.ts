import { EFFORTS } from '../../protocols/capabilities';
import type { Dialect, Family } from '../types';

const catalogue: Omit<Family, 'ids'> = {
  hosted: true,
  source: '@earendil-works/pi-ai 1.11.0',
  checked: '2027-01-02',
  confidence: 'peer',
};

export const cerebras: Dialect = {
  id: 'cerebras',
  name: 'Cerebras',
  kind: 'cloud',
  hosts: ['api.cerebras.ai'],
  keyVariable: 'CEREBRAS_API_KEY',
  names: { litellm: ['cerebras'], continue: ['cerebras'], opencode: ['cerebras'] },
  endpoints: {
    'openai-completions': {
      baseUrl: 'https://api.cerebras.ai/v1',
      ownFields: ['reasoning_format', 'clear_thinking'],
    },
  },
  families: [
    { ids: ['gpt-oss-120b'], thinking: 'always', efforts: ['low', 'medium', 'high'], ...catalogue },
    { ids: ['qwen-3.8-27b'], thinking: 'optional', efforts: ['low', 'medium', 'high'], ...catalogue },
    { ids: ['inkling-2-small'], thinking: 'optional', efforts: EFFORTS, ...catalogue },
  ],
};
