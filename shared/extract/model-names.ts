// A model whose id is not simply the value that stands in the call.
import type { NamedValue } from '../calls/call-site';
import { loneValue, type NodePath } from '../syntax/node-path';
import type { Node } from '../syntax/tree';

/** The `id` at the end of a name such as "anthropic/claude-opus-5". A fix keeps what stands before it. */
export function withoutProvider(model: NamedValue, id: string): NamedValue {
  const { at, value = '' } = model;
  const base = at?.parent;
  const prefix = value.slice(0, -id.length);
  return { ...model, value: id, change: base && ((next) => ({ base, path: [at.key], value: prefix + next })) };
}

/** A model that `use` leads to, but that is written elsewhere or inside other text. It is marked there, and not here. */
export function modelBehind(use: NodePath, id: string | undefined, isDefault: boolean): NamedValue {
  if (id === undefined) return {};
  const { start, end } = use.written;
  const alias: Node = { kind: 'alias', start, end, target: { kind: 'scalar', start, end, value: id } };
  return { value: id, at: loneValue(use.tree, { ...alias, isDefault, isImported: true }, 'model'), isInherited: true };
}
