import { geminiNames, type OptionNames, sameNames } from '../option-tables';
import type { Backend, Framework } from './framework';

/** A model's profile says which settings to leave out, and turns `thinking` into the vendor's fields. */
const backendOf = (adapter: Backend['adapter'], adds: string, names: OptionNames): Backend => ({
  adapter,
  adds,
  sends: [{ path: 'extra_body' }, { names, isAdapted: true }],
  opaque: ['thinking'],
});

const COMPLETIONS = backendOf('openai-completions', '/chat/completions', {
  ...sameNames('temperature top_p presence_penalty frequency_penalty'),
  max_completion_tokens: 'max_tokens',
  reasoning_effort: 'openai_reasoning_effort',
});

const RESPONSES = backendOf('openai-responses', '/responses', {
  ...sameNames('temperature top_p'),
  max_output_tokens: 'max_tokens',
  'reasoning.effort': 'openai_reasoning_effort',
  'reasoning.summary': 'openai_reasoning_summary',
});

const OPENAI_CHAT: Backend = { ...COMPLETIONS, usualDialect: 'openai' };
const OPENAI_RESPONSES: Backend = { ...RESPONSES, usualDialect: 'openai' };

const ANTHROPIC: Backend = {
  ...backendOf('anthropic-messages', '/v1/messages', {
    ...sameNames('temperature top_p top_k max_tokens'),
    thinking: 'anthropic_thinking',
    'output_config.effort': 'anthropic_effort',
  }),
  usualDialect: 'anthropic',
};

const GOOGLE: Backend = {
  adapter: 'gemini',
  usualDialect: 'google',
  sends: [
    {
      names: {
        ...geminiNames('temperature top_p presence_penalty frequency_penalty'),
        'generationConfig.maxOutputTokens': 'max_tokens',
        'generationConfig.thinkingConfig': 'google_thinking_config',
      },
      isAdapted: true,
    },
  ],
  opaque: ['thinking'],
};

const VERTEX: Backend = { ...GOOGLE, dialect: 'vertex' };
const optionsIn = 'settings';

export const PYDANTIC_AI: Framework = {
  id: 'pydantic-ai',
  name: 'Pydantic AI',
  language: 'python',
  packages: ['pydantic_ai'],
  functions: {
    Agent: { optionsIn: 'model_settings' },
    OpenAIChatModel: { backend: OPENAI_CHAT, optionsIn },
    OpenAIModel: { backend: OPENAI_CHAT, optionsIn },
    OpenAIResponsesModel: { backend: OPENAI_RESPONSES, optionsIn },
    AnthropicModel: { backend: ANTHROPIC, optionsIn },
    GoogleModel: { backend: GOOGLE, optionsIn },
  },
  strings: {
    separator: ':',
    prefixes: {
      openai: OPENAI_RESPONSES,
      'openai-responses': OPENAI_RESPONSES,
      'openai-chat': OPENAI_CHAT,
      azure: { ...COMPLETIONS, dialect: 'azure' },
      deepseek: { ...COMPLETIONS, dialect: 'deepseek' },
      moonshotai: { ...COMPLETIONS, dialect: 'kimi' },
      alibaba: { ...COMPLETIONS, dialect: 'qwen' },
      anthropic: ANTHROPIC,
      google: GOOGLE,
      'google-gla': GOOGLE,
      'google-cloud': VERTEX,
      'google-vertex': VERTEX,
    },
    implied: ['openai', 'anthropic', 'google'],
  },
  records: ['', 'OpenAI', 'OpenAIChat', 'OpenAIResponses', 'Anthropic', 'Google'].map((name) => `${name}ModelSettings`),
};
