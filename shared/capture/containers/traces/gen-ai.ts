// The attributes of a call: OpenTelemetry's GenAI conventions, old and new, and those of OpenInference and the AI SDK.
import { fieldsOf, isFields, parseJson } from '../../../base/json';
import { MAX_NESTING } from '../../../base/limits';
import type { RecordPart } from '../records/record-part';
import type { TraceSpan } from './trace';

export type Attributes = ReadonlyMap<string, RecordPart>;

const CALL_OPERATION = /^(?:chat|text_completion|completion|generate_content|call_llm|responses?|llm)$/i;
const OPERATION_KEYS = ['gen_ai.operation.name', 'llm.request.type', 'openinference.span.kind'];
const OUTPUT_KEYS = ['gen_ai.output.messages', 'gen_ai.completion', 'gen_ai.response.text', 'output.value'];
/** Any other attribute that may hold a whole response, such as `gcp.vertex.agent.llm_response`. */
const RESPONSE_KEY = /(?:^|[._])response(?:[._](?:body|data))?$/;
const INDEXED_OUTPUT = /^(?:gen_ai\.completion|llm\.output_messages)\.(\d.*)/;
/** OpenInference names the type of each level in its keys. */
const TYPE_LEVEL = /\.(?:message|tool_call|message_content)(?=\.)/g;
const USAGE_KEYS = {
  input_tokens: ['gen_ai.usage.input_tokens', 'gen_ai.usage.prompt_tokens', 'llm.token_count.prompt'],
  output_tokens: ['gen_ai.usage.output_tokens', 'gen_ai.usage.completion_tokens', 'llm.token_count.completion'],
  reasoning_tokens: [
    'gen_ai.usage.reasoning.output_tokens',
    'gen_ai.usage.reasoning_tokens',
    'llm.usage.reasoning_tokens',
    'llm.token_count.completion_details.reasoning',
  ],
  cached_input_tokens: [
    'gen_ai.usage.cache_read.input_tokens',
    'gen_ai.usage.cache_read_input_tokens',
    'llm.token_count.prompt_details.cache_read',
  ],
  cache_write_tokens: [
    'gen_ai.usage.cache_creation.input_tokens',
    'gen_ai.usage.cache_creation_input_tokens',
    'llm.token_count.prompt_details.cache_write',
  ],
};

/** What the attributes of a span, an event or a log record say about a call. */
export function callIn(attributes: Attributes): Partial<TraceSpan> {
  const first = (...keys: string[]): RecordPart | undefined =>
    keys.map((key) => attributes.get(key)).find((part) => part?.exists && part.value !== '');
  const operation = first(...OPERATION_KEYS)?.text;
  const model = first('gen_ai.response.model', 'llm.model_name', 'gen_ai.request.model')?.text;
  const reasons = first('gen_ai.response.finish_reasons', 'gen_ai.response.finish_reason', 'ai.response.finishReason');
  const counts = Object.entries(USAGE_KEYS).map(([name, keys]) => [name, Number(first(...keys)?.value)] as const);
  const output =
    indexedOutput(attributes) ??
    first(...OUTPUT_KEYS) ??
    sdkOutput(first('ai.response.text'), first('ai.response.toolCalls'), first('ai.response.reasoning')) ??
    attributes.entries().find(([key, { text }]) => RESPONSE_KEY.test(key) && /^\{\s*"/.test(text))?.[1];
  return {
    isCall: operation ? CALL_OPERATION.test(operation) : model !== undefined || attributes.has(OUTPUT_KEYS[0] ?? ''),
    model,
    output,
    request: first('input.value'),
    responseId: first('gen_ai.response.id')?.text,
    finishReason: reasons?.parsed().items()[0]?.text,
    usage: Object.fromEntries(counts.filter(([, count]) => !Number.isNaN(count))),
  };
}

function sdkOutput(text?: RecordPart, calls?: RecordPart, reasoning?: RecordPart): RecordPart | undefined {
  const message = { role: 'assistant', content: text?.text, reasoning: reasoning?.text };
  return (text ?? calls)?.standingFor({ ...message, tool_calls: parseJson(calls?.text ?? '') });
}

/** The messages that stand in attributes such as `gen_ai.completion.0.tool_calls.0.name`. */
function indexedOutput(attributes: Attributes): RecordPart | undefined {
  const root = Object.create(null);
  let longest: RecordPart | undefined;
  for (const [key, part] of attributes) {
    const path = INDEXED_OUTPUT.exec(key)?.[1]
      ?.replace(TYPE_LEVEL, '')
      .split('.', MAX_NESTING / 4);
    const last = path?.pop();
    if (!path?.length || !last) continue;
    let holder = root;
    for (const step of path) {
      if (!isFields(holder[step])) holder[step] = Object.create(null);
      holder = holder[step];
    }
    holder[last] = part.value;
    if (part.text.length >= (longest?.text.length ?? 0)) longest = part;
  }
  const messages = Object.values(root).map((message) => ({ role: 'assistant', ...fieldsOf(withLists(message)) }));
  return longest?.standingFor(messages);
}

function withLists(value: unknown): unknown {
  if (!isFields(value)) return value;
  const entries = Object.entries(value).map(([key, member]) => [key, withLists(member)] as const);
  return '0' in value ? entries.map(([, member]) => member) : Object.fromEntries(entries);
}
