import { EXTRA_KEY } from '../../calls/settings';
import { configFieldsOf, writesFor } from '../../calls/wire-fields';
import type { NodePath } from '../../syntax/node-path';
import type { Problem, Rule } from '../engine/rule';
import { removeKey } from '../fixes/intents';

/** The extra field that stands on a path, or in its way. */
function obstacleOn(extra: NodePath, path: readonly string[]): NodePath | undefined {
  let place: NodePath | undefined = extra;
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
  check(call): Problem[] {
    const { site, protocol, settings } = call;
    const extra = site.kind === 'config' ? site.root.get(EXTRA_KEY) : undefined;
    if (!extra) return [];
    const problem = (at: NodePath | undefined, owner: string): Problem[] =>
      at
        ? [
            {
              at,
              severity: 'error',
              message: `${at.key} would overwrite what ${owner} sends. Remove it from ${EXTRA_KEY}.`,
              fixes: [removeKey(call, at)],
            },
          ]
        : [];
    return [
      ...['model', 'stream', protocol.conversation.key, ...protocol.owned].flatMap((key) =>
        problem(extra.get(key), 'the adapter'),
      ),
      ...configFieldsOf(call).flatMap((requested) =>
        writesFor(call, requested).flatMap(({ path }) => problem(obstacleOn(extra, path), requested.at.key)),
      ),
      ...settings.overridden.flatMap(({ field, by }) =>
        by.layer.isProviderConfig && !field.layer.isProviderConfig && !field.binding.isFallback
          ? problem(field.at, by.at.key)
          : [],
      ),
    ];
  },
};
