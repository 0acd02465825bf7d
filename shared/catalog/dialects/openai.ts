import { defineMessages } from '../../base/message';
import { bind } from '../../protocols/binding';
import type { Capabilities, Effort } from '../../protocols/capabilities';
import { causes } from '../causes';
import { retirements } from '../retirements/openai';
import { peer, tracked } from '../retirements/table';
import type { Dialect, Endpoint, Family, Provenance } from '../types';

const messages = defineMessages('openai', {
  reasoningMode: 'The reasoning mode of the model.',
});

const catalogue: Provenance = { source: '@ai-sdk/openai 4.0.145', checked: '2027-01-02', confidence: 'peer' };

const FIVE: Effort[] = ['low', 'medium', 'high', 'xhigh', 'max'];
const FOUR: Effort[] = ['low', 'medium', 'high', 'xhigh'];
const THREE: Effort[] = ['low', 'medium', 'high'];

const reasoning = (ids: string[], capabilities: Partial<Family>, onChat: Capabilities = {}): Family => ({
  ids,
  history: 'off',
  limits: [{ of: ['temperature', 'top_p'], when: 'thinking', only: [1, 1], otherwise: 'refused' }],
  on: {
    'openai-completions': { history: 'never', bindings: [bind('max_tokens', 'max_completion_tokens')], ...onChat },
  },
  ...catalogue,
  ...capabilities,
});

const noTools: Capabilities = { toolsExcludeThinking: true };
// The source's rows for the dated snapshots disagree with its rule.
const maybeNoTools: Capabilities = { ...noTools, unverified: ['toolsExcludeThinking'] };
// The default is from each model's page under developers.openai.com/api/docs/models.
const offByDefault: Capabilities = { thinking: 'off', efforts: FOUR };
const responsesOnly: Partial<Family> = { adapters: ['openai-responses'], nowhereElse: true };

const endpoint: Endpoint = {
  baseUrl: 'https://api.openai.com/v1',
  budget: false,
  refuses: ['on', 'off', 'effort', 'unknown-field'],
  limits: [
    { of: ['temperature'], only: [0, 2], otherwise: 'refused' },
    { of: ['presence_penalty', 'frequency_penalty'], only: [-2, 2], otherwise: 'refused' },
  ],
};

