import { retirements } from '../retirements/mistral';
import type { Dialect, Provenance } from '../types';

const catalogue: Provenance = { source: '@ai-sdk/mistral 4.0.93', checked: '2027-01-02', confidence: 'peer' };

export const mistral: Dialect = {
  id: 'mistral',
  name: 'Mistral',
  hosts: ['api.mistral.ai'],
  keyVariable: 'MISTRAL_API_KEY',
  ownIds: /^open-|-2\d{3}$/,
  names: { litellm: ['mistral'], continue: ['mistral'], opencode: ['mistral'] },
  endpoints: { 'openai-completions': { baseUrl: 'https://api.mistral.ai/v1', budget: false } },
  families: [
    { ids: ['mistral-5-flash', 'mistral-5-nano'], thinking: 'always', efforts: ['low', 'high', 'max'], ...catalogue },
    { ids: ['mistral-large-4'], thinking: 'always', efforts: ['low', 'medium', 'high'], ...catalogue },
    {
      ids: [
        'mistral-medium-latest',
        'mistral-medium-2604',
        'mistral-small-latest',
        'mistral-small-2603',
        'magistral-medium-latest',
      ],
      thinking: 'optional',
      efforts: ['high'],
      ...catalogue,
    },
  ],
  retirements,
};
