import { protocol as anthropicMessages } from './anthropic-messages/request';
import { protocol as bedrockConverse } from './bedrock-converse/request';
import { protocol as cohereChat } from './cohere-chat/request';
import { protocol as gemini } from './gemini/request';
import { ADAPTER_IDS, type AdapterId } from './ids';
import { protocol as ollamaChat } from './ollama-chat/request';
import { protocol as openaiCompletions } from './openai-completions/request';
import { protocol as openaiResponses } from './openai-responses/request';
import type { RequestProtocol } from './request-protocol';

export const PROTOCOLS: Record<AdapterId, RequestProtocol> = {
  'openai-completions': openaiCompletions,
  'openai-responses': openaiResponses,
  'anthropic-messages': anthropicMessages,
  gemini,
  'bedrock-converse': bedrockConverse,
  'cohere-chat': cohereChat,
  'ollama-chat': ollamaChat,
};

export const asAdapterId = (id: string | undefined): AdapterId | undefined => ADAPTER_IDS.find((known) => known === id);

/** The protocol that a URL's path names, and the model if that stands in it. */
export function endpointAt(url: string): { adapter: AdapterId; model?: string } | undefined {
  const path = url
    .trim()
    .replace(/[?#].*/s, '')
    .replace(/\/$/, '');
  for (const adapter of ADAPTER_IDS) {
    const match = PROTOCOLS[adapter].url.exec(path);
    if (match) return { adapter, model: match[1]?.replaceAll('%3A', ':') };
  }
  return undefined;
}
