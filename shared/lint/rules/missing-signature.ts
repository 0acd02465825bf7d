import type { Problem, Rule } from '../engine/rule';

export const rule: Rule = {
  code: 'missing-signature',
  description:
    'A Claude thinking block must go back with its `signature`. From Gemini 3, so must the first function call of each step in the current turn, with its `thoughtSignature`.',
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
      severity: 'error',
      message: `${call.name} needs this ${signed === 'calls' ? 'call back with its thought signature' : 'thinking block back with its signature'}, so the request is refused. Send the turn exactly as it came.`,
      fact: 'signed',
    };
  },
};
