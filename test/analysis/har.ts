import { type NormalizeOptions, normalize } from '../../shared';

const ANTHROPIC = 'https://api.anthropic.com/v1/messages';
const GATEWAY = 'https://llm.example/v1/chat/completions';

export interface Call {
  url: string;
  request: object;
  response: object | string;
  status?: number;
  /** Seconds from the start. By default, calls are ten seconds apart. */
  at?: number;
}

export function har(calls: Call[]) {
  const entries = calls.map(({ url, request, response, status = 200, at }, index) => ({
    startedDateTime: new Date(Date.UTC(2027, 0, 4, 12, 0, at ?? 10 * index)).toISOString(),
    request: { method: 'POST', url, postData: { text: JSON.stringify(request) } },
    response: { status, content: { text: typeof response === 'string' ? response : JSON.stringify(response) } },
  }));
  return JSON.stringify({ log: { version: '1.2', entries } }, null, 2);
}

export const run = (calls: Call[], options?: NormalizeOptions) => normalize(har(calls), options);

/** Each response's findings, as "severity code". */
export const findingsOf = (calls: Call[]) =>
  run(calls).map(({ findings }) => findings.map(({ severity, code }) => `${severity} ${code}`));

export const user = (content: unknown) => ({ role: 'user', content });
export const assistant = (content: unknown) => ({ role: 'assistant', content });

export const completion = (message: object, more: object = {}) => ({
  id: 'c1',
  object: 'chat.completion',
  model: 'ferry-1',
  choices: [
    {
      index: 0,
      message: { role: 'assistant', ...message },
      finish_reason: 'tool_calls' in message ? 'tool_calls' : 'stop',
    },
  ],
  ...more,
});

export const toolCall = (id: string, name: string, args: object = {}) => ({
  id,
  type: 'function',
  function: { name, arguments: JSON.stringify(args) },
});

export const chat = (messages: object[], reply: object, request: object = {}, response: object = {}): Call => ({
  url: GATEWAY,
  request: { model: 'ferry-1', messages, ...request },
  response: completion(reply, response),
});

const tool = (name: string) => ({ name, input_schema: { type: 'object' } });
export const TOOLS = [tool('tides'), tool('fares')];
export const MARK = { cache_control: { type: 'ephemeral' } };

export const blocksOf = (step: number): Record<string, unknown>[] => [
  { type: 'thinking', thinking: `Plan ${step}.\n`, signature: `c2lnbmF0dXJl${step}AAAA` },
  { type: 'redacted_thinking', data: `cmVkYWN0ZWQ${step}AAAA` },
  { type: 'tool_use', id: `toolu_0${step}`, name: 'tides', input: { pier: step } },
];

/** The history that a sound client sends at a step of a tool loop. Its cache mark is on the last message. */
export function historyAt(step: number, mark: object = MARK) {
  const last = (index: number) => (index === step ? mark : {});
  const messages: { role: string; content: unknown }[] = [
    user(step === 0 ? [{ type: 'text', text: 'High tide?', ...mark }] : 'High tide?'),
  ];
  for (let index = 0; index < step; index++) {
    const result = { type: 'tool_result', tool_use_id: `toolu_0${index}`, content: '06:40', ...last(index + 1) };
    messages.push(assistant(blocksOf(index)), user([result]));
  }
  return messages;
}

/** A step of a tool loop on Anthropic. */
export function loopStep(step: number, [read, written]: number[], request: object = {}): Call {
  const model = 'claude-sonnet-4-6';
  const usage = {
    input_tokens: 5,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: written,
    output_tokens: 50,
  };
  return {
    url: ANTHROPIC,
    request: {
      model,
      max_tokens: 8000,
      thinking: { type: 'adaptive' },
      tools: TOOLS,
      system: 'Answer on ferries.',
      messages: historyAt(step),
      ...request,
    },
    response: {
      id: `msg_${step}`,
      type: 'message',
      role: 'assistant',
      model,
      content: blocksOf(step),
      stop_reason: 'tool_use',
      usage,
    },
  };
}

export const rejected = (call: Call, message: string, status = 400): Call => ({
  ...call,
  status,
  response: { type: 'error', error: { type: 'api_error', message } },
});
