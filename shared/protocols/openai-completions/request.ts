import { type Binding, bind, bindAsNamed, bindEffortOrOff, TOOL_NAME } from '../binding';
import { BEARER, HELLO, hasAny, type RequestProtocol } from '../request-protocol';
import { chatTurn } from './conversation';

const roles = ['system', 'developer', 'user', 'assistant', 'tool', 'function'];

export const bindChatToolChoice = (path: string): Binding =>
  bind('tool_choice', path, {
    values: {
      auto: 'auto',
      none: 'none',
      required: 'required',
      named: { type: 'function', function: { name: TOOL_NAME } },
    },
    otherValues: 'accepted',
  });

export const request: RequestProtocol = {
  capabilities: {
    limits: [{ of: ['top_p'], only: [0, 1], otherwise: 'refused' }],
    bindings: [
      ...bindEffortOrOff('reasoning_effort'),
      ...bindAsNamed('temperature', 'top_p', 'presence_penalty', 'frequency_penalty', 'n', 'max_tokens', 'stream'),
      bind('max_tokens', 'max_completion_tokens'),
      bindChatToolChoice('tool_choice'),
    ],
  },
  url: /\/chat\/completions$|\/text\/chatcompletion_v2$/,
  pathFor: () => '/chat/completions',
  conversation: { key: 'messages', sample: HELLO },
  fields:
    `audio function_call functions logit_bias logprobs metadata modalities moderation parallel_tool_calls prediction
    prompt_cache_key prompt_cache_options prompt_cache_retention response_format safety_identifier seed service_tier stop
    store stream_options tools top_logprobs user verbosity web_search_options`.split(/\s+/),
  owned: ['tools'],
  roles,
  detectionOrder: 7,
  isEvident: (body) =>
    hasAny(body, ['reasoning_effort', 'max_completion_tokens', 'response_format', 'stream_options']) ||
    body.get('tools')?.items[0]?.find('function') !== undefined ||
    (body.get('messages')?.items.some((message) => hasAny(message, ['tool_calls', 'tool_call_id'])) ?? false) ||
    body.get('messages')?.items[0]?.get('role')?.text === 'system',
  isFunctionTool: (tool) => tool.find('function') !== undefined,
  readTurn: (entry) => chatTurn(entry, roles),
  headers: BEARER,
};
