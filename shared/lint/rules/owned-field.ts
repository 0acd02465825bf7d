import { EXTRA_KEY } from '../../calls/settings';
import { wishesOf, writesFor } from '../../calls/wire-fields';
import type { Place } from '../../syntax/node-path';
import type { Problem, Rule } from '../engine/rule';
import { removeKey } from '../fixes/intents';

/** The extra field that stands on a path, or in its way. */
function obstacleOn(extra: Place, path: readonly string[]): Place | undefined {
  let place: Place | undefined = extra;
  for (const key of path) {
    place = place.get(key);
    if (place?.node.kind !== 'object') break;
  }
  return place;
}

export const rule: Rule = {
  code: 'owned-field',
  description:
    '`extra_fields` are sent as written, but never over the model, the conversation, the tools, `stream`, or a field that another option of the config already writes.',
  example: 'dialect: deepseek\nmodel: deepseek-flash\nextra_fields: { stream: true }',
  needsNoTarget: true,
  check(intent): Problem[] {
    const { subject, protocol, reading } = intent;
    const extra = subject.kind === 'config' ? subject.root.get(EXTRA_KEY) : undefined;
    if (!extra) return [];
    const problem = (at: Place | undefined, owner: string): Problem[] =>
      at
        ? [
            {
              at,
              severity: 'error',
              message: `${at.key} would overwrite what ${owner} sends. Remove it from ${EXTRA_KEY}.`,
              remedies: [removeKey(intent, at)],
            },
          ]
        : [];
    return [
      ...['model', 'stream', protocol.conversation.key, ...protocol.owned].flatMap((key) =>
        problem(extra.get(key), 'the adapter'),
      ),
      ...wishesOf(intent).flatMap((wish) =>
        writesFor(intent, wish).flatMap(({ path }) => problem(obstacleOn(extra, path), wish.at.key)),
      ),
      ...reading.overruled.flatMap(({ field, by }) =>
        by.layer.isSemantic && !field.layer.isSemantic && !field.binding.isFallback ? problem(field.at, by.at.key) : [],
      ),
    ];
  },
};
