import { defineMessages } from '../base/message';

/** Why a vendor's error happens, and what to do. */
export const causes = defineMessages('cause', {
  reasoningMissing:
    'An assistant turn was sent back without its `reasoning_content`. Append the `provider_context` of the response unchanged.',
  forcedTool:
    'The model does not support forcing a tool call when thinking is enabled. Set `tool_choice` to "auto", or disable thinking.',
  forcedToolAlways:
    'The model does not support forcing a tool call when thinking is enabled. Set `tool_choice` to "auto".',
  forcedToolWithBudget:
    'The model does not support forcing a tool call when a thinking budget is set. Set `tool_choice` to "auto", or disable thinking.',
  wrongPath:
    'The model is served at another path. A multimodal model needs `multimodal-generation`, or `MultiModalConversation` in the SDK, even for plain text.',
  fixedSampling: 'The model only supports one value for this sampling option. Remove the option.',
  orphanedReasoning:
    'A reasoning item was sent back without the item that followed it. Send both items with their ids, or neither.',
  missingToolResult: 'A tool call in the history has no result. Send one result for each call.',
  missingToolCall:
    'A tool result has no matching tool call. Send the assistant turn that made the call before the result.',
  toolsWithThinking:
    'This endpoint only supports tools with effort "none". Use the Responses API for tools with thinking.',
  samplingWithThinking: 'The model does not support sampling options when thinking is enabled. Remove the option.',
  outputLimitName:
    'The output limit has another name here. Use `max_completion_tokens` on Chat Completions, and `max_output_tokens` on Responses.',
  streamOnly: 'The model only supports thinking in a streaming call. Set `stream` to true, or disable thinking.',
  alwaysThinks: 'The model does not support disabling thinking. Remove `enable_thinking`.',
  alwaysThinksAtSomeLevel:
    'The model does not support disabling thinking. Use its lowest level or budget, or another model.',
  missingThoughtSignature:
    'A function call was sent back without its `thoughtSignature`. Append the `provider_context` of the response unchanged.',
  unknownRole:
    'A message has an unsupported role. Use "model" for the assistant, and put instructions in `systemInstruction`.',
  missingSignature:
    'A thinking block was sent back changed, or without its signature. Append the `provider_context` of the response unchanged.',
  fixedTemperature: 'The model does not support this `temperature` here. Remove it.',
  temperatureAndTopP: 'The model does not support `temperature` together with `top_p`. Remove one of them.',
  unsupportedPenalty: 'The model does not support penalties. Remove the option.',
  budgetTooLarge: 'The thinking budget leaves no room for the answer. Raise `max_tokens`, or lower the budget.',
  unsupportedEffort: 'The model does not support this effort. Use one of the levels that the error lists.',
});
