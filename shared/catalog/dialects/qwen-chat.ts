import { bind, bindSwitch } from '../../protocols/binding';
import type { Capabilities, Limit } from '../../protocols/capabilities';
import type { Family, Provenance } from '../types';

const guide: Provenance = {
  source: 'https://www.alibabacloud.com/help/en/model-studio/deep-thinking',
  checked: '2027-01-02',
  confidence: 'vendor',
};
const catalogue: Provenance = {
  source: 'https://github.com/anomalyco/models.dev',
  checked: '2027-01-02',
  confidence: 'peer',
};

const pi: Provenance = { source: '@earendil-works/pi-ai 1.12.0', checked: '2027-01-04', confidence: 'peer' };

type Entry = Partial<Family> & Pick<Family, 'ids'>;

const own = (entry: Entry): Family => ({
  adapters: ['openai-completions', 'anthropic-messages', 'dashscope'],
  efforts: [],
  budget: {},
  history: 'never',
  ...guide,
  ...entry,
});

/** Another maker's model takes Alibaba's fields here, not its maker's. */
const hosted = ({ unverified = [], ...entry }: Entry): Family => ({
  adapters: ['openai-completions', 'anthropic-messages', 'dashscope'],
  hosted: true,
  unverified: ['refusedToolChoices', ...unverified],
  ...guide,
  ...entry,
});

const qwen38: Capabilities = {
  efforts: ['low', 'medium', 'xhigh'],
  defaultEffort: 'xhigh',
  aliases: { none: 'off', minimal: 'low', high: 'xhigh', max: 'xhigh' },
  effortOrBudget: true,
  refuses: ['effort', 'off'],
};
const alwaysThinks: Capabilities = { thinking: 'always', refuses: ['off'] };
const openQwen3: Capabilities = { thinking: 'on', streamsOnly: 'thinking' };
const threeLevels: Capabilities = { efforts: ['low', 'high', 'max'] };
const twoLevels: Capabilities = {
  efforts: ['high', 'max'],
  defaultEffort: 'high',
  aliases: { low: 'high', medium: 'high', xhigh: 'max' },
};
// While thinking, a lower temperature is raised to 0.6.
const warm: Limit[] = [{ of: ['temperature'], when: 'thinking', only: [0.6, 1.99], otherwise: 'ignored' }];
// Alibaba documents this field for its native API only.
const clearsThinking = (history: Capabilities['history']): Partial<Family> => ({
  history,
  on: {
    'openai-completions': { bindings: [bind('history', 'clear_thinking', { values: { all: false, none: true } })] },
    dashscope: { bindings: [bind('history', 'parameters.clear_thinking', { values: { all: false, none: true } })] },
  },
  unverified: ['history'],
});

/** The native API serves these only at its multimodal path. */
export const MULTIMODAL_IDS = `qwen3.8-max qwen3.8-max-0902 qwen3.8-flash qwen3.7-plus qwen3.7-plus-2026-05-26
  qwen3.7-plus-us qwen3.7-flash qwen3.7-flash-2026-07-15 qwen3.6-plus qwen3.6-plus-2026-04-02 qwen3.6-flash
  qwen3.6-flash-2026-04-16 qwen3.6-35b-a3b qwen3.5-plus qwen3.5-plus-2026-02-15 qwen3.5-flash qwen3.5-flash-2026-02-23
  qwen3.5-397b-a17b qwen3.5-122b-a10b qwen3.5-35b-a3b qwen3.5-27b qwen3-vl-plus qwen3-vl-flash qwen-vl-max qwen-vl-plus
  kimi-k2.5 kimi-k2.6`.split(/\s+/);

