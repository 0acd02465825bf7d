import type { NodePath } from '../../syntax/node-path';
import { bind, TOOL_NAME } from '../binding';
import {
  BEARER,
  badRoleOf,
  hasAny,
  isUnreadable,
  type RequestProtocol,
  stepAt,
  type ToolStep,
  type Turn,
} from '../request-protocol';

const roles = ['user', 'assistant'];

function readTurn(at: NodePath): Turn {
  const badRole = badRoleOf(at, at.key === '0' ? roles : [...roles, 'system']);
  if (at.isOpen || badRole || isUnreadable(at.get('content'))) return { at, speaker: 'unknown', badRole };
  const stepsOf = (kind: string): ToolStep[] =>
    (at.get('content')?.items ?? [])
      .filter((block) => block.get(kind) && block.get(kind, 'type')?.text !== 'server_tool_use')
      .map((block) => stepAt(block, kind, 'toolUseId'));
  if (at.get('role')?.name === 'assistant') return { at, speaker: 'assistant', calls: stepsOf('toolUse') };
  const results = stepsOf('toolResult');
  return { at, speaker: results.length > 0 ? 'tool' : 'user', results };
}

const distinctKeys = ['modelId', 'inferenceConfig', 'toolConfig', 'additionalModelRequestFields'];

export const request: RequestProtocol = {
  capabilities: {
    limits: [{ of: ['top_p'], only: [0, 1], otherwise: 'refused' }],
    bindings: [
      bind('temperature', 'inferenceConfig.temperature'),
      bind('top_p', 'inferenceConfig.topP'),
      bind('max_tokens', 'inferenceConfig.maxTokens'),
      bind('tool_choice', 'toolConfig.toolChoice', {
        values: { auto: { auto: {} }, required: { any: {} }, named: { tool: { name: TOOL_NAME } } },
        otherValues: 'accepted',
      }),
    ],
  },
  url: /\/model\/(.+)\/converse(?:-stream)?$/,
  pathFor: (model, isStream) => `/model/${encodeURIComponent(model)}/converse${isStream ? '-stream' : ''}`,
  isAddressed: true,
  conversation: { key: 'messages', sample: [{ role: 'user', content: [{ text: 'Hello' }] }] },
  fields: ['additionalModelRequestFields', 'guardrailConfig', 'modelId', 'outputConfig', 'system'],
  owned: ['modelId', 'system'],
  roles,
  detectionOrder: 3,
  isEvident: (body) => hasAny(body, distinctKeys),
  distinctKeys,
  readTurn,
  headers: BEARER,
};
