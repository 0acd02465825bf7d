import { readAsOtherDialect } from '../../calls/other-dialects';
import type { Change } from '../../syntax/edit';
import type { Problem, Rule } from '../engine/rule';
import { changeAt, removeKey } from '../fixes/intents';

const KEY = 'extra_body';

export const rule: Rule = {
  code: 'literal-extra-body',
  description:
    '`extra_body` is an argument of the Python SDKs, which merge it into the request. On the wire it does nothing, except on Google’s compatible endpoint.',
  exampleName: 'request.http',
  example: `POST https://api.deepseek.com/chat/completions

{ "model": "deepseek-flash", "messages": [], "extra_body": { "thinking": { "type": "disabled" } } }`,
  about: ['stray'],
  check(call): Problem[] {
    const { settings, capabilities } = call;
    const isRefused = capabilities.refuses?.includes('unknown-field') === true;
    return settings.unknownKeys.flatMap(({ at, layer, keys }): Problem[] => {
      const isTopLevel = keys.key === '' && (at.key === KEY || at.key === 'extraBody');
      // Where the host wants the key, it wants only its own section inside.
      const isMisplaced = keys.key === KEY && readAsOtherDialect(call.matrix, [at.key], at) !== undefined;
      if (layer.isProviderConfig || (!isTopLevel && !isMisplaced) || (isTopLevel && at.members.length === 0)) return [];
      const { members } = at;
      const canLift = isTopLevel && !at.isOpen && members.every(({ key }) => !at.parent?.find(key));
      const lifted = members.map(
        ({ key }): Change => ({ base: layer.base, path: [...layer.path, at.key, key], moveTo: [...layer.path, key] }),
      );
      const requested = (isTopLevel ? members : [at]).map(
        (each) => readAsOtherDialect(call.matrix, [each.key], each)?.requested,
      );
      return [
        {
          at,
          severity: isRefused ? 'error' : 'warning',
          message: `${KEY} is an argument of the Python SDK and no field of the request, so ${isRefused ? 'the request is refused' : 'what it holds is ignored'}. Put its fields at the top level.`,
          requested: Object.assign({}, ...requested),
          fixes: [
            canLift
              ? { title: 'Move its fields to the top level', changes: [changeAt(call, at), ...lifted] }
              : undefined,
            removeKey(call, at),
          ],
        },
      ];
    });
  },
};
