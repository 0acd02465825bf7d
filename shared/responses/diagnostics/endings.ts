import { defineMessages, type Message } from '../../base/message';
import type { DiagnosisCode } from './codes';

const messages = defineMessages('ending', {
  contextFull: 'The context window is full, so the response is truncated.',
  shortenInput: 'Shorten the input, or use a model with a larger context window.',
  sendToken: 'Send the continuation token in the next request to continue. It is in `parts`.',
  steered: 'The response stopped early because new input was sent to steer it.',
  readSuccessor: 'Read the response that follows it.',
  messageLimit: 'The response reached its limit on the number of messages, so it is incomplete.',
  deadline: 'The reasoning deadline passed before the model finished.',
  extendDeadline: 'Allow more time, or lower the thinking effort.',
  schemaFailed: 'The provider could not make the output match the schema.',
  simplifySchema: 'Retry, or simplify the schema.',
  timeout: "The request reached the provider's time limit, so the response is incomplete.",
  splitWork: 'Ask for less work in one request.',
  malformedCall: 'The model wrote an invalid tool call, which the provider rejected.',
  simplifyTools: 'Retry. If it happens again, simplify the tool schemas.',
  malformedOutput: 'The model wrote invalid output, which the provider rejected.',
  retry: 'Retry the request.',
  undeclaredCall: 'The model called a tool that the request does not declare.',
  declareTool: 'Declare the tool, or remove it from the prompt.',
  tooManyCalls: 'The model made too many tool calls, so the provider stopped it before its answer.',
  signatureMissing: 'The request lacks a thought signature of an earlier turn.',
  sendSignatures: 'Send each earlier turn back as its `provider_context` has it.',
  loadedOnly: 'The request had no prompt, so the server only loaded the model.',
  unloadedOnly: 'The request only unloaded the model.',
  addPrompt: 'Add a prompt or a message to get an answer.',
  accountLimited: 'The provider stopped the response because the account is limited for a policy violation.',
  contactProvider: 'Contact the provider.',
  cancelled: 'The response was cancelled before the model finished.',
  userSpoke: 'The response was cancelled because the user began to speak.',
  budgetSpent: 'The response used up its token budget, so it is incomplete.',
});

interface Ending {
  code?: DiagnosisCode;
  cause?: () => Message;
  /** Unset where we know of none. */
  remedy?: () => Message;
}

const CONTEXT_FULL: Ending = { code: 'limit-reached', cause: messages.contextFull, remedy: messages.shortenInput };
const MALFORMED_CALL: Ending = { cause: messages.malformedCall, remedy: messages.simplifyTools };
const CONTINUATION: Ending = { code: 'turn-paused', remedy: messages.sendToken };

/** The native finish reasons, in lower case, for which the general cause or remedy would be vague or wrong. */
const ENDINGS = new Map<string, Ending>(
  Object.entries({
    model_context_window_exceeded: CONTEXT_FULL,
    model_length: CONTEXT_FULL,
    error_limit: CONTEXT_FULL,
    continuation: CONTINUATION,
    requires_continuation: CONTINUATION,
    steered: { cause: messages.steered, remedy: messages.readSuccessor },
    max_messages: { cause: messages.messageLimit },
    reasoning_deadline_exceeded: { cause: messages.deadline, remedy: messages.extendDeadline },
    schema_enforcement_failed: { cause: messages.schemaFailed, remedy: messages.simplifySchema },
    server_timeout: { cause: messages.timeout, remedy: messages.splitWork },
    malformed_tool_use: MALFORMED_CALL,
    malformed_function_call: MALFORMED_CALL,
    malformed_model_output: { cause: messages.malformedOutput, remedy: messages.retry },
    malformed_response: { cause: messages.malformedOutput, remedy: messages.retry },
    unexpected_tool_call: { cause: messages.undeclaredCall, remedy: messages.declareTool },
    too_many_tool_calls: { cause: messages.tooManyCalls, remedy: messages.splitWork },
    missing_thought_signature: { cause: messages.signatureMissing, remedy: messages.sendSignatures },
    load: { cause: messages.loadedOnly, remedy: messages.addPrompt },
    unload: { cause: messages.unloadedOnly },
    pup_limited_disabled: {
      code: 'content-filtered',
      cause: messages.accountLimited,
      remedy: messages.contactProvider,
    },
    cancelled: { cause: messages.cancelled },
    client_cancelled: { cause: messages.cancelled },
    turn_detected: { cause: messages.userSpoke },
    budget_exceeded: { cause: messages.budgetSpent },
  }),
);

/** What a native finish reason means, if we know more of it than its general kind. */
export function explainEnding(reason: string): { code: DiagnosisCode; cause?: Message; remedy: Message[] } | undefined {
  const ending = ENDINGS.get(reason.toLowerCase());
  if (!ending) return undefined;
  return {
    code: ending.code ?? 'finish-unusual',
    cause: ending.cause?.(),
    remedy: ending.remedy ? [ending.remedy()] : [],
  };
}
