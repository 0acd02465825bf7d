import { defineMessages } from '../../base/message';
import type { ResolvedCall } from '../../calls/resolved-call';
import { isSentAsWritten, isTopLevel } from '../../calls/unread-entries';
import { PROTOCOLS } from '../../protocols/registry';
import { consequenceOf, outcomes } from '../checks/messages';
import { onAbsentKey } from '../checks/report-location';
import type { Problem, Rule } from '../engine/rule';
import { changeAt, setTitle, startingOutput, titles } from '../fixes/intents';

const messages = defineMessages('missing-field', {
  outputLimit: '{host} requires `max_tokens`.',
  needsSwitch: '`{key}` does not enable thinking without `{field}`.',
  add: 'Add `{field}`.',
  conversation: '{protocol} expects the conversation in `{expected}`, not in `{key}`.',
  rename: 'Rename the field.',
  move: 'Move the field there.',
});

function missingOutputLimit(call: ResolvedCall): Problem[] {
  const { capabilities, settings } = call;
  const isMisnamed = settings.unknownKeys.some(({ at }) => /^max_?\w*tokens?$/i.test(at.key));
  if (!capabilities.needsOutputLimit || !call.asksForReply || !call.isAbsent('max_tokens') || isMisnamed) return [];
  const tokens = startingOutput(call);
  return [
    {
      ...onAbsentKey(call),
      outcome: 'refused',
      message: [
        messages.outputLimit({ host: call.hostName }),
        outcomes.refused(),
        messages.add({ field: 'max_tokens' }),
      ],
      fixes: [{ title: setTitle('max_tokens', tokens), set: { max_tokens: tokens } }],
    },
  ];
}

function missingSwitch(call: ResolvedCall): Problem[] {
  const field = [call.get('budget'), call.get('summary')].find((each) => each?.binding.needs && isSentAsWritten(each));
  if (!field || !call.isAbsent('mode') || call.isHalfTyped) return [];
  const needed = field.binding.needs?.path.join('.') ?? '';
  const outcome = call.capabilities.refuses?.includes('unknown-field') ? 'refused' : 'ignored';
  return [
    {
      at: field.at,
      outcome,
      message: [
        messages.needsSwitch({ key: field.at.key, field: needed }),
        consequenceOf(outcome),
        messages.add({ field: needed }),
      ],
      fixes: [{ title: titles.turnOn(), set: { [field.binding.setting]: field.value } }],
    },
  ];
}

function missingConversation(call: ResolvedCall): Problem[] {
  const { capabilities, protocol, settings } = call;
  const { key, listKey } = protocol.conversation;
  const isCertain = call.isSentRequest && (listKey !== undefined || capabilities.refuses?.includes('unknown-field'));
  if (!isCertain || call.wireField(key)) return [];
  const others = Object.values(PROTOCOLS).map(({ request: { conversation } }) => conversation.key);
  return settings.unknownKeys
    .filter((unknownKey) => isTopLevel(unknownKey) && others.includes(unknownKey.at.key))
    .map(
      ({ at }): Problem => ({
        at,
        span: at.keySpan,
        outcome: 'refused',
        message: [
          messages.conversation({
            protocol: call.protocolName,
            expected: listKey ? `${key}.${listKey}` : key,
            key: at.key,
          }),
          outcomes.refused(),
          listKey ? messages.move() : messages.rename(),
        ],
        fixes: listKey ? [] : [{ title: titles.rename({ key }), changes: [changeAt(call, at, { rename: key })] }],
      }),
    );
}

export const rule: Rule = {
  code: 'missing-field',
  description: 'The request is missing a field that the vendor requires.',
  exampleName: 'request.http',
  example:
    'POST https://api.anthropic.com/v1/messages\n\n{ "model": "claude-opus-5", "messages": [{ "role": "user", "content": "Hi" }] }',
  about: ['request', 'budget', 'summary'],
  check: (call) => [...missingConversation(call), ...missingOutputLimit(call), ...missingSwitch(call)],
};
