import type { Container } from '../container';
import { UNREAD } from '../unread';

/** Keys that together mark a reply of an API that has no protocol here. */
const SHAPES = [
  ['conversation_id', 'outputs'], // Mistral Conversations
  ['output_index', 'content_index', 'role'], // Its stream
  ['generation', 'stop_reason'], // Llama on Bedrock
  ['inputTextTokenCount', 'results'], // Titan on Bedrock
  ['outputText', 'completionReason'], // Its stream
  ['serverContent'], // Gemini Live
  ['generated_text'], // Text Generation Inference
  ['is_truncated', 'result'], // ERNIE
] as const;

/** Replies that cannot be read, but must not vanish among those that can. */
export const unsupported: Container = {
  name: 'JSON',
  recognize: (value) => SHAPES.some((keys) => keys.every((key) => key in value)),
  createReader: (sink) => (reply) => sink.unread(UNREAD.protocol(), { range: reply.range }),
};
