import { defineMessages } from '../../base/message';
import { consequenceOf } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';

const messages = defineMessages('orphaned-reasoning', {
  orphaned: '{model} requires the item that followed this reasoning item, with its id.',
  sendBoth: 'Send both items, or neither.',
});

export const rule: Rule = {
  code: 'orphaned-reasoning',
  description:
    'In the Responses API, a reasoning item that is sent back must be followed by the item that was generated with it, including that item’s id.',
  exampleName: 'request.http',
  example: `POST https://api.openai.com/v1/responses

{ "model": "gpt-5.2", "input": [{ "type": "reasoning", "id": "rs_1", "summary": [] }, { "role": "user", "content": "And in Cork?" }] }`,
  about: ['request'],
  check: (call) =>
    (call.capabilities.pairsReasoning ? call.turns : [])
      .filter(({ isOrphanedReasoning }) => isOrphanedReasoning)
      .map(({ at }): Problem => {
        // The vendor cannot always tell what followed an item that it has not stored.
        const isSelfContained = call.protocol.isSelfContained?.(at, (key) => call.wireField(key));
        const outcome = isSelfContained ? 'possibly-refused' : 'refused';
        return {
          at,
          outcome,
          message: [messages.orphaned({ model: call.modelName }), consequenceOf(outcome), messages.sendBoth()],
          basis: 'pairsReasoning',
        };
      }),
};
