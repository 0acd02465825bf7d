import type { Problem, Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'orphaned-reasoning',
  description:
    'A replayed Responses reasoning item must be followed by the item that was produced with it, id included.',
  exampleName: 'request.http',
  example: `POST https://api.openai.com/v1/responses

{ "model": "gpt-5", "input": [{ "type": "reasoning", "id": "rs_1", "summary": [] }, { "role": "user", "content": "And in Cork?" }] }`,
  about: ['request'],
  check: (call) =>
    (call.capabilities.pairsReasoning ? call.turns : [])
      .filter(({ isOrphanedReasoning }) => isOrphanedReasoning)
      .map(({ at }): Problem => {
        // The vendor cannot always tell what followed an item that it has not stored.
        const isCertain = !call.protocol.isSelfContained?.(at, (key) => call.wireField(key));
        return {
          at,
          severity: isCertain ? 'error' : 'warning',
          message: `${call.name} needs the item that followed this reasoning, with its id, so the request ${isCertain ? 'is' : 'may be'} refused. Send both, or neither.`,
          fact: 'pairsReasoning',
        };
      }),
};
