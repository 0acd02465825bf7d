import { anthropicMessages } from '../../protocols/anthropic-messages/response';
import { bedrockConverse } from '../../protocols/bedrock-converse/response';
import { cohereChat } from '../../protocols/cohere-chat/response';
import { gemini } from '../../protocols/gemini/response';
import { ollamaChat } from '../../protocols/ollama-chat/response';
import { openaiCompletions } from '../../protocols/openai-completions/response';
import { openaiResponses } from '../../protocols/openai-responses/response';
import type { Protocol } from '../../protocols/response-protocol';
import type { NormalizeOptions } from '../options';

const BUILT_IN = [
  openaiCompletions,
  openaiResponses,
  anthropicMessages,
  gemini,
  bedrockConverse,
  cohereChat,
  ollamaChat,
];

export function protocolsFor({ protocols = [], adapter }: NormalizeOptions): readonly Protocol[] {
  const all = [...protocols, ...BUILT_IN];
  const chosen = adapter ? all.filter(({ id }) => id === adapter) : all;
  if (chosen.length > 0) return chosen;
  throw new RangeError(`Unknown adapter "${adapter}". The adapters are ${all.map(({ id }) => id).join(', ')}.`);
}
