// The Vercel AI SDK. A provider's package makes the model, and the functions of `ai` take the options.
import { CodeCall } from '../../syntax/code/call';
import { camelNames, entryIn, geminiNames, type OptionNames } from '../option-tables';
import type { Backend, Framework } from './framework';

const LIMIT = 'maxOutputTokens';
const CHAT_OPTIONS = { ...camelNames('temperature top_p presence_penalty frequency_penalty'), max_tokens: LIMIT };
const CHAT_EFFORT = { reasoning_effort: 'reasoningEffort' };

/** `own` are the options under `providerOptions`. A vendor's package knows its models, and adapts both kinds. */
const backendOf = (adapter: Backend['adapter'], key: string, common: OptionNames, own: OptionNames): Backend => ({
  adapter,
  sends: [
    { path: `providerOptions.${key}`, names: own, isAdapted: true },
    { names: common, isAdapted: true },
  ],
  opaque: ['reasoning'],
});

const chat = (key: string, own: OptionNames = CHAT_EFFORT): Backend => ({
  ...backendOf('openai-completions', key, CHAT_OPTIONS, own),
  adds: '/chat/completions',
});

const responses = (key: string): Backend => ({
  ...backendOf(
    'openai-responses',
    key,
    { ...camelNames('temperature top_p'), max_output_tokens: LIMIT },
    { 'reasoning.effort': 'reasoningEffort', 'reasoning.summary': 'reasoningSummary' },
  ),
  adds: '/responses',
});

/** It adds the budget to the output limit, and chooses a budget where none is given. */
const ANTHROPIC: Backend = {
  ...backendOf('anthropic-messages', 'anthropic', camelNames('temperature top_p top_k'), {
    'thinking.type': 'thinking.type',
    'thinking.display': 'thinking.display',
    'thinking.budget_tokens': 'thinking.budgetTokens',
    'output_config.effort': 'effort',
  }),
  usualDialect: 'anthropic',
  opaque: ['reasoning', 'providerOptions.anthropic.thinking'],
};

const GOOGLE = backendOf('gemini', 'google', geminiNames(`temperature topP ${LIMIT}`), geminiNames('thinkingConfig'));

/** It copies the other options under its own name into the request, and adapts nothing. */
function compatible(name: string): Backend {
  const keys = new Set([name.replace(/[-_](.)/g, (_, next: string) => next.toUpperCase()), name]);
  const own = [...keys].map((key) => `providerOptions.${key}`);
  const sends = own.flatMap((path) => [{ path, names: CHAT_EFFORT }, { path }]);
  return { ...chat(name), sends: [...sends, { names: CHAT_OPTIONS }] };
}

interface ProviderPackage {
  /** The provider itself is called, as in `openai("gpt-5.5")`. */
  main: Backend;
  /** The methods that call another API. */
  methods?: Readonly<Record<string, Backend>>;
}

const withBothApis = (key: string, host: Partial<Backend>): ProviderPackage => ({
  main: { ...responses(key), ...host },
  methods: { chat: { ...chat(key), ...host } },
});

const PACKAGES: Readonly<Record<string, ProviderPackage>> = {
  '@ai-sdk/openai': withBothApis('openai', { usualDialect: 'openai' }),
  '@ai-sdk/azure': withBothApis('azure', { dialect: 'azure', adds: undefined }),
  '@ai-sdk/xai': withBothApis('xai', { dialect: 'xai' }),
  '@ai-sdk/anthropic': { main: ANTHROPIC },
  '@ai-sdk/google': { main: { ...GOOGLE, dialect: 'google' } },
  '@ai-sdk/deepseek': { main: { ...chat('deepseek', { ...CHAT_EFFORT, thinking: 'thinking' }), dialect: 'deepseek' } },
  '@ai-sdk/groq': { main: { ...chat('groq'), dialect: 'groq' } },
  '@ai-sdk/mistral': { main: { ...chat('mistral'), dialect: 'mistral' } },
};

const COMPATIBLE = '@ai-sdk/openai-compatible';
const MODEL_METHODS = ['languageModel', 'chatModel', 'chat', 'responses', 'messages'];

function providerOf(model: CodeCall): { backend: Backend; client?: CodeCall } | undefined {
  const { program, names } = model;
  const method = MODEL_METHODS.find((each) => names.length > 1 && each === names.at(-1));
  const client = CodeCall.behind(program, model.calleePrefix(names.length - (method ? 1 : 0)));
  const [source, ...path] = (client ?? model).importedName ?? [];
  if (path.length > (method && !client ? 2 : 1)) return undefined;
  const name = source === COMPATIBLE ? client?.options?.get('name')?.name : undefined;
  if (name !== undefined) return { backend: compatible(name), client };
  const provider = entryIn(PACKAGES, source);
  return provider && { backend: entryIn(provider.methods ?? {}, method) ?? provider.main, client };
}

export const AI_SDK: Framework = {
  id: 'ai-sdk',
  name: 'The AI SDK',
  language: 'javascript',
  packages: ['ai'],
  functions: { generateText: {}, streamText: {}, generateObject: {}, streamObject: {}, ToolLoopAgent: {} },
  providers: {
    backends: Object.values(PACKAGES)
      .map(({ main }) => main)
      .concat(chat('openai')),
    of: providerOf,
  },
};
