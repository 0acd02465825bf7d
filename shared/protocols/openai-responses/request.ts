import type { NodePath } from '../../syntax/node-path';
import { bind, bindAsNamed, bindEffortOrOff, TOOL_NAME } from '../binding';
import { BEARER, badRoleOf, HELLO, isSet, type RequestProtocol, stepAt, type Turn } from '../request-protocol';

const roles = ['system', 'developer', 'user', 'assistant'];
const CLIENT_CALLS = ['function_call', 'custom_tool_call'];

const typeOf = (item: NodePath): string | undefined => item.get('type')?.name;

/** The item that was produced with a reasoning item is the assistant's, and keeps its id. */
function canFollowReasoning(next: NodePath | undefined): boolean {
  if (!next) return false;
  if (next.isOpen || typeOf(next) === 'reasoning') return true;
  const isInput = typeOf(next)?.endsWith('_output') || (next.get('role')?.name ?? 'assistant') !== 'assistant';
  return !isInput && next.get('id') !== undefined;
}

function readTurn(at: NodePath, next: NodePath | undefined): Turn {
  const type = typeOf(at) ?? (at.get('role') ? 'message' : 'item_reference');
  if (at.isOpen || type === 'item_reference' || type === 'compaction') return { at, speaker: 'unknown' };
  if (type === 'configuration_update') return { at, speaker: 'other', effort: at.get('reasoning', 'effort') };
  if (CLIENT_CALLS.some((call) => type === `${call}_output`))
    return { at, speaker: 'tool', results: [{ ...stepAt(at, 'call_id'), isOptional: !at.get('call_id') }] };
  // A `function_call_output` may also answer another kind of call, such as a `tool_search_call`.
  if (CLIENT_CALLS.includes(type) || (type.endsWith('_call') && at.get('call_id'))) {
    const isOptional = !CLIENT_CALLS.includes(type) || isSet(at.get('async'));
    return { at, speaker: 'assistant', calls: [{ ...stepAt(at, 'call_id'), isOptional }] };
  }
  if (type === 'reasoning') {
    return {
      at,
      speaker: 'assistant',
      hasReasoning: true,
      isOrphanedReasoning: at.get('id') && !canFollowReasoning(next),
    };
  }
  if (type !== 'message') return { at, speaker: 'assistant' };
  return { at, speaker: at.get('role')?.name === 'user' ? 'user' : 'other', badRole: badRoleOf(at, roles) };
}

export const request: RequestProtocol = {
  capabilities: {
    limits: [{ of: ['top_p'], only: [0, 1], otherwise: 'refused' }],
    bindings: [
      ...bindEffortOrOff('reasoning.effort'),
      bind('summary', 'reasoning.summary', {
        values: { shown: 'auto' },
        also: [
          ['concise', 'shown'],
          ['detailed', 'shown'],
        ],
        otherValues: 'doubtful',
      }),
      ...bindAsNamed('temperature', 'top_p', 'stream'),
      bind('max_tokens', 'max_output_tokens'),
      bind('tool_choice', 'tool_choice', {
        values: { auto: 'auto', none: 'none', required: 'required', named: { type: 'function', name: TOOL_NAME } },
        otherValues: 'accepted',
      }),
    ],
  },
  url: /\/responses$/,
  pathFor: () => '/responses',
  hasOneLimitName: true,
  conversation: { key: 'input', sample: HELLO },
  fields:
    `access_programs background background_options context_management conversation image include instructions max_tool_calls metadata moderation
    parallel_tool_calls previous_response_id prompt prompt_cache_key prompt_cache_options prompt_cache_retention
    safety_identifier service_tier storage_routing store stream_options text tools top_logprobs truncation user`.split(
      /\s+/,
    ),
  owned: ['tools', 'instructions'],
  roles,
  detectionOrder: 2,
  isEvident: () => true,
  // Gemini Interactions and DashScope.
  lookalikeKeys: ['generation_config', 'previous_interaction_id', 'system_instruction', 'parameters'],
  continues: (body) => ['previous_response_id', 'conversation', 'prompt'].some((key) => body.get(key)),
  pairsLoosely: true,
  isSelfContained: (item, fieldOf) => fieldOf('store')?.scalar === false && item.get('encrypted_content') !== undefined,
  readTurn,
  headers: BEARER,
};
