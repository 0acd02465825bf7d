import { defineMessages } from '../../base/message';
import { bind, bindSwitch } from '../../protocols/binding';
import type { Capabilities, Limit } from '../../protocols/capabilities';
import { peer, REROUTED, table, unverified, vendor } from '../retirements/table';
import type { Dialect, Family, Provenance } from '../types';

const messages = defineMessages('minimax', {
  reasoningSplit: 'Returns thinking in its own field instead of in `<think>` tags in the answer.',
});

const reference: Provenance = {
  source: 'https://platform.minimax.io/docs/api-reference/text-anthropic-api',
  checked: '2027-01-02',
  confidence: 'vendor',
};
const catalogue: Provenance = { source: '@ai-sdk/minimax 3.0.89', checked: '2027-01-02', confidence: 'peer' };

const matrix = vendor('https://platform.minimax.io/docs/guides/text-models-matrix');

// MiniMax says that these are fixed, and not whether another value is refused.
const FIXED_SAMPLING: Limit[] = [
  { of: ['temperature'], only: [1, 1], otherwise: 'ignored' },
  { of: ['top_p'], only: [0.95, 0.95], otherwise: 'ignored' },
];
const output = (max: number): Limit[] => [{ of: ['max_tokens'], only: [1, max], otherwise: 'refused' }];

const levelled: Omit<Family, 'ids' | keyof Provenance> = {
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
  ignoresCase: true,
  names: {
    litellm: ['minimax'],
    continue: ['minimax'],
    opencode: ['minimax', 'minimax-cn', 'minimax-coding-plan', 'minimax-cn-coding-plan'],
  },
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
    {
      ids: ['MiniMax-M4', 'MiniMax-M4-Highspeed'],
      ...levelled,
      limits: [...output(262_144), ...FIXED_SAMPLING],
      ...catalogue,
    },
    {
      ids: ['MiniMax-M3.1-Flash', 'MiniMax-M3.1-Flash-Preview'],
      ...levelled,
      limits: [...output(524_288), ...FIXED_SAMPLING],
      ...reference,
    },
    {
      ids: ['MiniMax-M3'],
      thinking: 'on',
      efforts: [],
      budget: false,
      limits: [...output(524_288), ...FIXED_SAMPLING],
      on: {
        'anthropic-messages': { thinking: 'off' },
        // Any level turns thinking on, and none changes its depth.
        'openai-responses': {
          thinking: 'off',
          efforts: ['medium'],
          aliases: { minimal: 'medium', low: 'medium', high: 'medium' },
        },
      },
      ...reference,
    },
    { ids: ['MiniMax-M2.7', 'MiniMax-M2.7-highspeed'], ...m2, limits: output(131_072), ...catalogue },
    {
      ids: ['MiniMax-M2.5', 'MiniMax-M2.5-highspeed', 'MiniMax-M2.1', 'MiniMax-M2.1-highspeed', 'MiniMax-M2'],
      ...m2,
      ...catalogue,
    },
    {
      ids: ['DeepSeek-Flash'],
      hosted: true,
      thinking: 'on',
      efforts: ['low', 'high', 'max'],
      defaultEffort: 'high',
      limits: output(393_216),
      ...matrix,
    },
  ],
  retirements: [
    ...table(peer('https://github.com/VladoIvankovic/Codeep/releases/tag/v3.14.0'), [
      [undefined, 'MiniMax-M3.1-Flash-Preview', 'MiniMax-M3.1-Flash', REROUTED],
    ]),
    // Clients have dropped these, but no notice was found.
    ...table(unverified('https://github.com/CherryHQ/cherry-studio/pull/15580'), [
      [undefined, 'MiniMax-M2 MiniMax-M2.1 MiniMax-M2.5', 'MiniMax-M2.7', { upcoming: true }],
      [undefined, 'MiniMax-M2.1-highspeed MiniMax-M2.5-highspeed', 'MiniMax-M2.7-highspeed', { upcoming: true }],
    ]),
  ],
};
