// The keywords of the official Python SDKs.
import type { AdapterId } from '../../protocols/registry';

export interface Signature {
  /** The keywords of the current version's methods, with those that the TypeScript SDK already has. */
  keywords: readonly string[];
  /** Those that only the methods under `client.beta` have. */
  beta?: readonly string[];
  /** Those that a version removed, though the API still has the fields. */
  removed?: { version: string; keywords: readonly string[] };
  /** This endpoint's field for another endpoint's. */
  instead?: Readonly<Record<string, string>>;
}

const words = (list: string): string[] => list.split(/\s+/);

/** Python merges this keyword's dict into the request. */
export const EXTRA_BODY = 'extra_body';
/** Every method has these. */
export const REQUEST_OPTIONS = [EXTRA_BODY, 'extra_headers', 'extra_query', 'timeout'];
/** Many hosts take these fields without listing them, and Python's SDKs still reject them as keywords. */
export const COMMON_EXTRA_FIELDS = ['top_k'];

export const SIGNATURES = {
  'openai-completions': {
    keywords:
      words(`audio frequency_penalty function_call functions logit_bias logprobs max_completion_tokens max_tokens
      messages metadata modalities model moderation n parallel_tool_calls prediction presence_penalty prompt_cache_key
      prompt_cache_options prompt_cache_retention reasoning_effort response_format safety_identifier seed service_tier
      stop store stream stream_options temperature tool_choice tools top_logprobs top_p user verbosity
      web_search_options`),
    instead: { stop_sequences: 'stop', input: 'messages' },
  },
  'openai-responses': {
    keywords: words(`access_programs background background_options context_management conversation image include input
      instructions max_output_tokens max_tool_calls metadata model moderation parallel_tool_calls previous_response_id
      prompt prompt_cache_key prompt_cache_options prompt_cache_retention reasoning response_id safety_identifier
      service_tier starting_after storage_routing store stream stream_options temperature text text_format tool_choice
      tools top_logprobs top_p truncation user verbosity`),
    instead: { response_format: 'text.format', messages: 'input', system: 'instructions' },
  },
  'anthropic-messages': {
    keywords: words(`cache_control container diagnostics inference_geo max_tokens messages metadata model output_config
      output_format service_tier speed stop_sequences stream system thinking tool_choice tools user_profile_id
      workspace_id`),
    beta: words(`betas billing_policy compaction context_management fallback_credit_token fallbacks mcp_servers
      resumption server_timeout_minutes thread`),
    removed: { version: '1.0', keywords: ['temperature', 'top_p', 'top_k'] },
    instead: { stop: 'stop_sequences', response_format: 'output_config.format', instructions: 'system' },
  },
} satisfies Partial<Record<AdapterId, Signature>>;
