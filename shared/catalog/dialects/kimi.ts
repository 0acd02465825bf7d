import { bind, bindSwitch } from '../../protocols/binding';
import type { Capabilities, Limit } from '../../protocols/capabilities';
import { causes } from '../causes';
import { table } from '../retirements/table';
import type { Dialect, Family, Provenance } from '../types';

const overview: Provenance = {
  source: 'https://platform.kimi.ai/docs/api/models-overview',
  checked: '2027-01-02',
  confidence: 'vendor',
};
const catalogue: Provenance = { source: '@ai-sdk/moonshotai 3.0.98', checked: '2027-01-02', confidence: 'peer' };
const subscription: Provenance = { source: '@earendil-works/pi-ai 1.12.0', checked: '2027-01-04', confidence: 'peer' };

const fixed: Limit[] = [
  { of: ['temperature'], when: 'thinking', only: [1, 1], otherwise: 'refused' },
  { of: ['temperature'], when: 'not-thinking', only: [0.6, 0.6], otherwise: 'refused' },
  { of: ['top_p'], only: [0.95, 0.95], otherwise: 'refused' },
  { of: ['n'], only: [1, 1], otherwise: 'refused' },
  { of: ['presence_penalty', 'frequency_penalty'], only: [0, 0], otherwise: 'refused' },
];
const fixedThinking: Limit[] = [{ of: ['temperature'], only: [1, 1], otherwise: 'refused' }, ...fixed.slice(2)];

const common: Capabilities = { budget: false, replay: { scope: 'tool-turns', otherwise: 'refused' } };
const k2: Capabilities = {
  ...common,
  efforts: [],
  refusedToolChoices: { required: 'always', named: 'thinking' },
  refuses: ['off', 'history'],
};
const threeLevels: Capabilities = { efforts: ['low', 'high', 'max'], defaultEffort: 'max', budget: false };

// pi offers no off switch on the subscription's ids, which does not show that they refuse one.
const plan: Omit<Family, 'ids'> = { thinking: 'always', budget: false, unverified: ['thinking'], ...subscription };

const MOONSHOT_V1 = ['auto', '8k', '32k', '128k', '8k-vision-preview', '32k-vision-preview', '128k-vision-preview'];

export const kimi: Dialect = {
  id: 'kimi',
  name: 'Kimi',
  hosts: ['api.moonshot.ai', 'api.moonshot.cn', 'api.kimi.com'],
  keyVariable: 'MOONSHOT_API_KEY',
  names: {
    litellm: ['moonshot'],
    continue: ['moonshot'],
    opencode: ['moonshotai', 'moonshotai-cn', 'kimi-for-coding'],
  },
  endpoints: {
    'openai-completions': {
      baseUrl: 'https://api.moonshot.ai/v1',
      reasoningField: 'reasoning_content',
      // Moonshot's own examples of context caching send it.
      extraRoles: ['cache'],
      bindings: [
        bindSwitch('thinking.type', 'enabled', 'disabled'),
        bind('history', 'thinking.keep', { values: { all: 'all' } }),
        bind('max_tokens', 'max_completion_tokens'),
        bind('max_tokens', 'max_tokens'),
      ],
    },
    // Recorded for kimi-k3 by opencode on 2026-09-07.
    'openai-responses': { baseUrl: 'https://api.moonshot.ai/v1', unconfirmed: true },
    'anthropic-messages': {
      baseUrl: 'https://api.moonshot.ai/anthropic',
      unconfirmed: true,
      bindings: [bindSwitch('thinking.type', 'enabled', 'disabled', { also: [['adaptive', 'enabled']] })],
    },
  },
  families: [
    {
      ids: ['kimi-k3', 'kimi-k3.1-pro', 'kimi-k3.1-pro-highspeed'],
      ...common,
      ...threeLevels,
      thinking: 'always',
      history: 'always',
      limits: [...fixedThinking, { of: ['max_tokens'], only: [1, 1_048_576], otherwise: 'refused' }],
      // RubyLLM's recordings show it accepted beside `thinking.type: "disabled"`.
      refusedToolChoices: { named: 'thinking' },
      ...overview,
    },
    {
      ids: ['kimi-k2.7-code', 'kimi-k2.7-code-highspeed'],
      ...k2,
      thinking: 'always',
      history: 'always',
      limits: fixedThinking,
      advisedOutput: 16_000,
      ...overview,
    },
    { ids: ['kimi-k2.6'], ...k2, thinking: 'on', history: 'off', limits: fixed, advisedOutput: 16_000, ...overview },
    // The sources conflict on its efforts, on whether it can stop thinking, and on its sampling.
    {
      ids: ['kimi-k3.2-flash'],
      source: 'https://apidog.com/blog/kimi-k3-2-flash-api/',
      checked: '2027-01-04',
      confidence: 'unverified',
    },
    {
      ids: ['k3', 'k3-256k', 'k3.1-pro', 'k3.1-pro-highspeed', 'k3.2-flash', 'kimi-for-coding'],
      ...plan,
      efforts: threeLevels.efforts,
    },
    { ids: ['kimi-for-coding-highspeed'], ...plan, efforts: [] },
    { ids: ['kimi-k2.5'], thinking: 'on', efforts: [], budget: false, history: 'never', ...overview },
  ],
  retirements: [
    ...table(overview, [
      ['2026-08-31', 'kimi-k2.5', 'kimi-k2.6'],
      ['2026-08-31', MOONSHOT_V1.map((size) => `moonshot-v1-${size}`).join(' '), 'kimi-k2.6'],
    ]),
    ...table(catalogue, [
      ['2026-05-25', 'kimi-k2-0711-preview kimi-k2-0905-preview kimi-k2-turbo-preview', 'kimi-k2.6'],
      ['2026-05-25', 'kimi-k2-thinking kimi-k2-thinking-turbo', 'kimi-k2.6'],
      ['2026-01-28', 'kimi-latest', 'kimi-k2.6'],
      ['2025-11-11', 'kimi-thinking-preview', 'kimi-k2.6'],
    ]),
  ],
  refusals: [
    {
      message: /reasoning_content is missing in assistant tool call/i,
      rule: 'reasoning-not-replayed',
      cause: causes.reasoningMissing(),
    },
    {
      message: /invalid (?:temperature|top_p|\w+_penalty): only [\d.]+ is allowed/i,
      rule: 'refused-sampling',
      cause: causes.fixedSampling(),
    },
    {
      message: /tool_choice .{0,20}is incompatible with thinking/i,
      rule: 'forced-tool',
      cause: causes.forcedToolAlways(),
    },
  ],
};
