// A diagnosis is shown as its cause, then any details, then its remedy.
import { defineMessages } from '../../base/message';

/** The general cause of each code. A diagnosis of a code that is not listed here brings its own. */
export const CAUSES = defineMessages('cause', {
  'no-response': 'No response was found.',
  'stream-cut': 'The response is truncated: the input ends before the model finished.',
  'head-missing': 'The start of the stream is missing, so the beginning of the response may be lost.',
  'event-damaged': 'This event is damaged, so its content may be missing from the response.',
  'events-missing': 'Events are missing from the stream.',
  'cache-warmed': 'The call only filled the prompt cache. With a token limit of 0, no output is expected.',
  'limit-reached': 'The model reached the token limit, so the response is truncated.',
  'thinking-used-limit': 'The model used the whole token limit for thinking and gave no answer.',
  'refusal-cause': 'In the request: The provider’s error is about this value.',
  'thinking-not-off': 'The request disables thinking, but the model used it anyway. This costs time and tokens.',
  'tool-call-missing': 'This tool call has no name, so a client cannot run it.',
  'tool-markup-leaked': 'The model wrote a tool call as plain text, so no client will run it.',
  'content-filtered': 'The provider blocked or stopped the response.',
  'content-refused': 'The model refused the request. The refusal is in `parts`, not in `content`.',
  'finish-unusual': 'The response did not end normally.',
  'turn-paused': 'The provider paused the turn.',
  'reply-empty': 'The model returned no answer and no tool call.',
  'usage-inconsistent': 'The token counts are inconsistent. They are shown as sent.',
  'think-tag-unopened':
    'The text has a closing tag such as `</think>` but no opening tag, so everything before it was read as reasoning. Most clients show it as the answer.',
  'think-tag-unclosed':
    'The option `startsInThinking` is set, but the model ended without a closing think tag, so all of its text was read as the answer.',
  'think-tag-in-answer':
    'A think tag opens again in the middle of the answer. Its text was read as reasoning, although the answer may only quote it.',
  'tool-index-irregular': 'Tool calls are not numbered 0, 1, 2 and so on.',
  'choice-index-irregular': 'The choice `index` is irregular, so the chunks were read as one choice.',
  'fragments-resent': 'The stream sends the same data more than once. One copy was kept.',
  'item-id-changed': 'The id of an item changes between events.',
  'response-id-changed':
    'The id changes in the middle of the response. The chunks were read as one response with the first id.',
  'events-irregular': 'Events are missing or out of order.',
  'snapshot-differs': 'The final events differ from what was streamed. The more complete version was kept.',
  'arguments-not-text': 'The arguments of a tool call are an object, but the protocol requires a string.',
  'output-after-finish': 'Output continues after a finish reason. The last finish reason was used.',
  'stream-restarted': 'The response starts again here, so its text may join a truncated attempt and the retry.',
  'streams-interleaved': 'Streams are interleaved and their events have no ids, so text may be in the wrong response.',
  'events-repeated':
    'Some events stand in the input more than once. They may be true repeats, so all were kept and the text may be doubled.',
  'logged-twice': 'The log contains each event more than once. One copy was read.',
  'quotes-repaired':
    'Typographic quotes were read as straight quotes. Quotes inside the text may differ from what was sent.',
  'lines-joined': 'A string is split over several lines, which were joined. White space may be lost at the joins.',
  'events-elided': 'An ellipsis replaces some events, so their text is missing from the response.',
  'data-elided': 'An ellipsis replaces part of a value. It was skipped.',
  'answer-not-json': 'The answer is not valid JSON, so it cannot match the schema.',
  'answer-fenced': 'The JSON is inside a code fence, which was removed before parsing.',
});

/** Replaces the general cause when the response names its model. */
export const CAUSES_WITH_MODEL = defineMessages('causeWithModel', {
  'stream-cut': 'The response is truncated: the input ends before {model} finished.',
  'limit-reached': '{model} reached the token limit, so the response is truncated.',
  'thinking-used-limit': '{model} used the whole token limit for thinking and gave no answer.',
  'thinking-not-off': 'The request disables thinking, but {model} used it anyway. This costs time and tokens.',
  'tool-markup-leaked': '{model} wrote a tool call as plain text, so no client will run it.',
  'content-refused': '{model} refused the request. The refusal is in `parts`, not in `content`.',
  'reply-empty': '{model} returned no answer and no tool call.',
});

