import { bindSwitch } from '../../protocols/binding';
import { peer } from '../retirements/table';
import type { Dialect } from '../types';

const baseUrl = 'https://ark.cn-beijing.volces.com/api/v3';
const mode = bindSwitch('thinking.type', 'enabled', 'disabled', { also: [['auto', 'default']] });

export const doubao: Dialect = {
  id: 'doubao',
  name: 'Volcengine Doubao',
  hosts: ['ark.cn-beijing.volces.com'],
  keyVariable: 'ARK_API_KEY',
  names: { litellm: ['volcengine'] },
  endpoints: {
    'openai-completions': { baseUrl, bindings: [mode], refuses: ['effort-while-off'] },
    'openai-responses': { baseUrl, bindings: [mode], unconfirmed: true },
  },
  families: [
    {
      ids: ['doubao-seed-2-1-pro-260628'],
      thinking: 'on',
      efforts: ['low', 'medium', 'high', 'xhigh', 'max'],
      aliases: { none: 'off', minimal: 'off' },
      unverified: ['efforts'],
      source: 'https://github.com/anomalyco/models.dev',
      checked: '2027-01-02',
      confidence: 'peer',
    },
    {
      ids: `2-2-turbo-261215 2-1-pro-260915 2-1-lite-260915 2-1-turbo-260628 2-0-pro-260215 2-0-lite-260428
        2-0-mini-260428 evolving`
        .split(/\s+/)
        .map((id) => `doubao-seed-${id}`),
      ...peer('https://github.com/anomalyco/models.dev'),
    },
  ],
};
