import type { Capabilities } from '../../protocols/capabilities';
import type { Family } from '../types';

const entry = (ids: string[], capabilities: Partial<Family>): Family => ({
  ids,
  adapters: ['openai-responses'],
  thinking: 'on',
  source: 'https://help.aliyun.com/zh/model-studio/qwen-api-via-openai-responses',
  checked: '2027-01-02',
  confidence: 'vendor',
  ...capabilities,
});

const qwen38: Capabilities = {
  efforts: ['low', 'medium', 'xhigh'],
  defaultEffort: 'xhigh',
  aliases: { minimal: 'low', high: 'xhigh', max: 'xhigh' },
};
// The endpoint accepts every level; which of them differ before Qwen3.8 is not documented today.
const older: Capabilities = {
  efforts: ['minimal', 'low', 'medium', 'high'],
  defaultEffort: 'medium',
  doubtfulEfforts: ['xhigh', 'max'],
  unverified: ['efforts', 'defaultEffort'],
};
const hosted: Partial<Family> = {
  hosted: true,
  efforts: ['low', 'high', 'max'],
  defaultEffort: 'high',
  aliases: { minimal: 'low', medium: 'high', xhigh: 'max' },
};

export const RESPONSES_FAMILIES: Family[] = [
  entry(['qwen4-max'], {
    efforts: ['low', 'high', 'xhigh'],
    defaultEffort: 'high',
    aliases: { minimal: 'low', medium: 'high', max: 'xhigh' },
    source: 'https://github.com/anomalyco/models.dev',
    confidence: 'peer',
  }),
  entry(['qwen3.8-max', 'qwen3.8-max-0902', 'qwen3.8-flash', 'qwen3.8-27b'], qwen38),
  entry(['qwen3.8-2.4t-a95b'], { ...qwen38, unverified: ['thinking'] }),
  entry(
    [
      'qwen3.7-plus',
      'qwen3.7-max',
      'qwen3.6-plus',
      'qwen3.6-plus-2026-04-02',
      'qwen3.6-flash',
      'qwen3.6-flash-2026-04-16',
      'qwen3.6-35b-a3b',
      'qwen3.5-plus',
      'qwen3.5-plus-2026-02-15',
      'qwen3.5-flash',
      'qwen3.5-flash-2026-02-23',
      'qwen3.5-397b-a17b',
      'qwen3.5-122b-a10b',
      'qwen3.5-27b',
      'qwen3.5-35b-a3b',
    ],
    older,
  ),
  entry(['qwen3-max', 'qwen-plus', 'qwen-flash'], { ...older, thinking: 'optional' }),
  entry(['qwen3-coder-plus', 'qwen3-coder-flash', 'qwen3-coder-next'], {
    thinking: undefined,
    unverified: ['thinking'],
  }),
  entry(['deepseek-v4-flash-0731', 'deepseek-v4-pro-0813'], hosted),
  entry(['deepseek-v4.1-flash'], { ...hosted, aliases: { minimal: 'low', medium: 'high', xhigh: 'high' } }),
  entry(['kimi-k3.1-pro'], { hosted: true, efforts: ['low', 'medium', 'high', 'max'], defaultEffort: 'max' }),
  entry(['glm-5.3'], { ...hosted, thinking: 'always', defaultEffort: 'max' }),
  entry(['glm-5.2', 'deepseek-v4-pro'], {
    ...hosted,
    efforts: ['high', 'max'],
    aliases: { minimal: 'high', low: 'high', medium: 'high', xhigh: 'max' },
  }),
];
