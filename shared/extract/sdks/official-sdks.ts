// How the official OpenAI and Anthropic SDKs are called, in Python and TypeScript alike.
import type { SIGNATURES } from './python-signatures';

export interface OfficialSdk {
  /** The host that it calls without a base URL. */
  dialect: string;
  /** It calls only that host, and makes its own paths and headers there. */
  isCloud?: boolean;
  /** In JavaScript, a package's default export is its client. */
  packages: readonly string[];
  /** A class of this name counts from any package, as `langfuse.openai` and others export it again. */
  clients: readonly string[];
}

export const OFFICIAL_SDKS: readonly OfficialSdk[] = [
  { dialect: 'openai', packages: ['openai'], clients: ['OpenAI', 'AsyncOpenAI'] },
  { dialect: 'anthropic', packages: ['anthropic', '@anthropic-ai/sdk'], clients: ['Anthropic', 'AsyncAnthropic'] },
  {
    dialect: 'azure',
    isCloud: true,
    packages: ['@anthropic-ai/foundry-sdk'],
    clients: ['AzureOpenAI', 'AsyncAzureOpenAI', 'AnthropicFoundry', 'AsyncAnthropicFoundry'],
  },
  {
    dialect: 'bedrock',
    isCloud: true,
    packages: ['@anthropic-ai/bedrock-sdk'],
    clients: ['AnthropicBedrock', 'AsyncAnthropicBedrock', 'AnthropicBedrockMantle', 'AsyncAnthropicBedrockMantle'],
  },
  {
    dialect: 'vertex',
    isCloud: true,
    packages: ['@anthropic-ai/vertex-sdk'],
    clients: ['AnthropicVertex', 'AsyncAnthropicVertex'],
  },
];

export type SdkAdapter = keyof typeof SIGNATURES;

/** The names between the client and the method. */
export const RESOURCES: readonly { path: readonly string[]; adapter: SdkAdapter }[] = [
  { path: ['chat', 'completions'], adapter: 'openai-completions' },
  { path: ['responses'], adapter: 'openai-responses' },
  { path: ['messages'], adapter: 'anthropic-messages' },
];

export const STREAM_METHOD = 'stream';
export const METHODS = ['create', STREAM_METHOD, 'parse'];
export const BETA = 'beta';
/** Names around a resource that do not change the request. */
export const MODIFIERS = [BETA, 'with_raw_response', 'with_streaming_response'];
/** Methods that copy a client, with its host unless they are given another. */
export const COPY_METHODS = ['with_options', 'withOptions'];
/** Options of a client or a call that may add headers. */
export const HEADER_OPTIONS = /headers$|^(?:http_client|fetch|fetchOptions|middleware)$/i;
/** The option that an SDK sends as a header, with that header. */
export const BETAS = { option: 'betas', header: 'anthropic-beta' };
export const URL_OPTIONS = ['base_url', 'baseURL'];
