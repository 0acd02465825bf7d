import { defineMessages } from '../../base/message';
import { bind } from '../../protocols/binding';
import { retirements } from '../retirements/groq';
import type { Dialect, Family } from '../types';

const messages = defineMessages('groq', {
  reasoningFormat: 'How thinking is returned.',
  includeReasoning: 'Whether thinking is returned.',
});

const baseUrl = 'https://api.groq.com/openai/v1';
const common: Omit<Family, 'ids'> = {
  hosted: true,
  efforts: ['low', 'medium', 'high'],
  defaultEffort: 'medium',
  budget: false,
  source: 'groq-sdk 1.6.0',
  checked: '2027-01-02',
  confidence: 'vendor',
};

export const groq: Dialect = {
  id: 'groq',
  name: 'Groq',
  kind: 'cloud',
  hosts: ['api.groq.com'],
  keyVariable: 'GROQ_API_KEY',
  ownIds: /-(?:versatile|instant|specdec|preview|8192|32768)$|^gemma2-|^qwen-qwq/,
  names: { litellm: ['groq'], continue: ['groq'], opencode: ['groq'] },
  endpoints: {
    'openai-completions': {
      baseUrl,
      bindings: [
        bind('effort', 'reasoning_effort', { also: [['default', 'default']] }),
        bind('option:reasoning_format', 'reasoning_format', {
          schema: { type: 'string', enum: ['hidden', 'raw', 'parsed'], description: messages.reasoningFormat() },
        }),
        bind('option:include_reasoning', 'include_reasoning', {
          schema: { type: 'boolean', description: messages.includeReasoning() },
          excludes: 'option:reasoning_format',
        }),
      ],
    },
    'openai-responses': { baseUrl, unconfirmed: true },
  },
  families: [
    { ids: ['openai/gpt-oss-120b', 'openai/gpt-oss-20b'], thinking: 'always', ...common },
    { ids: ['qwen/qwen3.8-27b'], thinking: 'on', ...common },
  ],
  retirements,
};
