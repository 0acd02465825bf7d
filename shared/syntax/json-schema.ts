// The structure of a JSON Schema that is written in a tree.

import type { NodePath } from './node-path';
import type { Node } from './tree';

const DEFINITIONS = ['$defs', 'definitions'];
const MAPS = ['properties', ...DEFINITIONS];
const ONE_OR_LIST = ['items', 'prefixItems', 'anyOf', 'any_of', 'oneOf', 'allOf'];

function childSchemasOf(schema: NodePath): NodePath[] {
  return schema.members.flatMap((member) => {
    if (MAPS.includes(member.key)) return member.members;
    if (ONE_OR_LIST.includes(member.key)) return member.isList ? member.items : [member];
    return member.key === 'additionalProperties' && member.isObject ? [member] : [];
  });
}

/** Visits each value once, outermost first, without recursion. */
function reachable(start: NodePath, next: (at: NodePath) => NodePath[]): NodePath[] {
  const found = new Map<Node, NodePath>([[start.node, start]]);
  for (const at of found.values()) for (const each of next(at)) if (!found.has(each.node)) found.set(each.node, each);
  return [...found.values()];
}

/** A schema and each schema that is written inside it. */
export const subschemasOf = (root: NodePath): NodePath[] => reachable(root, childSchemasOf);

/** The schema that holds a schema, if there is one. */
function outerSchemaOf({ parent, key }: NodePath): NodePath | undefined {
  if (parent && (parent.isList ? ONE_OR_LIST : MAPS).includes(parent.key)) return parent.parent;
  return ONE_OR_LIST.includes(key) || key === 'additionalProperties' ? parent : undefined;
}

function rootSchemaOf(schema: NodePath): NodePath {
  const outer = outerSchemaOf(schema);
  return outer ? rootSchemaOf(outer) : schema;
}

/** The `$ref` values of a root schema that close a cycle: without them, no definition would contain itself. */
function cycleClosersIn(root: NodePath): Set<Node> {
  const targetOf = ({ text = '' }: NodePath): NodePath | undefined =>
    text[0] === '#' ? root.get(...text.split('/').slice(1)) : undefined;
  const refsIn = (schema: NodePath): NodePath[] =>
    reachable(schema, (at) =>
      childSchemasOf(at).filter(({ parent }) => !DEFINITIONS.includes(parent?.key ?? '')),
    ).flatMap((at) => at.get('$ref') ?? []);
  const closers = new Set<Node>();
  const isOnPath = new Map<Node, boolean>([[root.node, true]]);
  const path = [{ schema: root, refs: refsIn(root) }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const ref = top.refs.pop();
    const target = ref && targetOf(ref);
    if (!ref) {
      isOnPath.set(top.schema.node, false);
      path.pop();
    } else if (target && isOnPath.get(target.node)) closers.add(ref.node);
    else if (target && !isOnPath.has(target.node)) {
      isOnPath.set(target.node, true);
      path.push({ schema: target, refs: refsIn(target) });
    }
  }
  return closers;
}

const closersByRoot = new WeakMap<Node, Set<Node>>();

export function isRecursiveRef(ref: NodePath): boolean {
  const root = rootSchemaOf(ref.parent ?? ref);
  const closers = closersByRoot.get(root.node) ?? cycleClosersIn(root);
  closersByRoot.set(root.node, closers);
  return closers.has(ref.node);
}
