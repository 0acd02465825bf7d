import type { Message } from '../../base/message';
import type { Layer, NamedValue } from '../../calls/call-site';
import type { Matrix, ResolvedCapabilities } from '../../catalog/matrix';
import { type Binding, bind } from '../../protocols/binding';
import type { AdapterId } from '../../protocols/registry';
import type { NodePath } from '../../syntax/node-path';
import type { Scalar } from '../../syntax/tree';

/** What another tool's provider name stands for. */
export interface Provider {
  /** Without one, only a URL tells the host. */
  dialect?: string;
  /** By default, Chat Completions. */
  adapter?: AdapterId;
}

export const CHAT = 'openai-completions';

/**
 * The host of an entry in another tool's config: its URL's, or else its provider's.
 * Undefined for an unknown gateway or a URL such as `os.environ/BASE`, which may serve any model.
 */
export function hostOf(url: NodePath | undefined, dialect: string | undefined, matrix: Matrix): NamedValue | undefined {
  const id = url && url.text !== '' ? (url.text === undefined ? undefined : matrix.dialectAt(url.text)?.id) : dialect;
  return id === undefined ? undefined : { value: id };
}

/** The vendor's own bindings under the tool's names for them, given as dotted paths. The others are left out. */
export function renamed({ bindings }: ResolvedCapabilities, names: Readonly<Record<string, string>>): Binding[] {
  return bindings.flatMap((binding) => {
    const name = names[binding.path.join('.')];
    return name ? [{ ...binding, path: name.split('.') }] : [];
  });
}

/** A layer of the tool's own typed options. The tool does not send other keys. */
export const typedLayer = (base: NodePath, path: string[], bindings: Layer['bindings'], caveat?: Message): Layer => ({
  base,
  path,
  bindings,
  passesOn: () => false,
  caveat,
});

/** An effort or a flag that the tool turns into a budget of its own choosing. */
export const bindBudgets = (
  key: string,
  budgets: readonly (readonly [Scalar, number])[],
  unset: Scalar[] = [],
): Binding =>
  bind('budget', key, {
    values: {},
    also: [...budgets, ...unset.map((value) => [value, 'default'] as const)],
    otherValues: 'accepted',
    turnsOn: true,
  });
