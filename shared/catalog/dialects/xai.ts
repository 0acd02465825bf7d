import type { Capabilities } from '../../protocols/capabilities';
import type { Dialect, Endpoint, Provenance } from '../types';

const docs: Provenance = { source: '@ai-sdk/xai 5.0.43', checked: '2027-01-02', confidence: 'peer' };

const endpoint: Endpoint = { baseUrl: 'https://api.x.ai/v1', budget: false };
const threeLevels: Capabilities = { efforts: ['low', 'medium', 'high'], doubtfulEfforts: ['xhigh'] };

export const xai: Dialect = {
  id: 'xai',
  name: 'xAI',
  hosts: ['api.x.ai', '*.api.x.ai'],
  keyVariable: 'XAI_API_KEY',
  endpoints: { 'openai-completions': endpoint, 'openai-responses': endpoint },
  families: [
    {
      ids: ['grok-4.7', 'grok-4.6'],
      thinking: 'always',
      efforts: ['low', 'medium', 'high', 'xhigh'],
      defaultEffort: 'high',
      ...docs,
    },
    { ids: ['grok-4.5'], thinking: 'always', ...threeLevels, defaultEffort: 'high', ...docs },
    { ids: ['grok-4.3'], thinking: 'optional', ...threeLevels, ...docs },
    { ids: ['grok-4.20-reasoning'], thinking: 'always', efforts: [], ...docs },
    { ids: ['grok-4.20-non-reasoning'], thinking: 'never', efforts: [], ...docs },
  ],
};
