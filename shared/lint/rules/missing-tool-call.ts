import { defineMessages } from '../../base/message';
import { brokenConversation, pairCalls } from '../checks/tool-pairing';
import type { Rule } from '../engine/rule';

const messages = defineMessages('missing-tool-call', {
  missing: 'This tool result has no matching tool call before it.',
  add: 'Send the assistant turn that made the call, with the same id.',
});

export const rule: Rule = {
  code: 'missing-tool-call',
  description:
    'A tool result has no matching tool call. This is not checked when the server keeps the history: with `previous_response_id`, `conversation`, an `item_reference`, a `thread` or `cachedContent`.',
  exampleName: 'request.http',
  example: `POST https://api.openai.com/v1/responses

{ "model": "gpt-5.2", "input": [{ "type": "function_call_output", "call_id": "c1", "output": "06:40" }] }`,
  about: ['request'],
  check: (call) =>
    pairCalls(call).unasked.map(({ at }) => brokenConversation(call, at, messages.missing(), messages.add())),
};
