import { bind, bindSwitch } from '../binding';
import { chatTurn } from '../openai-completions/conversation';
import { HELLO, hasAny, type RequestProtocol } from '../request-protocol';

const roles = ['system', 'user', 'assistant', 'tool'];

export const request: RequestProtocol = {
  capabilities: {
    laxConversation: true,
    bindings: [
      bindSwitch('think', true, false),
      bind('effort', 'think'),
      ...(['temperature', 'top_p', 'presence_penalty', 'frequency_penalty'] as const).map((name) =>
        bind(name, `options.${name}`),
      ),
      bind('max_tokens', 'options.num_predict', {
        also: [
          [-1, 'default'],
          [-2, 'default'],
        ],
      }),
      bind('stream', 'stream'),
    ],
  },
  url: /\/api\/chat$/,
  pathFor: () => '/api/chat',
  conversation: { key: 'messages', sample: HELLO },
  fields: ['format', 'keep_alive', 'tools'],
  owned: ['tools'],
  roles,
  detectionOrder: 4,
  isEvident: (body) => hasAny(body, ['think', 'keep_alive', 'options']),
  readTurn: (entry) => chatTurn(entry, roles),
  headers: [],
};
