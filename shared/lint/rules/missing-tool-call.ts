import { pairCalls, structuralFault } from '../checks/tool-pairing';
import type { Problem, Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'missing-tool-call',
  description:
    'A tool result answers no call. This is not judged where the server keeps history: with `previous_response_id`, `conversation`, an `item_reference` or `cachedContent`.',
  exampleName: 'request.http',
  example: `POST https://api.openai.com/v1/responses

{ "model": "gpt-5", "input": [{ "type": "function_call_output", "call_id": "c1", "output": "06:40" }] }`,
  about: ['request'],
  check: (call) =>
    pairCalls(call).unasked.map(({ at }): Problem => {
      const { severity, outcome } = structuralFault(call);
      const message = `This tool result answers no call before it. ${outcome}. Send the assistant turn that made the call, with the same id.`;
      return { at, severity, message, isUniversal: true };
    }),
};
