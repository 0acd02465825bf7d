import { defineMessages } from '../../base/message';
import { ADAPTIVE, MANUAL_BUDGET, TOOL_CHOICE } from '../../protocols/anthropic-messages/request';
import { type Binding, bindSwitch } from '../../protocols/binding';
import type { Budget, Capabilities, Effort, Limit } from '../../protocols/capabilities';
import { causes } from '../causes';
import { retirements } from '../retirements/anthropic';
import type { Dialect, Endpoint, Family, Provenance } from '../types';

const messages = defineMessages('anthropic', {
  useAdaptive: 'Use adaptive thinking with an effort instead.',
});

const catalogue: Provenance = { source: '@ai-sdk/anthropic 4.0.129', checked: '2027-01-02', confidence: 'peer' };

const FIVE: Effort[] = ['low', 'medium', 'high', 'xhigh', 'max'];
const BUDGET: Budget = { min: 1024, belowOutput: true, liftedBy: 'anthropic-beta: interleaved-thinking-2025-05-14' };

// A limit of 0 only fills the prompt cache.
const output = (max: number): Limit => ({ of: ['max_tokens'], only: [0, max], otherwise: 'refused' });
const fixedSampling = (when: Limit['when']): Limit[] => [
  { of: ['temperature'], when, only: [1, 1], otherwise: 'refused' },
  { of: ['top_p'], when, only: [when === 'always' ? 0.99 : 0.95, 1], otherwise: 'refused' },
  { of: ['top_k'], when, otherwise: 'refused' },
];
// https://github.com/Vali-98/ChatterUI/issues/564
const eitherSampling: Limit = { of: ['top_p'], when: 'with-temperature', otherwise: 'refused' };

const onMessages = (...bindings: Binding[]): Family['on'] => ({ 'anthropic-messages': { bindings } });

const adaptive = (ids: string[], capabilities: Partial<Family>): Family => ({
  ids: ids.map((id) => `claude-${id}`),
  efforts: FIVE,
  defaultEffort: 'high',
  effortWithoutThinking: 'max',
  budget: false,
  limits: [...fixedSampling('always'), output(128_000)],
  on: onMessages(bindSwitch('thinking.type', ADAPTIVE, 'disabled')),
  ...catalogue,
  ...capabilities,
});

const fifth: Capabilities = { thinking: 'always', hidesThinking: true };
const unforced: Capabilities = { ...fifth, refusedToolChoices: { required: 'always', named: 'always' } };
const switchable: Capabilities = { thinking: 'optional', hidesThinking: true };
const budgeted: Capabilities = { thinking: 'off', refusedToolChoices: { required: 'budgeted', named: 'budgeted' } };

const manual = (ids: string[], capabilities: Partial<Family>): Family =>
  adaptive(ids, {
    ...budgeted,
    budget: { ...BUDGET, required: true },
    limits: [...fixedSampling('thinking'), eitherSampling, output(64_000)],
    on: onMessages(bindSwitch('thinking.type', 'enabled', 'disabled')),
    ...capabilities,
  });
const noEffort: Capabilities = { efforts: [], defaultEffort: undefined };

export const MESSAGES: Endpoint = {
  baseUrl: 'https://api.anthropic.com',
  effortWithoutThinking: 'max',
  budget: BUDGET,
  needsOutputLimit: true,
  signed: 'thinking',
  bindings: [{ ...TOOL_CHOICE, otherValues: 'objects' }],
  refuses: ['off', 'effort', 'effort-while-off', 'budget', 'unknown-field'],
  limits: [{ of: ['temperature'], only: [0, 1], otherwise: 'refused' }],
};

export const anthropic: Dialect = {
  id: 'anthropic',
  name: 'Anthropic',
  hosts: ['api.anthropic.com'],
  keyVariable: 'ANTHROPIC_API_KEY',
  names: { litellm: ['anthropic'], continue: ['anthropic'], opencode: ['anthropic'] },
  endpoints: {
    'anthropic-messages': MESSAGES,
    'openai-completions': {
      baseUrl: 'https://api.anthropic.com/v1',
      unconfirmed: true,
      bindings: [bindSwitch('thinking.type', ADAPTIVE, 'disabled', { also: [['enabled', 'enabled']] }), MANUAL_BUDGET],
    },
  },
  families: [
    adaptive(['opus-5-6'], { ...unforced, defaultEffort: undefined }),
    adaptive(['sonnet-5-6', 'opus-5-5'], { ...unforced, defaultEffort: 'medium' }),
    adaptive(['fable-5-2', 'fable-5-1'], unforced),
    adaptive(['sonnet-5-5'], {
      ...unforced,
      on: onMessages(bindSwitch('thinking.type', ADAPTIVE, 'disabled', { also: [['between_tools', 'enabled']] })),
    }),
    adaptive(['fable-5'], fifth),
    adaptive(['opus-5'], { ...switchable, effortWithoutThinking: 'high' }),
    adaptive(['haiku-5-5'], { ...switchable, effortWithoutThinking: 'high', defaultEffort: 'medium' }),
    adaptive(['sonnet-5'], switchable),
    adaptive(['opus-4-8', 'opus-4-7'], { thinking: 'off' }),
    adaptive(['opus-4-6', 'sonnet-4-6'], {
      ...budgeted,
      efforts: ['low', 'medium', 'high', 'max'],
      budget: BUDGET,
      limits: [...fixedSampling('thinking'), eitherSampling, output(128_000)],
      on: onMessages(bindSwitch('thinking.type', ADAPTIVE, 'disabled'), {
        ...MANUAL_BUDGET,
        deprecated: messages.useAdaptive(),
      }),
    }),
    manual(['opus-4-5', 'opus-4-5-20251101'], { efforts: ['low', 'medium', 'high'] }),
    manual(['haiku-4-5', 'haiku-4-5-20251001', 'sonnet-4-5', 'sonnet-4-5-20250929'], noEffort),
    manual(['sonnet-4-0', 'sonnet-4-20250514'], {
      ...noEffort,
      limits: [...fixedSampling('thinking'), output(64_000)],
    }),
    manual(['opus-4-1', 'opus-4-1-20250805', 'opus-4-0', 'opus-4-20250514'], {
      ...noEffort,
      limits: [...fixedSampling('thinking'), output(32_000)],
    }),
    {
      ids: ['claude-mythos-5', 'claude-mythos-5-1', 'claude-mythos-5-2'],
      source: '@anthropic-ai/sdk 1.25.0',
      checked: '2027-01-04',
      confidence: 'vendor',
    },
  ],
  retirements,
  refusals: [
    {
      message: /Invalid `signature` in `thinking` block|thinking\.signature: Field required/,
      rule: 'missing-signature',
      cause: causes.missingSignature(),
    },
    {
      message: /Thinking may not be enabled when tool_choice forces/,
      rule: 'forced-tool',
      cause: causes.forcedToolWithBudget(),
    },
    {
      message: /`temperature` (?:may only be set to 1|is deprecated for this model)/,
      rule: 'refused-sampling',
      cause: causes.fixedTemperature(),
    },
    {
      message: /`temperature` and `top_p` cannot both be specified/,
      rule: 'refused-sampling',
      cause: causes.temperatureAndTopP(),
    },
    {
      message: /`max_tokens` must be greater than `thinking.budget_tokens`/,
      rule: 'budget-out-of-range',
      cause: causes.budgetTooLarge(),
    },
    {
      message: /does not support effort level/,
      rule: 'unsupported-effort',
      cause: causes.unsupportedEffort(),
    },
  ],
};
