import { camelNames, geminiNames, type OptionTable } from '../option-tables';
import type { Backend, Framework } from './framework';

const LIMIT = 'maxTokens maxCompletionTokens';
const KWARGS: OptionTable = { path: 'modelKwargs' };
/** `reasoning` is sent only to the models that it knows as OpenAI's reasoning models. */
const REASONING = { onlyFor: ['openai', 'azure'], isAdapted: true };

const RESPONSES: Backend = {
  adapter: 'openai-responses',
  adds: '/responses',
  sends: [
    KWARGS,
    { names: { ...camelNames('temperature top_p'), max_output_tokens: LIMIT } },
    { ...REASONING, names: camelNames('reasoning') },
  ],
};

const COMPLETIONS: Backend = {
  adapter: 'openai-completions',
  adds: '/chat/completions',
  sends: [
    KWARGS,
    { names: { ...camelNames('temperature top_p presence_penalty frequency_penalty n'), max_tokens: LIMIT } },
    { ...REASONING, names: { reasoning_effort: 'reasoning.effort' } },
  ],
};

const onHost = (host: Partial<Backend>): Backend => ({
  ...COMPLETIONS,
  ...host,
  instead: { when: ['useResponsesApi', 'reasoning.summary'], backend: { ...RESPONSES, ...host } },
});

const OPENAI = onHost({ usualDialect: 'openai' });
const AZURE = onHost({ dialect: 'azure', adds: undefined });
const DEEPSEEK: Backend = { ...COMPLETIONS, dialect: 'deepseek' };

const ANTHROPIC: Backend = {
  adapter: 'anthropic-messages',
  usualDialect: 'anthropic',
  adds: '/v1/messages',
  sends: [
    { path: 'invocationKwargs' },
    { names: camelNames('temperature top_p top_k max_tokens thinking output_config') },
  ],
};

const GOOGLE: Backend = {
  adapter: 'gemini',
  usualDialect: 'google',
  sends: [{ names: geminiNames('temperature topP maxOutputTokens thinkingConfig') }],
};

export const LANGCHAIN_JS: Framework = {
  id: 'langchain-js',
  name: 'LangChain',
  language: 'javascript',
  packages: [
    ...['openai', 'anthropic', 'google-genai', 'deepseek'].map((name) => `@langchain/${name}`),
    'langchain',
    'langchain/chat_models/universal',
  ],
  functions: {
    ChatOpenAI: { backend: OPENAI },
    AzureChatOpenAI: { backend: AZURE },
    ChatAnthropic: { backend: ANTHROPIC },
    ChatGoogleGenerativeAI: { backend: GOOGLE },
    ChatDeepSeek: { backend: DEEPSEEK },
    initChatModel: {},
  },
  strings: {
    separator: ':',
    prefixes: { openai: OPENAI, azure_openai: AZURE, anthropic: ANTHROPIC, 'google-genai': GOOGLE, deepseek: DEEPSEEK },
    providerOptions: ['modelProvider'],
    implied: ['openai', 'anthropic'],
  },
};
