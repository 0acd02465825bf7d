import { defineMessages } from '../../base/message';
import { bind, bindSwitch } from '../../protocols/binding';
import type { Capabilities, Limit } from '../../protocols/capabilities';
import type { Dialect, Provenance } from '../types';

const messages = defineMessages('minimax', {
  reasoningSplit: 'Returns thinking in its own field instead of in `<think>` tags in the answer.',
});

const reference: Provenance = {
  source: 'https://platform.minimax.io/docs/api-reference/text-anthropic-api',
  checked: '2027-01-02',
  confidence: 'vendor',
};
const catalogue: Provenance = { source: '@ai-sdk/minimax 3.0.89', checked: '2027-01-02', confidence: 'peer' };

const output = (max: number): Limit[] => [{ of: ['max_tokens'], only: [1, max], otherwise: 'refused' }];

const capSeverity: Capabilities = {
  thinking: 'always',
  efforts: ['low', 'medium', 'high', 'xhigh', 'max'],
  defaultEffort: 'max',
  budget: false,
  fixedOptions: { reasoning_split: true },
  refuses: ['off', 'effort'],
};
const m2: Capabilities = { thinking: 'always', efforts: [], budget: false };
const replay: Capabilities['replay'] = { scope: 'current-loop', otherwise: 'degraded' };

export const minimax: Dialect = {
  id: 'minimax',
  name: 'MiniMax',
  hosts: ['api.minimax.io', 'api.minimaxi.com', 'api.minimax.cn'],
  keyVariable: 'MINIMAX_API_KEY',
  endpoints: {
    'openai-completions': {
      baseUrl: 'https://api.minimax.io/v1',
      replay,
      bindings: [
        bindSwitch('thinking.type', 'adaptive', 'disabled', { otherValues: 'doubtful' }),
        bind('option:reasoning_split', 'reasoning_split', {
          schema: {
            type: 'boolean',
            description: messages.reasoningSplit(),
          },
          preset: true,
        }),
      ],
    },
    'openai-responses': { baseUrl: 'https://api.minimax.io/v1' },
    'anthropic-messages': {
      baseUrl: 'https://api.minimax.io/anthropic',
      replay,
      limits: [
        { of: ['temperature'], only: [0, 2], otherwise: 'refused' },
        { of: ['top_k'], otherwise: 'ignored' },
      ],
    },
  },
  families: [
    { ids: ['MiniMax-M4', 'MiniMax-M4-Highspeed'], ...capSeverity, limits: output(262_144), ...catalogue },
    {
      ids: ['MiniMax-M3.1-Flash', 'MiniMax-M3.1-Flash-Preview'],
      ...capSeverity,
      limits: output(524_288),
      on: { 'openai-completions': { refusedFields: { service_tier: 'always' } } },
      ...reference,
    },
    {
      ids: ['MiniMax-M3'],
      thinking: 'on',
      efforts: [],
      budget: false,
      limits: output(524_288),
      on: {
        'anthropic-messages': { thinking: 'off' },
        'openai-responses': { thinking: 'optional', unverified: ['bindings'] },
      },
      ...reference,
    },
    { ids: ['MiniMax-M2.7', 'MiniMax-M2.7-highspeed'], ...m2, limits: output(131_072), ...catalogue },
    {
      ids: ['MiniMax-M2.5', 'MiniMax-M2.5-highspeed', 'MiniMax-M2.1', 'MiniMax-M2.1-highspeed', 'MiniMax-M2'],
      ...m2,
      ...catalogue,
    },
  ],
};
