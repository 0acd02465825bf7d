import { type Fields, fieldsOf, numberOf } from '../../base/json';
import type { Usage } from '../normalized-response';
import { sumOf } from '../response-fields';

/** The token counts of Chat Completions and of Responses, whose hosts mix the two spellings. */
export function openaiUsage(native: Fields): Usage {
  const inputDetails = fieldsOf(
    native.prompt_tokens_details ?? native.input_tokens_details ?? native.input_token_details,
  );
  const outputDetails = fieldsOf(native.completion_tokens_details ?? native.output_tokens_details);
  let input = numberOf(native.prompt_tokens ?? native.input_tokens);
  let output = numberOf(native.completion_tokens ?? native.output_tokens);
  const total = numberOf(native.total_tokens);
  const reasoning = numberOf(outputDetails.reasoning_tokens ?? native.reasoning_tokens);
  const cacheCounts = [
    inputDetails.cached_tokens,
    native.prompt_cache_hit_tokens,
    native.cached_tokens,
    native.cache_read_input_tokens,
    native.num_cached_tokens,
  ];
  const cached = numberOf(cacheCounts.find(Boolean) ?? cacheCounts.find((count) => count === 0));
  const written = numberOf(
    inputDetails.cache_write_tokens ??
      inputDetails.cache_creation_input_tokens ??
      inputDetails.cache_creation_tokens ??
      inputDetails.cached_creation_tokens ??
      inputDetails.created_cache_tokens ??
      native.cache_creation_input_tokens,
  );
  // Some hosts leave reasoning or cached tokens out of these counts. Then `total_tokens` exceeds their sum.
  if (input !== undefined && output !== undefined && total !== undefined && total > input + output) {
    const gap = total - input - output;
    if (gap === reasoning) output += gap;
    else if (gap === sumOf(cached, written)) input += gap;
  }
  return {
    input_tokens: input,
    output_tokens: output,
    total_tokens: total,
    reasoning_tokens: reasoning,
    cached_input_tokens: cached,
    cache_write_tokens: written,
  };
}

/** A host that signs its thinking may count it only in the total. */
export function withHiddenThinking(native: Fields): Fields {
  const {
    input_tokens: input = 0,
    output_tokens: output,
    total_tokens: total = 0,
    reasoning_tokens,
  } = openaiUsage(native);
  const gap = output === undefined || reasoning_tokens !== undefined ? 0 : total - input - output;
  return gap > 0 ? { ...native, reasoning_tokens: gap } : native;
}
