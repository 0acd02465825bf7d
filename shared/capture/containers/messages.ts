// An assistant's turn, in the spellings of frameworks and traces. They all descend from the providers' own.
import { fieldsOf, isFields, numberOf, textOf } from '../../base/json';
import type { RecordedOutput, ReplyFacts } from './container';
import type { RecordPart } from './records/record-part';

const ASSISTANT = /^(?:assistant|model|ai|AIMessage(?:Chunk)?)$/;
const CALL_TYPE = /^(?:tool[-_](?:call|use)|function(?:_call)?|invalid_tool_call|tool_call_chunk)$/;
/** What may stand around a message: a choice, a generation, a serialized object. */
const WRAPPERS = ['generations', 'choices', 'candidates', 'message', 'kwargs'];
const FINISH_KEYS = ['finish_reason', 'finishReason', 'stop_reason', 'stopReason', 'done_reason'];

const textOutput = (type: 'text' | 'reasoning' | 'refusal', text: string): RecordedOutput[] =>
  text === '' ? [] : [{ type, text }];

function callIn(part: RecordPart): RecordedOutput {
  const inner = part.get('function', 'function_call', 'functionCall');
  const call = inner.exists ? inner : part;
  const input = call.get('arguments', 'args', 'input');
  return {
    type: 'call',
    id: part.get('call_id', 'toolCallId', 'id').text || call.get('id').text,
    name: call.get('name', 'toolName').text,
    arguments: typeof input.value === 'string' || !input.exists ? input.text : input.compactJson,
    index: numberOf(part.fields.index),
  };
}

const isCall = (block: RecordPart): boolean =>
  CALL_TYPE.test(block.get('type').text) || block.get('function_call', 'functionCall', 'toolName').exists;

function blockIn(block: RecordPart): RecordedOutput[] {
  if (typeof block.value === 'string') return textOutput('text', block.text);
  if (isCall(block)) return [callIn(block)];
  const type = block.get('type').text;
  const text = block.get('text', 'content', 'thinking', 'reasoning', 'refusal', 'reasoning_content', 'summary');
  const joined = text.items().reduce((all, item) => all + (item.text || item.get('text').text), '');
  if (block.fields.thought === true || /^(?:thinking|reasoning)/.test(type)) return textOutput('reasoning', joined);
  if (type === 'refusal') return textOutput('refusal', joined);
  if (text.exists && /^(?:(?:output_)?text|)$/.test(type)) return textOutput('text', joined);
  // LangChain repeats these fragments in `tool_call_chunks`.
  return type === 'input_json_delta' ? [] : [{ type: 'unknown', name: type, native: block.value }];
}

/** Text, reasoning and calls. A call that stands both among the blocks and in a list counts once. */
export function outputOf(message: RecordPart): RecordedOutput[] {
  const extra = message.get('additional_kwargs');
  const blocks = message.get('parts', 'content', 'contents').items().flatMap(blockIn);
  const [listed = []] = [
    message.get('tool_call_chunks').items(),
    // These have the arguments as they were sent.
    extra.get('tool_calls').items(),
    [...message.get('tool_calls', 'toolCalls').items(), ...message.get('invalid_tool_calls').items()],
    [...message.get('function_call').items(), ...extra.get('function_call').items()],
  ].filter((calls) => calls.length > 0);
  const beside = (key: string): string => message.get(key).text || extra.get(key).text;
  const hasReasoning = blocks.some(({ type }) => type === 'reasoning');
  return [
    ...textOutput('reasoning', hasReasoning ? '' : beside('reasoning_content') || beside('reasoning')),
    ...blocks.filter(({ type }) => type !== 'call' || listed.length === 0),
    ...textOutput('refusal', beside('refusal')),
    ...listed.map(callIn),
  ];
}

export function finishReasonOf(part: RecordPart): string | undefined {
  const metadata = part.get('response_metadata', 'generation_info');
  const reason = part.get(...FINISH_KEYS).text || metadata.get(...FINISH_KEYS).text;
  const status = metadata.fields.status === 'completed' ? 'completed' : undefined;
  return reason || metadata.get('incomplete_details').get('reason').text || status;
}

/** LangChain's `usage_metadata`, which LangSmith has too. */
export function usageOf(part: RecordPart): ReplyFacts['usage'] {
  const usage = part.get('usage_metadata');
  const legacy = fieldsOf(part.get('response_metadata', 'llm_output').get('token_usage', 'tokenUsage').value);
  const input = usage.get('input_token_details').fields;
  return {
    input_tokens: numberOf(usage.fields.input_tokens ?? legacy.prompt_tokens ?? legacy.promptTokens),
    output_tokens: numberOf(usage.fields.output_tokens ?? legacy.completion_tokens ?? legacy.completionTokens),
    reasoning_tokens: numberOf(usage.get('output_token_details').fields.reasoning),
    cached_input_tokens: numberOf(input.cache_read),
    cache_write_tokens: numberOf(input.cache_creation),
  };
}

export function factsOf(message: RecordPart): ReplyFacts {
  const metadata = message.get('response_metadata');
  return {
    id: metadata.fields.id ?? message.fields.id,
    model: metadata.get('model_name', 'model', 'model_id').value,
    output: outputOf(message),
    finishReason: finishReasonOf(message),
    usage: usageOf(message),
  };
}

/** The assistant's messages in a traced output. It is empty if the output is something else, such as a JSON answer. */
export function messagesIn(part: RecordPart): ReplyFacts[] {
  if (Array.isArray(part.value)) return part.items().flatMap(messagesIn);
  const { role, type, additional_kwargs, response_metadata, content } = part.fields;
  const isMessage = ASSISTANT.test(textOf(role ?? type)) || isFields(additional_kwargs ?? response_metadata);
  if (isMessage) return [factsOf(part)];
  if (isCall(part) && part.get('toolCallId', 'call_id').exists) return [{ output: [callIn(part)] }];
  if ('generation_info' in part.fields && !part.get('message').exists)
    return [{ output: textOutput('text', part.get('text').text), finishReason: finishReasonOf(part) }];
  const inner = fieldsOf(content).parts ? part.get('content') : part.get(...WRAPPERS);
  const messages = typeof inner.value === 'object' && inner.exists ? messagesIn(inner) : [];
  return messages.map((facts) => ({ ...facts, finishReason: facts.finishReason ?? finishReasonOf(part) }));
}