const REPORT_TO_PROVIDER =
  'The response was recovered here, but other clients may misread it. Report this to the provider.';

export const REMEDIES = defineMessages('remedy', {
  'no-response': 'Select a response body, an event stream, or a log that contains one.',
  'stream-cut': 'Copy the whole capture, or check for a timeout or a dropped connection and retry.',
  'response-pending': 'Fetch it again by its id.',
  'head-missing': 'Copy the capture from its first event.',
  'event-damaged': 'Check for a logger that truncates lines, or a client that parses incomplete events.',
  'events-missing': 'Do not run its tool calls unchecked. Look for a proxy or a logger that drops events.',
  'block-incomplete': 'Do not run it or send it back. It is shown in `parts`.',
  'thinking-dropped': 'Send earlier turns back unchanged, to the same model, so that it can use its thinking.',
  'approval-required': 'Send an `mcp_approval_response` item to continue.',
  'model-retiring': 'Switch to a newer model before then.',
  'tool-id-duplicate':
    'Give each call an id of its own before you send the turn back, and report this to the provider.',
  'tool-call-repeated': 'Run it only once, and report this to the provider.',
  'think-tag-unclosed': 'Set the option only for prompts that open the tag.',
  'think-tag-in-answer': 'Check `reasoning` for text that belongs to the answer.',
  'event-too-large': 'Put each event on its own line, or split the file.',
  'limit-reached': 'Raise the output limit, or ask for a shorter answer.',
  'thinking-used-limit': 'Raise the output limit, or lower the thinking effort or budget.',
  'thinking-not-off': "Use this provider's own option to disable thinking, or a model that supports disabling it.",
  'arguments-cut': 'Do not run the call. Raise the output limit if it was reached, and retry.',
  'arguments-invalid': 'Do not run the call. Send the error back to the model, or use strict tool schemas.',
  'arguments-not-object': 'If they are a string, the provider may have encoded them twice.',
  'tool-call-missing': "Retry. If it happens again, check the provider's tool parser.",
  'tool-markup-leaked':
    "Declare the tools in the request, and check that the provider's tool parser supports the model.",
  'content-filtered': 'Reword the prompt, or review the safety settings.',
  'content-refused': 'Reword the prompt.',
  'finish-unusual': "Treat it as incomplete, and look up the reason in the provider's documentation.",
  'turn-paused': 'Send the assistant turn back unchanged to continue.',
  'reply-empty': 'Retry, and check that the last message asks for something.',
  'usage-inconsistent': "Compare them with the provider's bill before you rely on them.",
  'think-tag-unopened': "Enable the provider's reasoning parser, or set the option `startsInThinking`.",
  'tool-index-irregular': REPORT_TO_PROVIDER,
  'choice-index-irregular': REPORT_TO_PROVIDER,
  'fragments-cumulative': 'A client must replace the text with each fragment instead of appending it.',
  'fragments-resent': REPORT_TO_PROVIDER,
  'item-id-changed': REPORT_TO_PROVIDER,
  'events-irregular': 'Everything that arrived was kept, but other clients may drop it. Report this to the provider.',
  'snapshot-differs': REPORT_TO_PROVIDER,
  'arguments-not-text': REPORT_TO_PROVIDER,
  'output-after-finish': 'A client must read to the end of the stream.',
  'stream-restarted':
    'Select the text from this event on to read only the retry. A client must discard what came before.',
  'streams-interleaved': 'Log a request id on each line.',
  'events-repeated': 'Check for a logger with two handlers, and copy the output of one.',
  'quotes-repaired': 'Copy from a code block or from the original log.',
  'lines-joined': 'Copy from a file, not from a window that wraps lines.',
  'data-collapsed':
    'Print the whole value: `console.log(JSON.stringify(chunk))` in Node, `print(chunk.model_dump_json())` in Python.',
  'events-elided': 'Copy the whole capture.',
  'integer-too-long': 'Read it from the text of the answer or the arguments, which keeps every digit.',
  'answer-not-json': 'Ask for structured output in the request.',
  'answer-fenced': 'Ask for structured output in the request to get plain JSON.',
});
