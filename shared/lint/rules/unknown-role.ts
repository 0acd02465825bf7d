import { closestName } from '../../base/did-you-mean';
import { formatList, quote } from '../../base/format';
import { structuralFault } from '../checks/tool-pairing';
import type { Problem, Rule } from '../engine/rule';
import { writeAt } from '../fixes/intents';

const SYNONYMS = [
  ['assistant', 'model', 'ai', 'bot', 'chatbot'],
  ['user', 'human'],
];

export const rule: Rule = {
  code: 'unknown-role',
  description: 'A turn has a role that the protocol lacks, or that the host refuses.',
  exampleName: 'request.http',
  example: `POST https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent

{ "contents": [{ "role": "assistant", "parts": [{ "text": "06:40" }] }] }`,
  about: ['request'],
  check: (call) =>
    call.turns.flatMap(({ badRole: at }): Problem[] => {
      if (!at?.text) return [];
      const { roles } = call.protocol;
      const written = at.text.toLowerCase();
      const meant =
        roles.find((role) => SYNONYMS.some((words) => words.includes(role) && words.includes(written))) ??
        closestName(written, roles)?.name;
      const { severity, outcome } = structuralFault(call);
      const message = `${call.protocolName} has no role ${quote(at.text)} here. ${outcome}. Use ${meant ?? formatList(roles)}.`;
      return [{ at, severity, message, isUniversal: true, fixes: meant ? [writeAt(call, at, meant)] : [] }];
    }),
};
