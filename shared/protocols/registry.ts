import { cachedLast } from '../base/cached';
import { anthropicMessages } from './anthropic-messages';
import { bedrockConverse } from './bedrock-converse';
import { cohereChat } from './cohere-chat';
import { dashscope } from './dashscope';
import { gemini } from './gemini';
import { geminiInteractions } from './gemini-interactions';
import { ollamaChat } from './ollama-chat';
import { openaiCompletions } from './openai-completions';
import { openaiResponses } from './openai-responses';

/** The one list of protocols. Responses and URLs are tried against them in this order. */
export const PROTOCOLS = {
  'openai-completions': openaiCompletions,
  'openai-responses': openaiResponses,
  'anthropic-messages': anthropicMessages,
  gemini,
  'bedrock-converse': bedrockConverse,
  'cohere-chat': cohereChat,
  'ollama-chat': ollamaChat,
  dashscope,
  'gemini-interactions': geminiInteractions,
};

export type AdapterId = keyof typeof PROTOCOLS;

export const ADAPTER_IDS = Object.keys(PROTOCOLS) as AdapterId[];

export const protocolNames = (): Record<AdapterId, string> =>
  Object.fromEntries(ADAPTER_IDS.map((id) => [id, PROTOCOLS[id].name])) as Record<AdapterId, string>;

export const asAdapterId = (id: string | undefined): AdapterId | undefined => ADAPTER_IDS.find((known) => known === id);

/** The protocol that a URL's path names, and the model if that stands in it. */
export const endpointAt = cachedLast((url): Readonly<{ adapter: AdapterId; model?: string }> | undefined => {
  const path = url
    .trim()
    .replace(/[?#].*/s, '')
    .replace(/\/$/, '');
  for (const adapter of ADAPTER_IDS) {
    const match = PROTOCOLS[adapter].request.url.exec(path);
    if (match) return { adapter, model: match[1]?.replaceAll('%3A', ':') };
  }
  return undefined;
});
