// A Chat Completions endpoint whose habits a test chooses.
import type { ServerResponse } from 'node:http';
import { chunk, completion, sse } from '../responses/wire';

// biome-ignore lint/suspicious/noExplicitAny: A test reads any field of a request.
export type Body = any;

export interface Habits {
  /** The tokens of thinking for a request. */
  thought?: (body: Body) => number;
  /** An error message, or a status with one. */
  refuse?: (body: Body) => string | [number, string] | false | undefined;
  /** The thinking is billed, and neither shown nor counted apart. */
  hides?: boolean;
  ignores?: ('stream' | 'tools' | 'response_format')[];
  /** Changes the text of a stream. */
  stream?: (text: string) => string;
}

function messageFor({ tools, response_format, messages }: Body) {
  const last = messages.at(-1);
  if (last.role === 'tool') return { content: last.content };
  if (!tools) return { content: response_format ? '{"planet_label":"Jupiter"}' : '76' };
  const call = { name: tools[0].function.name, arguments: '{"locker":12}' };
  return { content: null, tool_calls: [{ index: 0, id: 'call_1', type: 'function', function: call }] };
}

export const chatEndpoint = (habits: Habits) => (response: ServerResponse, text: string) => {
  const body = JSON.parse(text);
  const json = (status: number, value: unknown) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
  const refusal = habits.refuse?.(body);
  if (refusal) {
    const [status, message] = typeof refusal === 'string' ? [400, refusal] : refusal;
    return json(status, { error: { message, type: 'invalid_request_error' } });
  }
  for (const field of habits.ignores ?? []) delete body[field];
  const tokens = habits.thought?.(body) ?? 0;
  const isShown = tokens > 0 && !habits.hides;
  const message = { ...(isShown && { reasoning_content: 'Hmm. ' }), ...messageFor(body) };
  const finish = 'tool_calls' in message ? 'tool_calls' : 'stop';
  const details = isShown && { completion_tokens_details: { reasoning_tokens: tokens } };
  const usage = { prompt_tokens: 30, completion_tokens: tokens + 2, total_tokens: tokens + 32, ...details };
  if (!body.stream) return json(200, completion(message, finish, { usage }));
  const stream = sse([chunk(message), chunk({}, finish, body.stream_options && { usage }), '[DONE]']);
  return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(habits.stream?.(stream) ?? stream);
};
