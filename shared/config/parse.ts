import type { Message } from '../base/message';
import { parseJsonTree } from '../syntax/languages/json';
import { checkSize, LimitError } from '../syntax/limit-error';
import { type NodePath, rootsOf } from '../syntax/node-path';
import type { Span } from '../syntax/tree';
import { workspaceSchema } from './schema';
import { type InvalidEntry, invalidEntries } from './validate';
import type { WorkspaceConfig } from './workspace';

export interface WorkspaceError {
  code: 'invalid-workspace' | 'syntax-error' | 'limit-exceeded';
  span: Span;
  message: Message[];
  pointer?: string;
}

/** The config without the entries that hold an error. */
function validPart(root: NodePath, invalid: InvalidEntry[]): WorkspaceConfig {
  const dropped = new Set(invalid.map(({ at }) => at.pointer.split('/').slice(0, 3).join('/')));
  const isValid = (at: NodePath): boolean => !dropped.has(at.pointer) && at.plain !== undefined;
  const sectionOf = ({ key, isList, items, members }: NodePath): [string, unknown] => [
    key,
    isList
      ? items.filter(isValid).map(({ plain }) => plain)
      : Object.fromEntries(members.filter(isValid).map((at) => [at.key, at.plain])),
  ];
  return Object.fromEntries(root.members.filter(({ pointer }) => !dropped.has(pointer)).map(sectionOf));
}

/** Reads `llm-dialect.config.json`. An error drops only the entry that holds it. */
export function parseWorkspaceFile(
  text: string,
  ruleCodes: readonly string[],
): { config: WorkspaceConfig; errors: WorkspaceError[] } {
  try {
    checkSize({ start: 0, end: text.length });
    const tree = parseJsonTree(text);
    const [root] = rootsOf(tree);
    const invalid = root ? invalidEntries(root, workspaceSchema(ruleCodes)) : [];
    const errors: WorkspaceError[] = invalid
      .filter(({ at }) => at.node.kind !== 'unknown')
      .map(({ at, message }) => ({ code: 'invalid-workspace', span: at.span, message, pointer: at.pointer }));
    if (tree.fault) errors.push({ code: 'syntax-error', span: tree.fault, message: [tree.fault.message] });
    return { config: root ? validPart(root, invalid) : {}, errors };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    const span = { start: error.offset, end: error.offset + 1 };
    return { config: {}, errors: [{ code: 'limit-exceeded', span, message: [error.reason] }] };
  }
}
