import { bind, bindSwitch } from '../../protocols/binding';
import type { Limit } from '../../protocols/capabilities';
import { causes } from '../causes';
import { table } from '../retirements/table';
import type { Dialect, Family, Provenance } from '../types';

const guide: Provenance = {
  source: 'https://api-docs.deepseek.com/guides/thinking_mode',
  checked: '2027-01-02',
  confidence: 'vendor',
};
const catalogue: Provenance = { source: '@ai-sdk/deepseek 3.0.94', checked: '2027-01-02', confidence: 'peer' };

const limits: Limit[] = [
  { of: ['temperature'], when: 'thinking', otherwise: 'ignored' },
  { of: ['presence_penalty', 'frequency_penalty'], otherwise: 'ignored' },
  { of: ['max_tokens'], only: [1, 393_216], otherwise: 'refused' },
];

const aliases: Family['aliases'] = { minimal: 'low', medium: 'high', xhigh: 'high', ultra: 'max' };

const current: Omit<Family, 'ids' | keyof Provenance> = {
  thinking: 'on',
  efforts: ['low', 'high', 'max'],
  defaultEffort: 'high',
  aliases,
  on: {
    'openai-completions': {
      // The guide leaves `none` out on Chat, where pydantic-ai's recordings show that it stops thinking.
      aliases: { ...aliases, none: 'off' },
      refusedToolChoices: { required: 'thinking', named: 'thinking' },
      replay: { scope: 'current-loop', otherwise: 'refused', followsTools: true },
    },
  },
};

const flash: typeof current = {
  ...current,
  // chatlas's recordings of December 2026 show tool loops accepted without their reasoning.
  unverified: ['replay'],
  limits: [
    ...limits,
    { of: ['top_p'], when: 'thinking', only: [0.95, 1], otherwise: 'ignored' },
    { of: ['top_p'], when: 'not-thinking', otherwise: 'ignored' },
  ],
};

export const deepseek: Dialect = {
  id: 'deepseek',
  name: 'DeepSeek',
  hosts: ['api.deepseek.com'],
  keyVariable: 'DEEPSEEK_API_KEY',
  names: { litellm: ['deepseek'], continue: ['deepseek'], opencode: ['deepseek'] },
  endpoints: {
    'openai-completions': {
      baseUrl: 'https://api.deepseek.com',
      budget: false,
      reasoningField: 'reasoning_content',
      bindings: [
        bindSwitch('thinking.type', 'enabled', 'disabled', { otherValues: 'doubtful' }),
        // It ignores `max_completion_tokens`: https://github.com/earendil-works/pi/issues/8018
        bind('max_tokens', 'max_tokens'),
      ],
    },
    'openai-responses': { baseUrl: 'https://api.deepseek.com', budget: false, pairsTightly: true },
    'anthropic-messages': {
      baseUrl: 'https://api.deepseek.com/anthropic',
      budget: false,
      bindings: [bindSwitch('thinking.type', 'enabled', 'disabled', { also: [['adaptive', 'enabled']] })],
    },
  },
  families: [
    { ids: ['deepseek-flash'], ...flash, ...guide },
    {
      ids: ['deepseek-v4-pro'],
      ...current,
      limits: [...limits, { of: ['top_p'], when: 'thinking', otherwise: 'ignored' }],
      ...guide,
    },
    {
      ids: ['deepseek-v4-flash', 'deepseek-v4-flash-vision-exp'],
      ...flash,
      ...catalogue,
    },
    { ids: ['deepseek-chat'], thinking: 'off', ...catalogue },
    { ids: ['deepseek-reasoner'], thinking: 'on', ...catalogue },
  ],
  retirements: table(catalogue, [
    ['2026-07-24', 'deepseek-chat deepseek-reasoner', 'deepseek-flash'],
    // DeepSeek calls these temporary aliases.
    [undefined, 'deepseek-v4-flash deepseek-v4-flash-vision-exp', 'deepseek-flash', { upcoming: true }],
  ]),
  refusals: [
    {
      message:
        /(?:reasoning_content|\.thinking)\W+(?:in the thinking mode )?must be passed back|Missing\W+reasoning_content/i,
      rule: 'reasoning-not-replayed',
      cause: causes.reasoningMissing(),
    },
    {
      message: /does not support this tool_choice/i,
      rule: 'forced-tool',
      cause: causes.forcedTool(),
    },
  ],
};
