import { EFFORTS } from '../../protocols/capabilities';
import { peer, table } from '../retirements/table';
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
  retirements: table(peer('Cerebras’s deprecations page, as third parties quote it'), [
    ['2026-05-27', 'llama3.1-8b qwen-3-235b-a22b-instruct-2507', 'gpt-oss-120b'],
    ['2026-02-16', 'llama-3.3-70b qwen-3-32b', 'gpt-oss-120b'],
  ]),
};
