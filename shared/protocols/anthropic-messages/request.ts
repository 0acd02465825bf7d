import type { NodePath } from '../../syntax/node-path';
import { type Binding, bind, bindAsNamed, bindSwitch, TOOL_NAME } from '../binding';
import {
  badRoleOf,
  HELLO,
  hasAny,
  isBlank,
  isUnreadable,
  type RequestProtocol,
  stepAt,
  type Turn,
} from '../request-protocol';

export const ADAPTIVE = 'adaptive';
export const MANUAL_BUDGET: Binding = bind('budget', 'thinking.budget_tokens', {
  needs: { path: ['thinking', 'type'], value: 'enabled' },
});
export const TOOL_CHOICE: Binding = bind('tool_choice', 'tool_choice', {
  values: {
    auto: { type: 'auto' },
    none: { type: 'none' },
    required: { type: 'any' },
    named: { type: 'tool', name: TOOL_NAME },
  },
  otherValues: 'accepted',
});

const roles = ['user', 'assistant'];

const blocksOf = (message: NodePath, ...types: string[]): NodePath[] =>
  message.get('content')?.items.filter((block) => types.includes(block.get('type')?.text ?? '')) ?? [];

function readTurn(at: NodePath): Turn {
  const role = at.get('role')?.name;
  // Newer models take a system turn. Text at the start belongs in `system`, but a turn that only sets options may come first.
  const hasText = Boolean(at.get('content')?.name) || blocksOf(at, 'text').length > 0;
  const mayComeFirst = !hasText && hasAny(at, ['output_config', 'content']);
  const badRole = badRoleOf(at, at.key === '0' && !mayComeFirst ? roles : [...roles, 'system']);
  if (at.isOpen || !role || badRole || isUnreadable(at.get('content'))) return { at, speaker: 'unknown', badRole };
  if (role === 'system') return { at, speaker: 'other', effort: at.get('output_config', 'effort') };
  if (role !== 'assistant') {
    const results = blocksOf(at, 'tool_result').map((block) => stepAt(block, 'tool_use_id'));
    return { at, speaker: results.length > 0 ? 'tool' : 'user', results };
  }
  const isUnsigned = (block: NodePath): boolean => isBlank(block.get('signature'));
  return {
    at,
    speaker: 'assistant',
    calls: blocksOf(at, 'tool_use').map((block) => stepAt(block, 'id')),
    hasReasoning: blocksOf(at, 'thinking', 'redacted_thinking').length > 0,
    unsigned: { thinking: blocksOf(at, 'thinking').find(isUnsigned) },
  };
}

export const request: RequestProtocol = {
  capabilities: {
    limits: [{ of: ['top_p'], only: [0, 1], otherwise: 'refused' }],
    bindings: [
      bindSwitch('thinking.type', ADAPTIVE, 'disabled', {
        also: [
          ['enabled', 'enabled'],
          ['between_tools', 'enabled'],
        ],
      }),
      MANUAL_BUDGET,
      bind('effort', 'output_config.effort'),
      bind('summary', 'thinking.display', {
        values: { shown: 'summarized', hidden: 'omitted' },
        needs: { path: ['thinking', 'type'], value: ADAPTIVE },
        otherValues: 'accepted',
      }),
      ...bindAsNamed('temperature', 'top_p', 'top_k', 'max_tokens', 'stream'),
      TOOL_CHOICE,
    ],
  },
  // Anthropic's own path, Vertex's, and Bedrock's InvokeModel.
  url: /\/v1\/messages$|\/(?:publishers\/anthropic\/models|model(?=\/.*anthropic\.))\/(.+)(?::(?:streamR|r)awPredict|\/invoke(?:-with-response-stream)?)$/,
  pathFor: () => '/v1/messages',
  expectsOutputLimit: true,
  conversation: { key: 'messages', sample: HELLO },
  fields: `anthropic_beta anthropic_version betas billing_policy cache_control compaction container context_management
    diagnostics fallback_credit_token fallbacks inference_geo mcp_servers metadata output_format resumption
    server_timeout_minutes service_tier speed stop_sequences system thread tools`.split(/\s+/),
  owned: ['tools', 'system'],
  roles,
  detectionOrder: 6,
  isEvident: (body) =>
    hasAny(body, ['system', 'output_config', 'anthropic_version']) ||
    body.get('tools')?.items[0]?.find('input_schema') !== undefined ||
    (body.get('messages')?.items.some((message) => blocksOf(message, 'tool_use', 'tool_result').length > 0) ?? false),
  continues: (body) => body.get('thread') !== undefined && body.get('thread', 'type')?.name !== 'create',
  readTurn,
  headers: ['x-api-key: $KEY', 'anthropic-version: 2023-06-01'],
};
