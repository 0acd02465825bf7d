import { bind, bindSwitch } from '../../protocols/binding';
import type { Capabilities } from '../../protocols/capabilities';
import type { Dialect, Provenance } from '../types';

const guide: Provenance = {
  source: 'https://docs.z.ai/guides/capabilities/thinking-mode',
  checked: '2027-01-02',
  confidence: 'vendor',
};
const catalogue: Provenance = {
  source: 'https://github.com/anomalyco/models.dev',
  checked: '2027-01-02',
  confidence: 'peer',
};

const forced: Capabilities = {
  thinking: 'always',
  efforts: ['low', 'high', 'max'],
  defaultEffort: 'max',
  limits: [{ of: ['max_tokens'], only: [1, 131_072], otherwise: 'refused' }],
};
// Before GLM-5.4, history is kept by default on the coding endpoint only.
const hybrid: Capabilities = { thinking: 'on', efforts: [], history: 'optional' };

export const glm: Dialect = {
  id: 'glm',
  name: 'Zhipu GLM',
  hosts: ['api.z.ai', 'open.bigmodel.cn'],
  keyVariable: 'ZAI_API_KEY',
  ignoresCase: true,
  names: {
    litellm: ['zai'],
    continue: ['zAI'],
    opencode: ['zai', 'zai-coding-plan', 'zhipuai', 'zhipuai-coding-plan'],
  },
  endpoints: {
    'openai-completions': {
      baseUrl: 'https://api.z.ai/api/paas/v4',
      budget: false,
      // https://github.com/theopenco/llmgateway/pull/3268
      limits: [{ of: ['temperature'], only: [0, 1], otherwise: 'refused' }],
      replay: { scope: 'current-loop', otherwise: 'degraded' },
      bindings: [
        bindSwitch('thinking.type', 'enabled', 'disabled', { otherValues: 'doubtful' }),
        bind('history', 'thinking.clear_thinking', { values: { all: false, none: true } }),
        bind('max_tokens', 'max_tokens'),
      ],
    },
    'anthropic-messages': {
      baseUrl: 'https://api.z.ai/api/anthropic',
      unconfirmed: true,
      bindings: [bindSwitch('thinking.type', 'enabled', 'disabled', { also: [['adaptive', 'enabled']] })],
    },
  },
  families: [
    { ids: ['glm-5.4'], ...forced, history: 'on', ...guide },
    { ids: ['glm-5.3', 'glm-5.3-flash'], ...forced, history: 'optional', refuses: ['off'], ...guide },
    {
      ids: ['glm-5.2'],
      ...hybrid,
      efforts: ['high', 'max'],
      defaultEffort: 'max',
      aliases: { none: 'off', minimal: 'off', low: 'high', medium: 'high', xhigh: 'max' },
      ...catalogue,
    },
    {
      ids: ['glm-5.1', 'glm-5', 'glm-5-turbo', 'glm-5v-turbo', 'glm-4.7', 'glm-4.7-flash', 'glm-4.7-flashx'],
      ...hybrid,
      ...guide,
    },
    {
      ids: ['glm-4.6', 'glm-4.6v', 'glm-4.5', 'glm-4.5-air', 'glm-4.5-flash', 'glm-4.5v'],
      ...hybrid,
      // These decide for themselves whether to think, so a turn may have had no reasoning to replay.
      replay: undefined,
      ...catalogue,
    },
    { ids: ['glm-4-flash', 'glm-4-plus', 'glm-4-air'], thinking: 'never', efforts: [], history: 'never', ...catalogue },
  ],
};