export const CHAT_FAMILIES: Family[] = [
  own({
    ids: ['qwen4-max'],
    thinking: 'on',
    efforts: ['low', 'high', 'xhigh'],
    defaultEffort: 'high',
    aliases: { none: 'off', off: 'off', minimal: 'low', medium: 'high', max: 'xhigh' },
    budget: { min: 1, max: 262_144 },
    effortOrBudget: true,
    history: 'optional',
    refuses: ['effort'],
    // A relay reports that forced tools passed, and not whether the model was thinking.
    unverified: ['refusedToolChoices'],
    limits: [
      { of: ['max_tokens'], when: 'not-thinking', only: [1, 131_072], otherwise: 'refused' },
      { of: ['max_tokens'], only: [1, 262_144], otherwise: 'refused' },
    ],
    ...catalogue,
  }),
  own({
    ids: ['qwen4-35b-a3b'],
    thinking: 'optional',
    efforts: ['low', 'high', 'xhigh'],
    aliases: { none: 'off' },
    history: undefined,
    ...pi,
  }),
  own({ ids: ['qwen3.8-max'], ...qwen38, limits: warm, thinking: 'on', history: 'on', budget: { max: 262_144 } }),
  // The ceiling is listed for qwen3.8-max alone, and is what the highest effort stands for on all of them.
  own({
    ids: ['qwen3.8-flash', 'qwen3.8-max-0902'],
    ...qwen38,
    thinking: 'on',
    history: 'on',
    budget: { max: 262_144 },
    limits: warm,
    unverified: ['budget'],
  }),
  own({ ids: ['qwen3.8-omni-flash'], ...qwen38, thinking: 'on', history: 'on' }),
  own({ ids: ['qwen3.8-27b'], ...qwen38, thinking: 'on', unverified: ['history'], ...catalogue }),
  own({
    ids: ['qwen3.8-2.4t-a95b'],
    ...qwen38,
    thinking: 'always',
    aliases: { minimal: 'low', high: 'xhigh', max: 'xhigh' },
    unverified: ['history'],
    ...catalogue,
  }),
  own({ ids: ['qwen3.7-plus', 'qwen3.7-max'], thinking: 'on', history: 'off', budget: { max: 262_144 } }),
  own({ ids: ['qwen3.6-flash', 'qwen3.6-max-preview'], thinking: 'on', history: 'off', budget: { max: 131_072 } }),
  own({ ids: ['qwen3.6-plus'], thinking: 'on', history: 'off', budget: { max: 81_920 } }),
  own({
    ids: [
      'qwen3.7-flash',
      'qwen3.7-flash-2026-07-15',
      'qwen3.7-max-2026-05-20',
      'qwen3.7-max-2026-06-08',
      'qwen3.7-plus-2026-05-26',
      'qwen3.6-plus-2026-04-02',
      'qwen3.6-flash-2026-04-16',
    ],
    thinking: 'on',
    history: 'off',
  }),
  own({ ids: ['qwen3.7-max-us', 'qwen3.7-plus-us'], thinking: 'on', history: undefined }),
  own({ ids: ['qwen3.5-plus', 'qwen3.5-flash', 'qwen3.5-397b-a17b'], thinking: 'on', budget: { max: 81_920 } }),
  own({
    ids: ['qwen3.6-35b-a3b', 'qwen3.5-plus-2026-02-15', 'qwen3.5-flash-2026-02-23', 'qwen3.5-35b-a3b'],
    thinking: 'on',
  }),
  // One sentence of the guide names these as models that only stream.
  own({ ids: ['qwen3.5-122b-a10b', 'qwen3.5-27b'], ...openQwen3, unverified: ['streamsOnly'] }),
  own({ ids: ['qwen3-235b-a22b', 'qwen3-32b', 'qwen3-14b', 'qwen3-8b'], ...openQwen3, budget: { max: 38_912 } }),
  own({ ids: ['qwen3-30b-a3b'], ...openQwen3 }),
  own({ ids: ['qwen-plus', 'qwen-flash'], thinking: 'off', budget: { max: 81_920 } }),
  own({ ids: ['qwen-turbo'], thinking: 'off', budget: { max: 38_912 } }),
  own({
    ids: [
      'qwen3-max',
      'qwen3-max-2026-01-23',
      'qwen3-max-preview',
      'qwen-plus-latest',
      'qwen-plus-2025-04-28',
      'qwen-plus-2025-07-14',
      'qwen-plus-2025-07-28',
      'qwen-plus-2025-09-11',
      'qwen-plus-2025-12-01',
      'qwen-flash-2025-07-28',
    ],
    thinking: 'off',
  }),
  own({ ids: ['qwen3-vl-plus'], thinking: 'optional', budget: { max: 81_920 }, ...catalogue }),
  own({ ids: ['qwen3.7-max-preview', 'qwen3.7-max-2026-05-17'], ...alwaysThinks, history: undefined }),
  own({
    ids: ['qwen3-next-80b-a3b-thinking', 'qwen3-235b-a22b-thinking-2507', 'qwen3-30b-a3b-thinking-2507'],
    ...alwaysThinks,
  }),
  own({ ids: ['qwq-plus'], ...alwaysThinks, budget: false, streamsOnly: 'always' }),

  hosted({ ids: ['kimi-k2.6'], thinking: 'off', efforts: [], budget: {}, history: 'off' }),
  hosted({ ids: ['kimi-k2.5'], thinking: 'off', efforts: [], budget: {}, history: 'never' }),
  hosted({ ids: ['kimi/kimi-k2.6', 'kimi/kimi-k2.5'], thinking: 'on', efforts: [] }),
  hosted({
    ids: ['kimi-k2.7-code', 'kimi/kimi-k2.7-code', 'kimi/kimi-k2.7-code-highspeed'],
    thinking: 'always',
    efforts: [],
    history: 'on',
  }),
  hosted({ ids: ['kimi-k3'], ...threeLevels, thinking: 'on', defaultEffort: 'max', budget: false }),
  hosted({
    ids: ['kimi-k3.1-pro'],
    thinking: 'on',
    efforts: ['low', 'medium', 'high', 'max'],
    defaultEffort: 'max',
    budget: false,
  }),
  hosted({ ids: ['kimi/kimi-k3'], thinking: 'always', efforts: ['max'], defaultEffort: 'max' }),
  hosted({ ids: ['kimi/kimi-k3.1-pro', 'kimi/kimi-k3.1-pro-highspeed'], thinking: 'always' }),
  hosted({ ids: ['deepseek-v4-pro', 'deepseek-v4-flash'], ...twoLevels, thinking: 'on' }),
  hosted({
    ids: ['deepseek-v4-pro-0813', 'deepseek-v4-flash-0731'],
    ...threeLevels,
    thinking: 'on',
    defaultEffort: 'high',
    aliases: { medium: 'high', xhigh: 'high' },
  }),
  hosted({
    ids: ['deepseek-v4.1-flash'],
    ...threeLevels,
    thinking: 'on',
    defaultEffort: 'high',
    aliases: { minimal: 'low', medium: 'high', xhigh: 'high', ultra: 'max' },
  }),
  hosted({
    ids: ['deepseek-v4.1-flash-1017', 'deepseek-v4.1-flash-1214'],
    ...threeLevels,
    thinking: 'optional',
    ...pi,
  }),
  hosted({ ids: ['glm-5.4'], ...threeLevels, thinking: 'always', unverified: ['thinking'], ...pi }),
  hosted({
    ids: ['glm-5.3'],
    ...alwaysThinks,
    ...threeLevels,
    defaultEffort: 'max',
    budget: false,
    ...clearsThinking('off'),
  }),
  hosted({ ids: ['ZHIPU/GLM-5.3', 'ZHIPU/GLM-5.3-Flash'], ...threeLevels, thinking: 'always', defaultEffort: 'max' }),
  hosted({ ids: ['glm-5.2', 'glm-5.1', 'glm-5'], ...twoLevels, thinking: 'on', budget: {}, ...clearsThinking('on') }),
  hosted({ ids: ['glm-5.2-fast-preview'], thinking: 'on' }),
  hosted({
    ids: ['MiniMax/MiniMax-M3.1-Flash'],
    thinking: 'always',
    efforts: ['low', 'medium', 'high', 'xhigh', 'max'],
    defaultEffort: 'max',
  }),
  hosted({
    ids: ['MiniMax/MiniMax-M3'],
    thinking: 'on',
    on: { 'openai-completions': { bindings: [bindSwitch('thinking.type', 'adaptive', 'disabled')] } },
    adapters: ['openai-completions', 'anthropic-messages'],
  }),
  hosted({
    ids: ['MiniMax-M2.5', 'MiniMax/MiniMax-M2.7', 'MiniMax/MiniMax-M2.5', 'MiniMax/MiniMax-M2.1'],
    thinking: 'always',
  }),
];
