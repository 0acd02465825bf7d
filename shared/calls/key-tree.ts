import { byFoldedKey, foldCase } from '../base/did-you-mean';
import type { Binding } from '../protocols/binding';

/** The bindings of a layer, as a tree of keys. */
export interface KeyTree {
  key: string;
  /** Those whose path ends here. */
  own: Binding[];
  /** Those whose path ends here or further down. */
  all: Binding[];
  children: Map<string, KeyTree>;
  /** The children by their keys in any case, once one is asked for. */
  folded?: Map<string, KeyTree>;
}

const keyTrees = new WeakMap<readonly Binding[], KeyTree>();

export function keyTreeOf(bindings: readonly Binding[]): KeyTree {
  const known = keyTrees.get(bindings);
  if (known) return known;
  const root: KeyTree = { key: '', own: [], all: [...bindings], children: new Map() };
  for (const binding of bindings) {
    let tree = root;
    for (const key of binding.path) {
      const child: KeyTree = tree.children.get(key) ?? { key, own: [], all: [], children: new Map() };
      tree.children.set(key, child);
      child.all.push(binding);
      tree = child;
    }
    tree.own.push(binding);
  }
  keyTrees.set(bindings, root);
  return root;
}

export function childOf(keys: KeyTree, key: string, ignoresCase: boolean): KeyTree | undefined {
  const exact = keys.children.get(key);
  if (exact || !ignoresCase) return exact;
  keys.folded ??= byFoldedKey(keys.children);
  return keys.folded.get(foldCase(key));
}
