// Where a framework's model is sent, as far as its own arguments and those of its client tell.
import type { NamedValue } from '../../calls/call-site';
import type { CodeCall } from '../../syntax/code/call';
import type { NodePath } from '../../syntax/node-path';
import { urlIn } from '../code-values';
import { entryIn, firstOf } from '../option-tables';
import { officialSdkNamed } from '../sdks/client';

export const BASE_URL_OPTIONS = `base_url baseURL baseUrl api_base openai_api_base anthropic_api_url anthropicApiUrl
  configuration.baseURL clientOptions.baseURL http_options.base_url httpOptions.baseUrl`.split(/\s+/);

/** Options whose value, if it cannot be read, may hold a base URL. */
const HOLDERS = ['configuration', 'clientOptions', 'client_options', 'http_options', 'httpOptions'];
const CLIENT_OPTIONS = ['provider', 'openai_client', 'anthropic_client', 'client'];
const VERTEX_FLAGS = ['vertexai', 'enterprise'];
const MAX_CLIENT_DEPTH = 3;

/** The clients that are no official SDK's, each with its host if it has a fixed one. */
const CLIENTS: Readonly<Record<string, { dialect?: string }>> = {
  Client: {},
  OpenAIProvider: {},
  AnthropicProvider: {},
  GoogleProvider: {},
  GoogleGLAProvider: {},
  GoogleCloudProvider: { dialect: 'vertex' },
  GoogleVertexProvider: { dialect: 'vertex' },
  AzureProvider: { dialect: 'azure' },
  DeepSeekProvider: { dialect: 'deepseek' },
  MoonshotAIProvider: { dialect: 'kimi' },
  AlibabaProvider: { dialect: 'qwen' },
  OpenRouterProvider: { dialect: 'openrouter' },
};

export const CLIENT_CLASSES = Object.keys(CLIENTS);

export interface HostArguments {
  dialect?: string;
  /** Without a value, a URL may be given that cannot be read. */
  url?: NamedValue;
  urlAt?: NodePath;
}

function clientNamed({ qualifiedName }: CodeCall): { dialect?: string } | undefined {
  const sdk = officialSdkNamed(qualifiedName);
  return sdk ? { dialect: sdk.isCloud ? sdk.dialect : undefined } : entryIn(CLIENTS, qualifiedName.at(-1));
}

/** Nothing for a client that we do not know, which may call any host. */
export function hostArgumentsOf(call: CodeCall, options = call.options, depth = 0): HostArguments | undefined {
  const client = firstOf(options, CLIENT_OPTIONS);
  if (client) {
    const made = depth < MAX_CLIENT_DEPTH ? call.behind(client) : undefined;
    const known = made && clientNamed(made);
    const inner = made && known && hostArgumentsOf(made, made.options, depth + 1);
    return inner && { ...inner, dialect: known?.dialect ?? inner.dialect };
  }
  const vertex = firstOf(options, VERTEX_FLAGS);
  if (vertex && vertex.scalar !== false) return vertex.scalar === true ? { dialect: 'vertex' } : undefined;
  const urlAt = firstOf(options, BASE_URL_OPTIONS);
  if (urlAt) return { url: urlIn(call.program, urlAt), urlAt };
  return options?.isOpen || firstOf(options, HOLDERS)?.isOpen ? { url: {} } : {};
}
