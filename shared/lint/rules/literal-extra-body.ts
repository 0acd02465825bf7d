import { defineMessages } from '../../base/message';
import { readAsOtherDialect } from '../../calls/other-dialects';
import { unknownFieldsOf } from '../../calls/unread-entries';
import type { Change } from '../../syntax/edit';
import { outcomes } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { changeAt, removeKey } from '../fixes/intents';

const messages = defineMessages('literal-extra-body', {
  notAField: '`extra_body` is an argument of the Python SDK, not a field of the request.',
  ignored: 'Its content will be ignored.',
  move: 'Move its fields to the top level.',
  moveFix: 'Move its fields to the top level',
});

const KEY = 'extra_body';

export const rule: Rule = {
  code: 'literal-extra-body',
  description:
    '`extra_body` is an argument of the Python SDKs, which merge its content into the request. In the request itself it is ignored or rejected, except on Google’s OpenAI-compatible endpoint.',
  exampleName: 'request.http',
  example: `POST https://api.deepseek.com/chat/completions

{ "model": "deepseek-flash", "messages": [], "extra_body": { "thinking": { "type": "disabled" } } }`,
  about: ['unknown-key'],
  check(call): Problem[] {
    const isRefused = call.capabilities.refuses?.includes('unknown-field') === true;
    return unknownFieldsOf(call).flatMap(({ at, layer, keys }): Problem[] => {
      const isExtraBody = keys.key === '' && (at.key === KEY || at.key === 'extraBody');
      // Google reads `extra_body.google`, but not `extra_body.thinking`.
      const isMisplaced = keys.key === KEY && readAsOtherDialect(call.matrix, [at.key], at) !== undefined;
      if ((!isExtraBody && !isMisplaced) || (isExtraBody && at.members.length === 0)) return [];
      const { members } = at;
      const canLift = isExtraBody && !at.isOpen && members.every(({ key }) => !at.parent?.find(key));
      const lifted = members.map(
        ({ key }): Change => ({ base: layer.base, path: [...layer.path, at.key, key], moveTo: [...layer.path, key] }),
      );
      const requested = (isExtraBody ? members : [at]).map(
        (each) => readAsOtherDialect(call.matrix, [each.key], each)?.requested,
      );
      return [
        {
          at,
          outcome: isRefused ? 'refused' : 'ignored',
          message: [messages.notAField(), isRefused ? outcomes.refused() : messages.ignored(), messages.move()],
          requested: Object.assign({}, ...requested),
          fixes: [
            canLift ? { title: messages.moveFix(), changes: [changeAt(call, at), ...lifted] } : undefined,
            removeKey(call, at),
          ],
        },
      ];
    });
  },
};
