import { closestName, didYouMean } from '../../base/did-you-mean';
import { quote } from '../../base/format';
import { defineMessages } from '../../base/message';
import { readAsOtherDialect } from '../../calls/other-dialects';
import type { ResolvedCall } from '../../calls/resolved-call';
import { unknownOptionsOf } from '../../calls/unread-entries';
import type { NodePath } from '../../syntax/node-path';
import { outcomes, useOneOf } from '../checks/messages';
import type { Problem, Rule } from '../engine/rule';
import { removeKey, renameKey } from '../fixes/intents';
import { translateSetting } from '../fixes/translate';

const messages = defineMessages('unknown-option', {
  unknown: 'Unknown option {key} in `{section}`.',
  none: 'There are no options for {host} on the "{adapter}" adapter.',
});

function problemWith(call: ResolvedCall, at: NodePath, names: string[]): Problem[] {
  const near = closestName(at.key, names);
  // After an unclosed `"thinking": {`, the keys that follow only seem to be inside it.
  if (call.isHalfTyped && !near) return [];
  const section = at.parent?.key ?? '';
  const { dialect, adapter } = call.capabilities;
  const hint = names.length > 0 ? useOneOf(names) : messages.none({ host: dialect.name, adapter });
  const foreign = section && !near ? readAsOtherDialect(call.matrix, [section, at.key], at) : undefined;
  return [
    {
      at,
      span: at.keySpan,
      outcome: 'unmappable',
      message: [messages.unknown({ key: quote(at.key), section }), outcomes.unmappable(), didYouMean(near) ?? hint],
      fixes: [
        renameKey(call, at, near, true),
        foreign && translateSetting(call, at, foreign.requested),
        removeKey(call, at),
      ],
    },
  ];
}

export const rule: Rule = {
  code: 'unknown-option',
  description:
    'A key inside `thinking` or `dialect_options` is misspelled, or belongs to another dialect. Other keys of a config belong to your application, and are not checked.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nthinking: { efort: high }',
  needsNoTarget: true,
  check: (call) => unknownOptionsOf(call).flatMap(({ at, names }) => problemWith(call, at, names)),
};
