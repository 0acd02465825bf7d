import { bindSwitch } from '../../protocols/binding';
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
  ],
};
