import { type Node, parseTree } from 'jsonc-parser';
import type { Position } from '../../shared/ide';

function childOf(node: Node | undefined, key: string): Node | undefined {
  if (node?.type === 'array') return node.children?.[Number(key)];
  return node?.children?.find(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

function offsetOf(json: string, pointer: string): number | undefined {
  const keys = pointer.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  return pointer === '' ? 0 : keys.slice(1).reduce(childOf, parseTree(json))?.offset;
}

/** Where the JSON text `after` first differs from `before`, from the value at `pointer` on. */
export function firstChangeIn(before: string, after: string, pointer = ''): Position {
  let old = offsetOf(before, pointer) ?? before.length;
  let offset = offsetOf(after, pointer) ?? 0;
  while (offset < after.length && after[offset] === before[old++]) offset++;
  const lines = after.slice(0, offset).split('\n');
  return { line: lines.length - 1, character: lines.at(-1)?.length ?? 0 };
}
