import type { NodePath } from '../syntax/node-path';
import type { Field } from './read-settings';
import type { ResolvedCall } from './resolved-call';
import { EXTRA_KEY } from './settings';
import { configFieldsOf, writesFor } from './wire-fields';

/** The extra field at a path, or one that blocks it, as `thinking: true` blocks `thinking.type`. */
function extraFieldOn(extra: NodePath, path: readonly string[]): NodePath | undefined {
  let at: NodePath | undefined = extra;
  for (const key of path) {
    at = at.get(key);
    if (!at?.isObject) break;
  }
  return at;
}

export interface Overwrite {
  at: NodePath;
  /** The option that also sets the field. Without it, the adapter does. */
  option?: Field;
}

/** The members of `extra_fields` that would overwrite a field which is already set. */
export function overwritesIn(call: ResolvedCall): Overwrite[] {
  const { site, protocol, settings } = call;
  const extra = site.kind === 'config' ? site.root.get(EXTRA_KEY) : undefined;
  if (!extra) return [];
  const overwrite = (at: NodePath | undefined, option?: Field): Overwrite[] => (at ? [{ at, option }] : []);
  return [
    ...['model', 'stream', protocol.conversation.key, ...protocol.owned].flatMap((key) => overwrite(extra.get(key))),
    ...configFieldsOf(call).flatMap((option) =>
      writesFor(call, option).flatMap(({ path }) => overwrite(extraFieldOn(extra, path), option)),
    ),
    ...settings.overridden
      .filter(
        ({ field, by }) => by.layer.isProviderConfig && !field.layer.isProviderConfig && !field.binding.isFallback,
      )
      .flatMap(({ field, by }) => overwrite(field.at, by)),
  ];
}
