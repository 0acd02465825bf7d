import { defineMessages } from '../../base/message';
import { brokenConversation, pairCalls } from '../checks/tool-pairing';
import type { Rule } from '../engine/rule';

const messages = defineMessages('missing-tool-result', {
  missing: 'This tool call is not followed by its result.',
  add: 'Send one result for each call, before any other message.',
});

export const rule: Rule = {
  code: 'missing-tool-result',
  description:
    'A tool call is not followed by its result. An `async` call may wait for a later request. Gemini accepts a turn whose calls all lack results, so that is a warning.',
  exampleName: 'request.http',
  example: `POST https://api.openai.com/v1/responses

{ "model": "gpt-5.2", "input": [{ "type": "function_call", "call_id": "c1", "name": "tides", "arguments": "{}" }] }`,
  about: ['request'],
  check: (call) =>
    pairCalls(call).unanswered.map(({ at, isTolerated }) =>
      brokenConversation(call, at, messages.missing(), messages.add(), isTolerated),
    ),
};
