import { pairCalls, structuralFault } from '../checks/tool-pairing';
import type { Problem, Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'missing-tool-result',
  description: 'A tool call is not followed by its result.',
  exampleName: 'request.http',
  example: `POST https://api.openai.com/v1/responses

{ "model": "gpt-5", "input": [{ "type": "function_call", "call_id": "c1", "name": "tides", "arguments": "{}" }] }`,
  about: ['request'],
  check: (call) =>
    pairCalls(call).unanswered.map(({ at }): Problem => {
      const { severity, outcome } = structuralFault(call);
      const message = `This tool call is not followed by its result. ${outcome}. Send one result for each call, before any other message.`;
      return { at, severity, message, isUniversal: true };
    }),
};
