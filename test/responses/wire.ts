// Writes one script as the body and as the stream of each protocol.

export interface Script {
  reasoning: string[];
  text: string[];
  calls: { name: string; fragments: string[] }[];
}

type Event = Record<string, unknown>;

const all = (fragments: string[]) => fragments.join('');
const when = <T>(fragments: unknown[], value: T) => (fragments.length > 0 ? [value] : []);
const callsOf = ({ calls }: Script) =>
  calls.map(({ name, fragments }, index) => ({
    id: `call_${index}`,
    name,
    fragments,
    text: all(fragments),
    input: JSON.parse(all(fragments)),
    index,
  }));

export const chunk = (delta: Event, finish_reason: string | null = null, fields: Event = {}) => ({
  id: 'chatcmpl-1',
  object: 'chat.completion.chunk',
  model: 'house-1',
  choices: [{ index: 0, delta, finish_reason }],
  ...fields,
});

export const completion = (message: Event, finish_reason = 'stop', fields: Event = {}) => ({
  id: 'chatcmpl-1',
  object: 'chat.completion',
  model: 'house-1',
  choices: [{ index: 0, message: { role: 'assistant', ...message }, finish_reason }],
  ...fields,
});

export const sse = (events: (Event | string)[]) =>
  events
    .map((event) =>
      typeof event === 'string'
        ? `data: ${event}\n\n`
        : `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
    )
    .join('');

export const jsonl = (events: unknown[]) => events.map((event) => `${JSON.stringify(event)}\n`).join('');

/** A finished Chat Completions stream. A string stands for a delta of the answer. */
export const chat = (deltas: (Event | string)[], finish = 'stop', id = 'chatcmpl-1') =>
  sse([
    chunk({ role: 'assistant', content: '' }, null, { id }),
    ...deltas.map((delta) => chunk(typeof delta === 'string' ? { content: delta } : delta, null, { id })),
    chunk({}, finish, { id }),
    '[DONE]',
  ]);

function openaiCompletions(script: Script, id: string) {
  const calls = callsOf(script);
  const finish = calls.length > 0 ? 'tool_calls' : 'stop';
  const usage = { prompt_tokens: 9, completion_tokens: 4, total_tokens: 13 };
  const deltas = [
    { role: 'assistant', content: '' },
    ...script.reasoning.map((reasoning_content) => ({ reasoning_content })),
    ...script.text.map((content) => ({ content })),
    ...calls.flatMap(({ id, name, fragments, index }) => [
      { tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] },
      ...fragments.map((text) => ({ tool_calls: [{ index, function: { arguments: text } }] })),
    ]),
  ];
  const message = {
    content: all(script.text),
    reasoning_content: all(script.reasoning) || undefined,
    tool_calls: calls.map(({ id, name, text }) => ({ id, type: 'function', function: { name, arguments: text } })),
  };
  return {
    body: completion(message, finish, { id, usage }),
    events: [...deltas.map((delta) => chunk(delta, null, { id })), chunk({}, finish, { id, usage })],
  };
}

function openaiResponses(script: Script, id: string) {
  const { reasoning, text } = script;
  const items = [
    ...when(reasoning, {
      item: {
        id: `rs_${id}`,
        type: 'reasoning',
        encrypted_content: 'c2ln',
        summary: [{ type: 'summary_text', text: all(reasoning) }],
      },
      name: 'reasoning_summary_text',
      fragments: reasoning,
    }),
    ...when(text, {
      item: {
        id: `msg_${id}`,
        type: 'message',
        role: 'assistant',
        content: [{ type: 'output_text', text: all(text), annotations: [] }],
      },
      name: 'output_text',
      fragments: text,
    }),
    ...callsOf(script).map((call) => ({
      item: {
        id: `fc_${id}${call.index}`,
        type: 'function_call',
        call_id: call.id,
        name: call.name,
        arguments: call.text,
      },
      name: 'function_call_arguments',
      fragments: call.fragments,
    })),
  ];
  const head = { id, object: 'response', model: 'house-1' };
  const body = {
    ...head,
    status: 'completed',
    output: items.map(({ item }) => item),
    usage: { input_tokens: 9, output_tokens: 4 },
  };
  const events = [
    { type: 'response.created', response: { ...head, status: 'in_progress', output: [] } },
    ...items.flatMap(({ item, name, fragments }, output_index) => [
      {
        type: 'response.output_item.added',
        output_index,
        item: { ...item, summary: undefined, content: undefined, arguments: undefined },
      },
      ...fragments.map((delta) => ({ type: `response.${name}.delta`, item_id: item.id, output_index, delta })),
      { type: 'response.output_item.done', output_index, item },
    ]),
    { type: 'response.completed', response: body },
  ];
  return { body, events: events.map(({ type, ...fields }, sequence_number) => ({ type, sequence_number, ...fields })) };
}

function anthropicMessages(script: Script, id: string) {
  const { reasoning, text } = script;
  const blocks = [
    ...when(reasoning, {
      whole: { type: 'thinking', thinking: all(reasoning), signature: 'c2ln' },
      start: { type: 'thinking', thinking: '' },
      deltas: [
        ...reasoning.map((thinking) => ({ type: 'thinking_delta', thinking })),
        { type: 'signature_delta', signature: 'c2ln' },
      ],
    }),
    ...when(text, {
      whole: { type: 'text', text: all(text) },
      start: { type: 'text', text: '' },
      deltas: text.map((text) => ({ type: 'text_delta', text })),
    }),
    ...callsOf(script).map(({ id, name, input, fragments }) => ({
      whole: { type: 'tool_use', id, name, input },
      start: { type: 'tool_use', id, name, input: {} },
      deltas: fragments.map((partial_json) => ({ type: 'input_json_delta', partial_json })),
    })),
  ];
  const stop_reason = script.calls.length > 0 ? 'tool_use' : 'end_turn';
  const head = { id, type: 'message', role: 'assistant', model: 'house-1' };
  return {
    body: {
      ...head,
      content: blocks.map(({ whole }) => whole),
      stop_reason,
      usage: { input_tokens: 9, output_tokens: 4 },
    },
    events: [
      {
        type: 'message_start',
        message: { ...head, content: [], stop_reason: null, usage: { input_tokens: 9, output_tokens: 1 } },
      },
      ...blocks.flatMap(({ start, deltas }, index) => [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 4 } },
      { type: 'message_stop' },
    ],
  };
}

function gemini(script: Script, responseId: string) {
  const calls = callsOf(script).map(({ id, name, input }) => ({
    functionCall: { id, name, args: input },
    thoughtSignature: 'c2ln',
  }));
  const partsOf = (reasoning: string[], text: string[]) => [
    ...reasoning.map((text) => ({ text, thought: true })),
    ...text.map((text) => ({ text })),
    ...calls,
  ];
  const response = (parts: unknown[], isLast: boolean, index = 4) => ({
    candidates: [{ content: { role: 'model', parts }, finishReason: isLast ? 'STOP' : undefined, index: 0 }],
    usageMetadata: {
      promptTokenCount: 9,
      candidatesTokenCount: isLast ? 4 : index,
      totalTokenCount: 9 + (isLast ? 4 : index),
    },
    modelVersion: 'house-1',
    responseId,
  });
  const parts = partsOf(script.reasoning, script.text);
  return {
    body: response(partsOf(when(script.reasoning, all(script.reasoning)), when(script.text, all(script.text))), true),
    events: parts.map((part, index) => response([part], index === parts.length - 1, index)),
  };
}

function bedrockConverse(script: Script) {
  const { reasoning, text } = script;
  const blocks: { whole: unknown; start?: unknown; deltas: unknown[] }[] = [
    ...when(reasoning, {
      whole: { reasoningContent: { reasoningText: { text: all(reasoning), signature: 'c2ln' } } },
      deltas: [
        ...reasoning.map((text) => ({ reasoningContent: { text } })),
        { reasoningContent: { signature: 'c2ln' } },
      ],
    }),
    ...when(text, { whole: { text: all(text) }, deltas: text.map((text) => ({ text })) }),
    ...callsOf(script).map(({ id, name, input, fragments }) => ({
      whole: { toolUse: { toolUseId: id, name, input } },
      start: { toolUse: { toolUseId: id, name } },
      deltas: fragments.map((input) => ({ toolUse: { input } })),
    })),
  ];
  const stopReason = script.calls.length > 0 ? 'tool_use' : 'end_turn';
  const usage = { inputTokens: 9, outputTokens: 4, totalTokens: 13 };
  return {
    body: { output: { message: { role: 'assistant', content: blocks.map(({ whole }) => whole) } }, stopReason, usage },
    events: [
      { messageStart: { role: 'assistant' } },
      ...blocks.flatMap(({ start, deltas }, contentBlockIndex) => [
        ...(start ? [{ contentBlockStart: { contentBlockIndex, start } }] : []),
        ...deltas.map((delta) => ({ contentBlockDelta: { contentBlockIndex, delta } })),
        { contentBlockStop: { contentBlockIndex } },
      ]),
      { messageStop: { stopReason } },
      { metadata: { usage } },
    ],
  };
}

function cohereChat(script: Script, id: string) {
  const { reasoning, text } = script;
  const calls = callsOf(script);
  const ending = {
    finish_reason: calls.length > 0 ? 'TOOL_CALL' : 'COMPLETE',
    usage: { tokens: { input_tokens: 9, output_tokens: 4 } },
  };
  const event = (type: string, index: number, message: Event) => ({ type, index, delta: { message } });
  const message = {
    role: 'assistant',
    content: [
      ...when(reasoning, { type: 'thinking', thinking: all(reasoning) }),
      ...when(text, { type: 'text', text: all(text) }),
    ],
    tool_calls: calls.map(({ id, name, text }) => ({ id, type: 'function', function: { name, arguments: text } })),
  };
  return {
    body: { id, message, ...ending },
    events: [
      { type: 'message-start', id, delta: { message: { role: 'assistant' } } },
      ...reasoning.map((thinking) => event('content-delta', 0, { content: { thinking } })),
      ...text.map((text) => event('content-delta', 1, { content: { text } })),
      ...calls.flatMap(({ id, name, fragments, index }) => [
        event('tool-call-start', index, { tool_calls: { id, type: 'function', function: { name, arguments: '' } } }),
        ...fragments.map((text) => event('tool-call-delta', index, { tool_calls: { function: { arguments: text } } })),
        { type: 'tool-call-end', index },
      ]),
      { type: 'message-end', delta: ending },
    ],
  };
}

function ollamaChat(script: Script) {
  const tool_calls = callsOf(script).map(({ id, name, input }) => ({ id, function: { name, arguments: input } }));
  const line = (message: Event, index = 0) => ({
    model: 'house-1',
    created_at: `2026-01-01T00:00:00.${index}Z`,
    message: { role: 'assistant', content: '', ...message },
    done: false,
  });
  const ending = { done: true, done_reason: 'stop', prompt_eval_count: 9, eval_count: 4 };
  const messages = [
    ...script.reasoning.map((thinking) => ({ thinking })),
    ...script.text.map((content) => ({ content })),
    ...when(tool_calls, { tool_calls }),
  ];
  return {
    body: { ...line({ content: all(script.text), thinking: all(script.reasoning), tool_calls }), ...ending },
    events: [...messages.map(line), { ...line({}), ...ending }],
  };
}

const WRITERS = {
  'openai-completions': openaiCompletions,
  'openai-responses': openaiResponses,
  'anthropic-messages': anthropicMessages,
  gemini,
  'bedrock-converse': bedrockConverse,
  'cohere-chat': cohereChat,
  'ollama-chat': ollamaChat,
};

export type Adapter = keyof typeof WRITERS;
export const ADAPTERS = Object.keys(WRITERS) as Adapter[];

export function wire(adapter: Adapter, script: Partial<Script>, id = 'r1') {
  const { body, events } = WRITERS[adapter]({ reasoning: [], text: [], calls: [], ...script }, id);
  const isLines = adapter === 'ollama-chat' || adapter === 'bedrock-converse';
  const stream = isLines ? jsonl(events) : sse(adapter === 'openai-completions' ? [...events, '[DONE]'] : events);
  return { body: body as Event, events: events as Event[], stream };
}
