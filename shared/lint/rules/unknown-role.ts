import { closestName } from '../../base/did-you-mean';
import { quote } from '../../base/format';
import { defineMessages } from '../../base/message';
import { useOneOf } from '../checks/messages';
import { brokenConversation } from '../checks/tool-pairing';
import type { Problem, Rule } from '../engine/rule';
import { writeAt } from '../fixes/intents';

const messages = defineMessages('unknown-role', {
  unsupported: '{protocol} does not support the role {role} here.',
});

const SYNONYMS = [
  ['assistant', 'model', 'ai', 'bot', 'chatbot'],
  ['user', 'human'],
];

export const rule: Rule = {
  code: 'unknown-role',
  description: 'A message has a role that the protocol does not support, or that the host rejects.',
  exampleName: 'request.http',
  example: `POST https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent

{ "contents": [{ "role": "assistant", "parts": [{ "text": "06:40" }] }] }`,
  about: ['request'],
  check: (call) =>
    call.turns.flatMap(({ badRole: at }): Problem[] => {
      if (!at?.text || call.capabilities.extraRoles?.includes(at.text)) return [];
      const { roles } = call.protocol;
      const written = at.text.toLowerCase();
      const meant =
        roles.find((role) => SYNONYMS.some((words) => words.includes(role) && words.includes(written))) ??
        closestName(written, roles)?.name;
      const mistake = messages.unsupported({ protocol: call.protocolName, role: quote(at.text) });
      return [
        {
          ...brokenConversation(call, at, mistake, useOneOf(meant ? [meant] : roles)),
          fixes: meant ? [writeAt(call, at, meant)] : [],
        },
      ];
    }),
};
