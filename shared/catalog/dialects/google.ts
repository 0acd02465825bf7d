import { bind, bindEffortOrOff } from '../../protocols/binding';
import type { Budget, Effort } from '../../protocols/capabilities';
import { causes } from '../causes';
import { retirements } from '../retirements/google';
import { tracked } from '../retirements/table';
import type { Dialect, Endpoint, Family, Provenance } from '../types';

const catalogue: Provenance = { source: '@ai-sdk/google 4.0.137', checked: '2027-01-02', confidence: 'peer' };

const THREE: Effort[] = ['low', 'medium', 'high'];
const FROM_MINIMAL: Effort[] = ['minimal', ...THREE];

// Gemini 3 still accepts a budget in a request, so it is only an error in a config.
const levelled = (
  ids: string[],
  efforts: Effort[],
  defaultEffort?: Effort,
  capabilities: Partial<Family> = {},
): Family => ({
  ids: ids.map((id) => `gemini-${id}`),
  thinking: 'always',
  efforts,
  defaultEffort,
  budget: false,
  signed: 'calls',
  refuses: ['effort'],
  ...catalogue,
  ...capabilities,
});
const fourth: Partial<Family> = { refuses: ['effort', 'budget', 'off'] };
// https://github.com/langchain-ai/langchain-google/pull/1897
const noSampling: Partial<Family> = { limits: [{ of: ['temperature', 'top_p'], otherwise: 'ignored' }] };

const budgeted = (id: string, thinking: Family['thinking'], budget: Budget): Family => ({
  ids: [`gemini-${id}`],
  thinking,
  efforts: [],
  budget,
  refuses: ['effort', 'off'],
  on: {
    'openai-completions': { efforts: THREE, aliases: { minimal: 'low' } },
    'gemini-interactions': { efforts: THREE, doubtfulEfforts: ['minimal'], budget: false, unverified: ['efforts'] },
  },
  ...catalogue,
});

export const GEMINI: Endpoint = {
  baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
  hidesThinking: true,
  effortOrBudget: true,
  limits: [{ of: ['temperature'], only: [0, 2], otherwise: 'refused' }],
};
// This endpoint really reads a key named extra_body.
const compatible = 'extra_body.google.thinking_config';

export const COMPATIBLE: Endpoint = {
  ...GEMINI,
  baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
  modelPrefix: 'models/',
  bindings: [
    ...bindEffortOrOff('reasoning_effort'),
    bind('mode', `${compatible}.thinking_budget`, { values: { disabled: 0 }, also: [[-1, 'enabled']] }),
    bind('budget', `${compatible}.thinking_budget`),
    bind('effort', `${compatible}.thinking_level`),
    bind('summary', `${compatible}.include_thoughts`, { values: { shown: true, hidden: false } }),
  ],
};

export const google: Dialect = {
  id: 'google',
  name: 'Google',
  hosts: ['generativelanguage.googleapis.com'],
  keyVariable: 'GEMINI_API_KEY',
  names: { litellm: ['gemini'], continue: ['gemini'], opencode: ['google'] },
  endpoints: {
    gemini: GEMINI,
    'openai-completions': COMPATIBLE,
    'gemini-interactions': GEMINI,
  },
  families: [
    levelled(['4-hydrogen', '4-neon'], [...THREE, 'xhigh'], 'high', fourth),
    levelled(['4-argon', '4-carbon'], THREE, 'medium', fourth),
    levelled(['3.8-flash'], THREE, 'medium'),
    levelled(['3.7-flash'], THREE),
    levelled(['3.6-flash'], FROM_MINIMAL, 'medium', noSampling),
    levelled(['3.5-flash', '3-flash-preview'], FROM_MINIMAL),
    levelled(['3.5-flash-lite'], FROM_MINIMAL, 'minimal', noSampling),
    levelled(['3.1-flash-lite'], FROM_MINIMAL, 'minimal'),
    levelled(['3.1-pro-preview', '3.1-pro-preview-customtools'], THREE, 'high'),
    budgeted('2.5-pro', 'always', { min: 128, max: 32_768 }),
    budgeted('2.5-flash', 'on', { max: 24_576 }),
    budgeted('2.5-flash-lite', 'off', { min: 512, max: 24_576 }),
    {
      ids: ['4-live', '3.8-flash-tts', '3-pro-image', '3.1-flash-lite-image', 'nano-banana-3', 'embedding-2'].map(
        (id) => `gemini-${id}`,
      ),
      isNotForChat: true,
      ...tracked,
    },
  ],
  retirements,
  refusals: [
    {
      message: /only works in thinking mode/,
      rule: 'cannot-disable-thinking',
      cause: causes.alwaysThinksAtSomeLevel(),
    },
    {
      message: /missing a `?thought_signature/i,
      rule: 'missing-signature',
      cause: causes.missingThoughtSignature(),
    },
    {
      message: /Please use a valid role/,
      rule: 'unknown-role',
      cause: causes.unknownRole(),
    },
  ],
};
