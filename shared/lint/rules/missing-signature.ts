import { defineMessages } from '../../base/message';
import { outcomes } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';

const messages = defineMessages('missing-signature', {
  calls: '{model} requires the thought signature of this tool call, and it is missing.',
  thinking: '{model} requires the signature of this thinking block, and it is missing.',
  replay: 'Send the turn back exactly as you received it.',
});

export const rule: Rule = {
  code: 'missing-signature',
  description:
    'A Claude thinking block must be sent back with its `signature`. From Gemini 3 on, the first function call of each step in the current turn must be sent back with its `thoughtSignature`.',
  exampleName: 'request.http',
  example: `POST https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent

{ "contents": [
  { "role": "user", "parts": [{ "text": "High tide?" }] },
  { "role": "model", "parts": [{ "functionCall": { "name": "tides" } }] },
  { "role": "user", "parts": [{ "functionResponse": { "name": "tides", "response": {} } }] } ] }`,
  about: ['request'],
  check(call): Problem | undefined {
    const { signed } = call.capabilities;
    if (!signed) return undefined;
    const turns = signed === 'calls' ? call.currentLoop : call.turns;
    // Parallel calls may be sent as turns in a row, and only the first of them is signed.
    const opensStep = (index: number): boolean => signed !== 'calls' || !turns[index - 1]?.calls?.length;
    const at = turns.find((turn, index) => turn.unsigned?.[signed] && opensStep(index))?.unsigned?.[signed];
    if (!at) return undefined;
    return {
      at,
      outcome: 'refused',
      message: [messages[signed]({ model: call.modelName }), outcomes.refused(), messages.replay()],
      basis: 'signed',
    };
  },
};
