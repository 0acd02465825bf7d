// LangChain for Python.
import { geminiNames, type OptionTable, sameNames } from '../option-tables';
import type { Backend, Framework } from './framework';

const LIMIT = 'max_tokens max_completion_tokens';

/** An argument that the class lacks joins `model_kwargs`, and those go to the SDK as keywords. */
const PASSED_ON: OptionTable[] = [
  { path: 'extra_body' },
  { path: 'model_kwargs', asKeywords: true },
  { asKeywords: ['enable_thinking', 'thinking', 'thinking_budget', 'top_k', 'chat_template_kwargs'] },
];

/** It removes the temperature from a request to a GPT-5 model that thinks. */
const TEMPERATURE: OptionTable = { names: sameNames('temperature'), isAdapted: true };

const RESPONSES: Backend = {
  adapter: 'openai-responses',
  adds: '/responses',
  sends: [
    { path: 'extra_body' },
    TEMPERATURE,
    { names: { ...sameNames('top_p reasoning'), 'reasoning.effort': 'reasoning_effort', max_output_tokens: LIMIT } },
  ],
  opaque: ['model_kwargs'],
};

const COMPLETIONS: Backend = {
  adapter: 'openai-completions',
  adds: '/chat/completions',
  sends: [
    ...PASSED_ON,
    TEMPERATURE,
    {
      names: {
        ...sameNames('top_p presence_penalty frequency_penalty n reasoning_effort'),
        max_completion_tokens: LIMIT,
      },
    },
  ],
};

const NEEDS_RESPONSES = `use_responses_api use_previous_response_id output_version reasoning include truncation
  context_management`.split(/\s+/);

const onHost = (host: Partial<Backend>): Backend => ({
  ...COMPLETIONS,
  ...host,
  instead: { when: NEEDS_RESPONSES, backend: { ...RESPONSES, ...host } },
});

const OPENAI = onHost({ usualDialect: 'openai' });
const AZURE = onHost({ dialect: 'azure', adds: undefined });

const DEEPSEEK: Backend = {
  ...COMPLETIONS,
  dialect: 'deepseek',
  sends: [
    ...PASSED_ON,
    { names: sameNames('temperature top_p presence_penalty frequency_penalty n reasoning_effort max_tokens') },
  ],
};

const ANTHROPIC: Backend = {
  adapter: 'anthropic-messages',
  usualDialect: 'anthropic',
  adds: '/v1/messages',
  sends: [
    {
      names: {
        ...sameNames('temperature top_p top_k thinking output_config'),
        'output_config.effort': 'effort',
        max_tokens: 'max_tokens max_tokens_to_sample',
      },
    },
  ],
  opaque: ['model_kwargs', 'reasoning_effort'],
};

const GOOGLE: Backend = {
  adapter: 'gemini',
  usualDialect: 'google',
  sends: [
    {
      names: {
        ...geminiNames('temperature top_p'),
        'generationConfig.maxOutputTokens': 'max_output_tokens max_tokens',
        'generationConfig.thinkingConfig.thinkingBudget': 'thinking_budget',
        'generationConfig.thinkingConfig.thinkingLevel': 'thinking_level',
        'generationConfig.thinkingConfig.includeThoughts': 'include_thoughts',
      },
      isAdapted: true,
    },
  ],
  opaque: ['model_kwargs', 'thinking_config', 'reasoning_effort'],
};

export const LANGCHAIN: Framework = {
  id: 'langchain',
  name: 'LangChain',
  language: 'python',
  packages: ['langchain', 'langchain_openai', 'langchain_anthropic', 'langchain_google_genai', 'langchain_deepseek'],
  functions: {
    ChatOpenAI: { backend: OPENAI },
    AzureChatOpenAI: { backend: AZURE },
    ChatAnthropic: { backend: ANTHROPIC },
    ChatGoogleGenerativeAI: { backend: GOOGLE },
    ChatDeepSeek: { backend: DEEPSEEK },
    init_chat_model: {},
  },
  strings: {
    separator: ':',
    prefixes: { openai: OPENAI, azure_openai: AZURE, anthropic: ANTHROPIC, google_genai: GOOGLE, deepseek: DEEPSEEK },
    providerOptions: ['model_provider'],
    implied: ['openai', 'anthropic', 'deepseek'],
  },
};
