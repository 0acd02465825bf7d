import { sameNames } from '../option-tables';
import type { Backend, Framework } from './framework';

const RESPONSES: Backend = {
  adapter: 'openai-responses',
  usualDialect: 'openai',
  adds: '/responses',
  sends: [
    { path: 'extra_body' },
    { path: 'extra_args', asKeywords: true },
    { names: { ...sameNames('temperature top_p reasoning'), max_output_tokens: 'max_tokens' } },
  ],
};

const COMPLETIONS: Backend = {
  adapter: 'openai-completions',
  usualDialect: 'openai',
  adds: '/chat/completions',
  sends: [
    { path: 'extra_body' },
    { path: 'extra_args', asKeywords: true },
    {
      names: {
        ...sameNames('temperature top_p presence_penalty frequency_penalty max_tokens'),
        reasoning_effort: 'reasoning.effort',
      },
    },
  ],
};

const optionsIn = 'model_settings';

export const OPENAI_AGENTS: Framework = {
  id: 'openai-agents',
  name: 'The Agents SDK',
  language: 'python',
  packages: ['agents'],
  functions: {
    Agent: { optionsIn },
    OpenAIChatCompletionsModel: { backend: COMPLETIONS, optionsIn },
    OpenAIResponsesModel: { backend: RESPONSES, optionsIn },
  },
  strings: {
    separator: '/',
    prefixes: { openai: RESPONSES },
    implied: 'openai',
    redirectedBy: ['set_default_openai_client', 'set_default_openai_api', 'model_provider'],
  },
  records: ['ModelSettings', 'Reasoning'],
};
