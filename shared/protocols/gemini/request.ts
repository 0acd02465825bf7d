import type { NodePath } from '../../syntax/node-path';
import { bind, TOOL_NAME } from '../binding';
import { badRoleOf, isBlank, isUnreadable, type RequestProtocol, type Turn } from '../request-protocol';

const roles = ['user', 'model'];
// Older clients send results under these, and the API still takes them.
const TOLERATED_ROLES = [...roles, 'function', 'tool', 'USER', 'MODEL', ''];

const either = (object: NodePath, camel: string): NodePath | undefined =>
  object.get(camel) ?? object.get(camel.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));

function readTurn(at: NodePath): Turn {
  const badRole = badRoleOf(at, TOLERATED_ROLES);
  const list = at.get('parts');
  if (at.isOpen || badRole || isUnreadable(list)) return { at, speaker: 'unknown', badRole };
  const parts = list?.node.kind === 'object' ? [list] : (list?.items ?? []);
  const calls = parts.filter((part) => either(part, 'functionCall'));
  const results = parts.filter((part) => either(part, 'functionResponse')).map((part) => ({ at: part }));
  if (results.length > 0) return { at, speaker: 'tool', results };
  if (calls.length === 0 && at.get('role')?.name?.toLowerCase() !== 'model') return { at, speaker: 'user' };
  const [first] = calls;
  return {
    at,
    speaker: 'assistant',
    calls: calls.map((part) => ({ at: part })),
    unsigned: { calls: first && isBlank(either(first, 'thoughtSignature')) ? first : undefined },
  };
}

const thinking = 'generationConfig.thinkingConfig';

export const request: RequestProtocol = {
  capabilities: {
    limits: [{ of: ['top_p'], only: [0, 1], otherwise: 'refused' }],
    bindings: [
      bind('mode', `${thinking}.thinkingBudget`, { values: { enabled: -1, disabled: 0 } }),
      bind('budget', `${thinking}.thinkingBudget`),
      bind('effort', `${thinking}.thinkingLevel`, {
        values: { minimal: 'MINIMAL', low: 'LOW', medium: 'MEDIUM', high: 'HIGH', xhigh: 'XHIGH' },
        also: [['THINKING_LEVEL_UNSPECIFIED', 'default']],
      }),
      bind('summary', `${thinking}.includeThoughts`, { values: { shown: true, hidden: false } }),
      bind('temperature', 'generationConfig.temperature'),
      bind('top_p', 'generationConfig.topP'),
      bind('presence_penalty', 'generationConfig.presencePenalty'),
      bind('frequency_penalty', 'generationConfig.frequencyPenalty'),
      bind('max_tokens', 'generationConfig.maxOutputTokens'),
      bind('tool_choice', 'toolConfig.functionCallingConfig', {
        values: {
          auto: { mode: 'AUTO' },
          none: { mode: 'NONE' },
          named: { mode: 'ANY', allowedFunctionNames: [TOOL_NAME] },
          required: { mode: 'ANY' },
        },
        otherValues: 'accepted',
      }),
    ],
  },
  url: /\/(?:models|tunedModels|endpoints)\/([^/]+):(?:streamG|g)enerateContent$/,
  pathFor: (model, isStream) => `/models/${model}:${isStream ? 'streamGenerateContent?alt=sse' : 'generateContent'}`,
  isAddressed: true,
  isProtobuf: true,
  hasOneLimitName: true,
  conversation: { key: 'contents', sample: [{ role: 'user', parts: [{ text: 'Hello' }] }] },
  fields: ['cachedContent', 'labels', 'safetySettings', 'systemInstruction', 'tools'],
  owned: ['tools', 'systemInstruction'],
  roles,
  detectionOrder: 1,
  isEvident: (body) => body.get('contents')?.items.some((turn) => turn.find('parts')) ?? false,
  distinctKeys: ['parts'],
  continues: (body) => either(body, 'cachedContent') !== undefined,
  toleratesSkippedCalls: true,
  readTurn,
  headers: ['x-goog-api-key: $KEY'],
};
