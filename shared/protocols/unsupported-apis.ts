import { type Fields, fieldsOf, isFields, listOf, textOf } from '../base/json';

/** An API whose responses are recognized but not read, so that they can be named instead of being missed. */
export interface UnsupportedApi {
  name: string;
  /** Whether a value is a body, or an event with output. */
  isOutput(value: Fields): boolean;
  /** Whether a value ends its response. */
  isEnd(value: Fields): boolean;
}

const isMistralBody = ({ object }: Fields): boolean => object === 'conversation.response';
const titanResult = (value: Fields): Fields => fieldsOf(listOf(value.results)[0] ?? value);
const liveContent = (value: Fields): Fields => fieldsOf(value.serverContent ?? value.server_content);

export const UNSUPPORTED_APIS: readonly UnsupportedApi[] = [
  {
    name: 'Mistral Conversations',
    isOutput: (value) =>
      isMistralBody(value) ||
      /^(?:conversation\.response\.started|message\.output\.delta|function\.call\.delta)$/.test(textOf(value.type)),
    isEnd: (value) => isMistralBody(value) || /^conversation\.response\.(?:done|error)$/.test(textOf(value.type)),
  },
  {
    name: 'Bedrock InvokeModel for Llama',
    isOutput: (value) => typeof value.generation === 'string' && 'stop_reason' in value,
    isEnd: (value) => 'generation' in value && Boolean(value.stop_reason),
  },
  {
    name: 'Bedrock InvokeModel for Titan',
    isOutput: (value) => typeof titanResult(value).outputText === 'string' && 'completionReason' in titanResult(value),
    isEnd: (value) => Boolean(titanResult(value).completionReason),
  },
  {
    name: 'Text Generation Inference',
    isOutput: (value) => 'generated_text' in value,
    isEnd: ({ generated_text }) => typeof generated_text === 'string',
  },
  {
    name: 'Replicate',
    isOutput: (value) => Boolean(value.output) && isFields(value.urls) && 'logs' in value,
    isEnd: (value) => isFields(value.urls) && Boolean(value.completed_at),
  },
  {
    name: 'Qianfan',
    isOutput: (value) => typeof value.result === 'string' && 'is_truncated' in value,
    isEnd: (value) => 'is_truncated' in value && value.is_end !== false,
  },
  {
    name: 'Gemini Live',
    isOutput(value): boolean {
      const content = liveContent(value);
      const output =
        content.modelTurn ?? content.model_turn ?? content.outputTranscription ?? content.output_transcription;
      const calls = fieldsOf(value.toolCall ?? value.tool_call);
      return isFields(output) || Array.isArray(calls.functionCalls ?? calls.function_calls);
    },
    isEnd: (value) => Boolean(liveContent(value).turnComplete ?? liveContent(value).turn_complete),
  },
];
