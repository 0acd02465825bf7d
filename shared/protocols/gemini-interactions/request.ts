import type { NodePath } from '../../syntax/node-path';
import { bind, TOOL_NAME } from '../binding';
import { hasAny, type RequestProtocol, stepAt, type Turn } from '../request-protocol';

const CONFIG = 'generation_config';
const OWN_KEYS = [CONFIG, 'previous_interaction_id', 'system_instruction', 'response_modalities'];
/** Responses has a `function_call` too, but none of these. */
const OWN_STEPS = ['user_input', 'model_output', 'thought', 'function_result'];

const typeOf = (step: NodePath): string | undefined => step.get('type')?.name;

function readTurn(at: NodePath): Turn {
  switch (at.isOpen ? undefined : typeOf(at)) {
    case undefined:
      return { at, speaker: 'unknown' };
    case 'function_call':
      return { at, speaker: 'assistant', calls: [stepAt(at, 'id')] };
    case 'function_result':
      return { at, speaker: 'tool', results: [stepAt(at, 'call_id')] };
    case 'thought':
      return { at, speaker: 'assistant', hasReasoning: true };
    case 'user_input':
      return { at, speaker: 'user' };
    default:
      return { at, speaker: 'other' };
  }
}

export const request: RequestProtocol = {
  capabilities: {
    limits: [{ of: ['top_p'], only: [0, 1], otherwise: 'refused' }],
    bindings: [
      bind('effort', `${CONFIG}.thinking_level`),
      bind('summary', `${CONFIG}.thinking_summaries`, { values: { shown: 'auto', hidden: 'none' } }),
      bind('temperature', `${CONFIG}.temperature`),
      bind('top_p', `${CONFIG}.top_p`),
      bind('max_tokens', `${CONFIG}.max_output_tokens`),
      bind('stream', 'stream'),
      bind('tool_choice', `${CONFIG}.tool_choice`, {
        values: {
          auto: 'auto',
          none: 'none',
          required: 'any',
          named: { allowed_tools: { mode: 'any', tools: [TOOL_NAME] } },
        },
        otherValues: 'accepted',
      }),
    ],
  },
  url: /\/v1(?:alpha|beta)?\d?(?:\/projects\/[^/]+\/locations\/[^/]+)?\/interactions$/,
  pathFor: () => '/interactions',
  hasOneLimitName: true,
  conversation: { key: 'input', sample: 'Hello' },
  fields: `agent agent_config background cache_control cached_content continuation_token environment input_mode labels
    previous_interaction_id response_format response_mime_type response_modalities safety_settings service_tier store
    system_instruction tools webhook_config`.split(/\s+/),
  owned: ['tools', 'system_instruction'],
  roles: [],
  detectionOrder: 1,
  isEvident: (body) =>
    hasAny(body, OWN_KEYS) ||
    (body.get('input')?.items.some((step) => OWN_STEPS.includes(typeOf(step) ?? '')) ?? false),
  lookalikeKeys: ['parameters'],
  continues: (body) => hasAny(body, ['previous_interaction_id', 'cached_content']),
  pairsLoosely: true,
  toleratesSkippedCalls: true,
  readTurn,
  headers: ['x-goog-api-key: $KEY'],
};
