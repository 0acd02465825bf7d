import { defineMessages } from '../../base/message';
import { bind, bindSwitch } from '../binding';
import { chatTurn } from '../openai-completions/conversation';
import { bindChatToolChoice } from '../openai-completions/request';
import { BEARER, HELLO, hasAny, type RequestProtocol } from '../request-protocol';

const messages = defineMessages('dashscope', {
  resultFormat: 'The shape of the output. Tools and thinking need "message", which is sent by default.',
  incrementalOutput: 'Each event of a stream has only the new text. Most models need this to think in a stream.',
});

export const MULTIMODAL_PATH = '/services/aigc/multimodal-generation/generation';

const roles = ['system', 'user', 'assistant', 'tool', 'function', 'plugin'];

export const request: RequestProtocol = {
  capabilities: {
    limits: [{ of: ['top_p'], only: [0, 1], otherwise: 'refused' }],
    bindings: [
      bindSwitch('parameters.enable_thinking', true, false),
      bind('effort', 'parameters.reasoning_effort'),
      bind('budget', 'parameters.thinking_budget'),
      bind('history', 'parameters.preserve_thinking', { values: { all: true, none: false } }),
      ...(['temperature', 'top_p', 'top_k', 'presence_penalty', 'n', 'max_tokens'] as const).map((name) =>
        bind(name, `parameters.${name}`),
      ),
      bind('max_tokens', 'parameters.max_completion_tokens'),
      bind('option:result_format', 'parameters.result_format', {
        schema: { type: 'string', enum: ['message', 'text'], description: messages.resultFormat() },
        preset: 'message',
      }),
      bind('option:incremental_output', 'parameters.incremental_output', {
        schema: { type: 'boolean', description: messages.incrementalOutput() },
        preset: true,
        isForStreams: true,
      }),
      bindChatToolChoice('parameters.tool_choice'),
    ],
  },
  url: /\/services\/aigc\/(?:text|multimodal)-generation\/generation$/,
  pathFor: () => '/services/aigc/text-generation/generation',
  streamHeader: 'X-DashScope-SSE: enable',
  conversation: { key: 'input', listKey: 'messages', sample: { messages: HELLO } },
  optionsKey: 'parameters',
  fields: ['resources', 'debug'],
  owned: [],
  roles,
  detectionOrder: 1,
  isEvident: (body) => body.get('input', 'messages') !== undefined,
  isFunctionTool: (tool) => hasAny(tool, ['function']),
  readTurn: (entry) => chatTurn(entry, roles),
  headers: BEARER,
};
