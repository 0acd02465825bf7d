import { bind, bindAsNamed, bindSwitch } from '../binding';
import { chatTurn } from '../openai-completions/conversation';
import { BEARER, HELLO, hasAny, type RequestProtocol } from '../request-protocol';

const roles = ['system', 'user', 'assistant', 'tool'];

export const request: RequestProtocol = {
  capabilities: {
    bindings: [
      bindSwitch('thinking.type', 'enabled', 'disabled'),
      bind('budget', 'thinking.token_budget', { needs: { path: ['thinking', 'type'], value: 'enabled' } }),
      ...bindAsNamed('temperature', 'presence_penalty', 'frequency_penalty', 'max_tokens', 'stream'),
      bind('top_p', 'p'),
      bind('tool_choice', 'tool_choice', { values: { required: 'REQUIRED', none: 'NONE' }, otherValues: 'accepted' }),
    ],
  },
  url: /\/v2\/chat$/,
  pathFor: () => '/v2/chat',
  conversation: { key: 'messages', sample: HELLO },
  fields: [
    'citation_options',
    'documents',
    'k',
    'response_format',
    'safety_mode',
    'seed',
    'stop_sequences',
    'strict_tools',
    'tools',
  ],
  owned: ['tools'],
  roles,
  detectionOrder: 5,
  isEvident: (body) => hasAny(body, ['citation_options', 'safety_mode', 'strict_tools', 'p', 'k']),
  readTurn: (entry) => chatTurn(entry, roles),
  headers: BEARER,
};