export const openai: Dialect = {
  id: 'openai',
  name: 'OpenAI',
  hosts: ['api.openai.com', '*.api.openai.com'],
  keyVariable: 'OPENAI_API_KEY',
  names: { litellm: ['openai'], continue: ['openai'], opencode: ['openai'] },
  endpoints: {
    'openai-completions': {
      ...endpoint,
      bindings: [bind('max_tokens', 'max_completion_tokens'), bind('max_tokens', 'max_tokens')],
    },
    'openai-responses': {
      ...endpoint,
      hidesThinking: true,
      pairsReasoning: true,
      bindings: [
        bind('history', 'reasoning.context', {
          values: { all: 'all_turns', none: 'current_turn' },
          also: [['auto', 'default']],
        }),
        bind('option:reasoning_mode', 'reasoning.mode', {
          // OpenAI's SDK types it as any string.
          otherValues: 'doubtful',
          schema: { type: 'string', enum: ['standard', 'pro'], description: messages.reasoningMode() },
        }),
      ],
    },
  },
  families: [
    reasoning(
      ['gpt-6.3-astra', 'gpt-6.2-astra', 'gpt-6-astra', 'gpt-6.2-sol'],
      { thinking: 'always', efforts: FIVE, history: 'optional' },
      noTools,
    ),
    reasoning(
      ['gpt-6.1-sol'],
      { thinking: 'always', efforts: FIVE, defaultEffort: 'medium', history: 'optional' },
      noTools,
    ),
    reasoning(
      ['gpt-6-sol', 'gpt-6-luna', 'gpt-6.1-terra'],
      { thinking: 'optional', efforts: FIVE, history: 'optional' },
      noTools,
    ),
    reasoning(
      ['gpt-5.6', 'gpt-5.6-sol', 'gpt-5.6-terra', 'gpt-5.6-luna'],
      { thinking: 'optional', efforts: FIVE, history: 'on' },
      noTools,
    ),
    reasoning(['gpt-5.5'], { thinking: 'on', efforts: FOUR, defaultEffort: 'medium' }, noTools),
    reasoning(['gpt-5.5-2026-04-23'], { thinking: 'on', efforts: FOUR, defaultEffort: 'medium' }, maybeNoTools),
    reasoning(['gpt-5.4', 'gpt-5.4-mini'], offByDefault, noTools),
    reasoning(['gpt-5.4-2026-03-05', 'gpt-5.4-mini-2026-03-17'], offByDefault, maybeNoTools),
    reasoning(['gpt-5.4-nano'], { thinking: 'optional', efforts: FOUR }, noTools),
    reasoning(['gpt-5.4-nano-2026-03-17'], { thinking: 'optional', efforts: FOUR }, maybeNoTools),
    reasoning(['gpt-5.2', 'gpt-5.2-2025-12-11'], offByDefault),
    reasoning(['gpt-5.3-codex'], { thinking: 'optional', efforts: FOUR, ...responsesOnly }),
    reasoning(
      [
        'gpt-5.5-pro',
        'gpt-5.5-pro-2026-04-23',
        'gpt-5.4-pro',
        'gpt-5.4-pro-2026-03-05',
        'gpt-5.2-pro',
        'gpt-5.2-pro-2025-12-11',
      ],
      {
        thinking: 'always',
        efforts: ['medium', 'high', 'xhigh'],
        ...responsesOnly,
      },
    ),
    reasoning(['gpt-5.1', 'gpt-5.1-2025-11-13'], { thinking: 'off', efforts: THREE }),
    reasoning(
      ['gpt-5', 'gpt-5-mini', 'gpt-5-nano', 'gpt-5-2025-08-07', 'gpt-5-mini-2025-08-07', 'gpt-5-nano-2025-08-07'],
      { thinking: 'always', efforts: ['minimal', ...THREE], defaultEffort: 'medium' },
    ),
    reasoning(['gpt-5-pro', 'gpt-5-pro-2025-10-06'], {
      thinking: 'always',
      efforts: ['high'],
      defaultEffort: 'high',
      ...responsesOnly,
    }),
    reasoning(
      ['o3', 'o3-2025-04-16', 'o4-mini', 'o4-mini-2025-04-16', 'o3-mini', 'o3-mini-2025-01-31', 'o1', 'o1-2024-12-17'],
      { thinking: 'always', efforts: THREE, defaultEffort: 'medium' },
    ),
    {
      ids: `gpt-4.1 gpt-4.1-2025-04-14 gpt-4.1-mini gpt-4.1-mini-2025-04-14 gpt-4.1-nano gpt-4.1-nano-2025-04-14 gpt-4o
        gpt-4o-2024-05-13 gpt-4o-2024-08-06 gpt-4o-2024-11-20 gpt-4o-mini gpt-4o-mini-2024-07-18 gpt-4 gpt-4-turbo
        gpt-4-turbo-2024-04-09 gpt-4-turbo-preview gpt-4-0125-preview gpt-4-1106-preview gpt-4-vision-preview gpt-4-0613
        gpt-4-0314 gpt-4-32k gpt-4-32k-0613 chatgpt-4o-latest gpt-3.5-turbo gpt-3.5-turbo-0125 gpt-3.5-turbo-1106
        gpt-3.5-turbo-0613 gpt-3.5-turbo-16k`.split(/\s+/),
      thinking: 'never',
      efforts: [],
      history: 'never',
      ...catalogue,
    },
    { ids: ['gpt-audio-1.5'], ...peer('https://github.com/anomalyco/models.dev/pull/3707') },
    {
      ids: `gpt-realtime-2.1 gpt-realtime-2.1-mini gpt-transcribe gpt-live-transcribe gpt-image-2.6-sunburst
        gpt-image-2.6-flare omni-moderation-latest`.split(/\s+/),
      isNotForChat: true,
      ...tracked,
    },
  ],
  retirements,
  refusals: [
    {
      message: /of type 'reasoning' was provided without its required following item/,
      rule: 'orphaned-reasoning',
      cause: causes.orphanedReasoning(),
    },
    {
      message: /No tool output found for|must be followed by tool messages responding to each/,
      rule: 'missing-tool-result',
      cause: causes.missingToolResult(),
    },
    {
      message: /No tool call found for|role 'tool' must be a response to a prece/,
      rule: 'missing-tool-call',
      cause: causes.missingToolCall(),
    },
    {
      message: /Function tools with reasoning_effort are not supported/,
      rule: 'tools-with-thinking',
      cause: causes.toolsWithThinking(),
    },
    {
      message: /Unsupported (?:value|parameter): '(?:temperature|top_p)'/,
      rule: 'refused-sampling',
      cause: causes.samplingWithThinking(),
    },
    {
      message: /Unsupported parameter: 'max_tokens'/,
      rule: 'foreign-field',
      cause: causes.outputLimitName(),
    },
  ],
};
